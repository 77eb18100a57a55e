// A robot's records, which the runtime writes. Links that are fixed to each other are one body.
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, structAt, Structs, Values } from '../memory/pointers';
import { MeshShape } from '../shapes/mesh/mesh-shape';
import { WHOLE } from '../shapes/posed-shape';
import { Bound } from './bound';
import { Obstacle, Obstacles } from './obstacles';
import { Extent, Solid } from './solid';

const corner = Static.of<Vec3>();

/**
 * What one joint moves. It extends its pose in the world, which is its parent's, then `origin`, then
 * a turn about its own z or a slide along it by `multiplier * q[joint] + offset`.
 */
@unmanaged
export class RobotBody extends Affine {
  private origin0: v128;
  private origin1: v128;
  private origin2: v128;
  private origin3: v128;
  private origin4: v128;
  private origin5: v128;
  multiplier: f64;
  offset: f64;
  /** An earlier body. Address 0 for the base, which has no joint. */
  parent: RobotBody;
  joint: i32;
  /** 1 if it slides, and 0 if it turns. */
  slides: i32;
  /** Its place in the robot's list. */
  index: i32;

  /** Rigid. */
  get origin(): Affine {
    return structAt<Affine, RobotBody>(this, offsetof<RobotBody>('origin0'));
  }

  get axis(): Vec3 {
    return this.column(2);
  }
}

/** How much of a part has followed its body since that was posed. Most pairs need only the ball. */
export enum Placed {
  Ball,
  Bound,
  Shape,
}

/** One shape of a link or of an attached object. */
@unmanaged
export class Part extends Solid {
  /** Of a ball about the bound's centre that holds the shape in the world. */
  radius: f64;
  /** The same in the body's frame, where there is less to round. */
  localRadius: f64;
  /** The shape counts as grown by this. No bound includes it. */
  padding: f64;
  /** The least margin from obstacles. */
  margin: f64;
  body: RobotBody;
  placed: Placed;
  /** The tags of the obstacles that it may touch, in rising order. */
  allowed: Values<i32>;
  allowedCount: i32;

  /** The same solid in its body's frame. It follows the fields. */
  get local(): Solid {
    return structAt<Solid, Part>(this, offsetof<Part>());
  }

  /** Call it once `local` has its shape and pose. The shape is bounded, and a mesh has its hull. */
  measure(extent: Extent): void {
    const local = this.local;
    this.shape = local.shape;
    this.child = local.child = WHOLE;
    this.isHalfSpace = false;
    if (local.isMesh) changetype<MeshShape>(local.shape).endsAtHull = true;
    local.fitBound(extent);
    const bound = local.bound;
    this.bound.halves.copy(bound.halves);
    this.localRadius =
      bound.rounding + (local.isMesh ? reachOf(local, bound) : bound.halves.length());
  }

  mayTouch(obstacle: Obstacle): bool {
    let low = 0;
    for (let count = this.allowedCount; count > 1; count -= count >> 1) {
      if (this.allowed.get(low + (count >> 1)) <= obstacle.tag) low += count >> 1;
    }
    return this.allowedCount > 0 && this.allowed.get(low) == obstacle.tag;
  }
}

export const PART_BYTES: i32 = <i32>(offsetof<Part>() + offsetof<Solid>());

/** How far a mesh's furthest corner is from the centre of its bound. */
function reachOf(solid: Solid, bound: Bound): f64 {
  const mesh = solid.mesh;
  let furthest: f64 = 0;
  for (let i = 0; i < 3 * mesh.triangleCount; i++) {
    solid.mapPoint(corner, mesh.vertex(mesh.corners.get(i)));
    furthest = max(furthest, corner.squaredDistanceTo(bound.centre));
  }
  return sqrt(furthest);
}

/** Two parts that are checked against each other. */
@unmanaged
export class PartPair {
  a: Part;
  b: Part;

  get padding(): f64 {
    return this.a.padding + this.b.padding;
  }
}

@unmanaged
export class Robot {
  /** Of this call: gaps up to this count too. */
  margin: f64;
  /** Of this call; address 0 without a world. */
  obstacles: Obstacles;
  /** Of this call: the groups of obstacles to look at. */
  mask: i32;
  /** No other robot has this number, and it is not 0. */
  serial: i32;
  jointCount: i32;
  /** Where the runtime writes a configuration. */
  q: Values<f64>;
  /** The base is first, and each comes after its parent. */
  bodies: Structs<RobotBody>;
  bodyCount: i32;
  parts: usize;
  partCount: i32;
  pairs: Structs<PartPair>;
  pairCount: i32;
  /** Eight bytes for each pair and each part, and one more, for the length of a search. */
  scratch: usize;

  part(index: i32): Part {
    return changetype<Part>(this.parts + <usize>index * <usize>PART_BYTES);
  }

  get hasObstacles(): bool {
    return changetype<usize>(this.obstacles) != 0;
  }

  /** A pair collides when its shapes are no further apart than this. */
  requiredGap(pair: PartPair): f64 {
    return pair.padding + this.margin;
  }

  /** Likewise for a part and any obstacle, but for the obstacle's own padding. */
  requiredClearance(part: Part): f64 {
    return part.padding + max(part.margin, this.margin);
  }

  isChecked(part: Part, obstacle: Obstacle): bool {
    return (
      obstacle.isSolid &&
      (obstacle.group & this.mask) != 0 &&
      obstacle.owner != this.serial &&
      !part.mayTouch(obstacle)
    );
  }
}

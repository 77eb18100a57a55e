// One collider on its way through the world: where it is, and what stops it.
import { toMatrix } from '../math/affine.js';
import { add, addScaled, cross, dot, length, times, vec3, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { castRay } from '../query/cast-ray.js';
import type { Impact } from '../query/cast-shape.js';
import { penetration } from '../query/penetration.js';
import type { Found, WorldQueries } from './queries.js';
import type { ColliderNode, SceneNode } from './scene-node.js';

/** A move stops within this share of the shape's radius from what it meets, so sliding is free. */
const SKIN_SHARE = 1e-5;

/** Far from the origin, the skin must also be well above the rounding of a position. */
const POSITION_ROUNDING = 1e-12;

/** A normal from a curved surface is good to about this, so a slide leans away by as much. */
const NORMAL_ERROR = 1e-6;

/** A corner takes three, and a rounded one a few more. */
const MOST_SLIDES = 8;

/** Leaving one overlap can make another. */
const MOST_ESCAPES = 4;

const ZERO: Vec3 = /* @__PURE__ */ vec3(0, 0, 0);

/** `outward` is unit and points from the obstacle to the mover. */
export interface Stop extends Found<Impact> {
  outward: Vec3;
}

/** Says which planes a stop adds to a slide, or null to end the slide there. */
export type StopRule = (stop: Stop) => Vec3[] | null;

export class Mover {
  /** Of the shape's origin, in the world. */
  position: Vec3;
  readonly radius: number;
  readonly skin: number;
  private readonly pose: number[];

  constructor(
    private readonly queries: WorldQueries,
    readonly collider: ColliderNode,
    travel: number,
    private readonly mask: number,
  ) {
    this.position = vectorAt(collider.world, 9);
    this.pose = toMatrix(collider.world);
    this.radius = collider.use.extent.radiusUnder(collider.world);
    this.skin = SKIN_SHARE * this.radius + POSITION_ROUNDING * (length(this.position) + travel);
  }

  poseAt({ x, y, z }: Vec3): number[] {
    return [...this.pose.slice(0, 12), x, y, z, 1];
  }

  /** Backs out of whatever it starts inside. False when it finds no room. */
  escape(): boolean {
    const { handle } = this.collider.use;
    const left: Vec3[] = [];
    let isClear = false;
    for (let round = 0; round < MOST_ESCAPES && !isClear; round++) {
      isClear = true;
      for (const other of this.queries.overlaps(
        handle,
        this.poseAt(this.position),
        0,
        this.isObstacle,
      )) {
        const overlap = penetration(
          other.use.handle,
          this.queries.poseOf(other),
          handle,
          this.poseAt(this.position),
        );
        if (!overlap) continue;
        this.position = add(
          this.position,
          this.wayOut(overlap.normal, overlap.depth + this.skin / 2, left),
        );
        left.unshift(overlap.normal);
        isClear = false;
      }
    }
    return isClear;
  }

  /** Moves straight, as far as it can. */
  advance(move: Vec3): Stop | null {
    const target = add(this.position, move);
    const motion = { from: this.poseAt(this.position), to: this.poseAt(target) };
    const hit = this.queries.castShape(
      this.collider.use.handle,
      motion,
      this.skin,
      this.isObstacle,
    );
    this.position = hit ? addScaled(this.position, move, hit.time) : target;
    return hit && Object.assign(hit, { outward: times(hit.normal, -1) });
  }

  /** Moves, turning what is left at each stop along all the planes met so far. */
  slide(move: Vec3, rule: StopRule): void {
    const planes: Vec3[] = [];
    let [wanted, allowed] = [move, move];
    for (let slides = 0; slides < MOST_SLIDES && length(allowed) > 0; slides++) {
      const stop = this.advance(allowed);
      const added = stop && rule(stop);
      if (!stop || !added) return;
      planes.push(...added);
      wanted = times(wanted, 1 - stop.time);
      allowed = nearestAllowed(wanted, planes);
      if (length(allowed) <= NORMAL_ERROR * length(wanted)) return;
      const lean = this.skin / 4 + NORMAL_ERROR * length(allowed);
      for (const plane of planes) allowed = addScaled(allowed, plane, lean);
    }
  }

  /** The normal of the surface that a short ray meets on the obstacle of a stop. */
  surfaceNormal(
    { collider }: Stop,
    origin: Vec3,
    direction: Vec3,
    maxDistance: number,
  ): Vec3 | undefined {
    return castRay(collider.use.handle, this.queries.poseOf(collider), {
      origin,
      direction,
      maxDistance,
    })?.normal;
  }

  /** In a sharp corner, straight out of one face is into the last, so it goes along that one. */
  private wayOut(normal: Vec3, depth: number, facesLeft: Vec3[]): Vec3 {
    const facing = facesLeft.find((face) => dot(face, normal) < 0);
    const along = facing ? addScaled(normal, facing, -dot(facing, normal)) : normal;
    // Between faces that are nearly parallel, that way is too long to take blindly.
    const way = depth < this.radius * length(along) ? along : normal;
    return times(way, depth / dot(way, normal));
  }

  /** What hangs below the collider moves with it. */
  private readonly isObstacle = (other: ColliderNode): boolean => {
    for (let node: SceneNode | null = other; node; node = node.parent) {
      if (node === this.collider) return false;
    }
    return !other.sensor && (other.group & this.mask) !== 0 && this.collider.passesFilters(other);
  };
}

/** The move nearest to the wanted one that enters no plane: along one, along a crease, or none. */
function nearestAllowed(wanted: Vec3, planes: Vec3[]): Vec3 {
  const slack = -NORMAL_ERROR * length(wanted);
  const alongPlanes = planes.map((plane) =>
    addScaled(wanted, plane, -Math.min(dot(wanted, plane), 0)),
  );
  const alongCreases = planes.flatMap((plane, i) =>
    planes.slice(0, i).map((other) => {
      const crease = cross(plane, other);
      const squared = dot(crease, crease);
      return squared > NORMAL_ERROR ** 2 ? times(crease, dot(wanted, crease) / squared) : ZERO;
    }),
  );
  return [...alongPlanes, ...alongCreases]
    .filter((move) => planes.every((plane) => dot(move, plane) >= slack))
    .reduce((best, move) => (dot(move, wanted) > dot(best, wanted) ? move : best), ZERO);
}

import {
  BLIND_SLACK,
  COMPOSITION_ROUNDING,
  LEAST_RAY_SPEED,
  RAY_TIME_PADDING,
  VOLUME_PADDING,
} from '../math/bounds';
import {
  abs4,
  add4,
  div4,
  max4,
  min4,
  mul4,
  narrow,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  Vec3x4,
} from '../math/simd';
import { greater, Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import { PosedMesh } from './posed-mesh';
import { Hierarchy } from './tree';

/** When a ray is within all of the slabs so far. */
@unmanaged
class Passage {
  entry: v128;
  exit: v128;
}

const slabs = Static.of<Passage>();
const offset = Static.of<Vec3>();

/** A ray in tree space, with every row's value in all four lanes. */
@unmanaged
export class TreeRay {
  private originX: v128;
  private originY: v128;
  private originZ: v128;
  private inverseDirectionX: v128;
  private inverseDirectionY: v128;
  private inverseDirectionZ: v128;
  /** Their magnitudes. */
  private inverseSpeedX: v128;
  private inverseSpeedY: v128;
  private inverseSpeedZ: v128;
  /** How far the true ray may be from this one while it is within the tree. */
  private slack: v128;
  private directionX: v128;
  private directionY: v128;
  private directionZ: v128;
  /** The part of the slack that float32 is not to blame for. */
  noise: f64;
  /** Tree lengths for each length of the world direction. */
  private speed: f64;
  /** How far the origin was moved along the ray, to where float32 can tell the boxes apart. */
  private headStart: f64;
  private startX: f64;
  private startY: f64;
  private startZ: f64;
  private headingX: f64;
  private headingY: f64;
  private headingZ: f64;
  kind: Hierarchy;

  /** The origin, before it is narrowed. */
  get start(): Vec3 {
    return structAt<Vec3, TreeRay>(this, offsetof<TreeRay>('startX'));
  }

  /** The direction, before it is narrowed. */
  get heading(): Vec3 {
    return structAt<Vec3, TreeRay>(this, offsetof<TreeRay>('headingX'));
  }

  /**
   * Makes the direction unit. False when the ray surely misses the tree, and must not be used. With a
   * `radius`, in tree space, it stands for all the rays that are so near to it.
   */
  aim(posed: PosedMesh, origin: Vec3, direction: Vec3, radius: f64 = 0): bool {
    this.kind = posed.tree.kind;
    const heading = posed.inverse.mapVector(this.heading, direction);
    const length = heading.length();
    heading.scale(heading, 1 / length);
    this.speed = length * posed.mesh.perUnit;

    const start = posed.vectorToTreeSpace(this.start, offset.subtract(origin, posed.centre));
    // The origin is rounded in proportion to its distance, and the direction strays as much again.
    const stray = COMPOSITION_ROUNDING * posed.skew * posed.inverseStretch * offset.taxicab();
    this.noise = 2 * (posed.treeNoise + stray) + radius;
    if (this.noise < <f64>BLIND_SLACK) {
      const reach = 1 + this.noise;
      const toMiddle = -start.dot(heading);
      offset.addScaled(start, heading, greater(toMiddle, 0));
      if (offset.dot(offset) > reach * reach) return false;
      this.headStart = greater(toMiddle - reach, 0);
      start.addScaled(start, heading, this.headStart);
    } else {
      this.noise = <f64>BLIND_SLACK;
      this.headStart = 0;
      start.set(0, 0, 0);
    }
    // Volumes are padded for their own magnitude. This covers the ray's, by the same count.
    this.fillRows(<f32>(<f64>VOLUME_PADDING * start.taxicab() + this.noise));
    return true;
  }

  /** A time here that is no earlier than this multiple of the world direction. Never infinite. */
  timeOf(worldTime: f64): f32 {
    const time = greater(worldTime * this.speed - this.headStart, 0) + this.noise;
    return min(<f32>(time * RAY_TIME_PADDING) + LEAST_RAY_SPEED, f32.MAX_VALUE);
  }

  /** The entry times of four boxes along the tree's own axes. */
  @inline
  enterBoxes(centres: Vec3x4, halfX: v128, halfY: v128, halfZ: v128): v128 {
    const x = mul4(sub4(centres.x, this.originX), this.inverseDirectionX);
    const y = mul4(sub4(centres.y, this.originY), this.inverseDirectionY);
    const z = mul4(sub4(centres.z, this.originZ), this.inverseDirectionZ);
    const reachX = mul4(add4(halfX, this.slack), this.inverseSpeedX);
    const reachY = mul4(add4(halfY, this.slack), this.inverseSpeedY);
    const reachZ = mul4(add4(halfZ, this.slack), this.inverseSpeedZ);
    const entry = max4(max4(splat(0), sub4(x, reachX)), max4(sub4(y, reachY), sub4(z, reachZ)));
    const exit = min4(min4(add4(x, reachX), add4(y, reachY)), add4(z, reachZ));
    return entryOrMiss(entry, exit);
  }

  /** Likewise for four oriented boxes. */
  @inline
  enterOrientedBoxes(
    centres: Vec3x4,
    u: Vec3x4,
    v: Vec3x4,
    w: Vec3x4,
    halfU: v128,
    halfV: v128,
    halfW: v128,
  ): v128 {
    const x = sub4(centres.x, this.originX);
    const y = sub4(centres.y, this.originY);
    const z = sub4(centres.z, this.originZ);
    slabs.entry = splat(0);
    slabs.exit = splat(Infinity);
    this.crossSlabs(u, halfU, x, y, z);
    this.crossSlabs(v, halfV, x, y, z);
    this.crossSlabs(w, halfW, x, y, z);
    return entryOrMiss(slabs.entry, slabs.exit);
  }

  /** Narrows `slabs` to four more, whose middles are this far from the origin. */
  @inline
  private crossSlabs(normals: Vec3x4, halves: v128, x: v128, y: v128, z: v128): void {
    const speed = normals.dot(this.directionX, this.directionY, this.directionZ);
    const ahead = v128.xor(normals.dot(x, y, z), signsOf(speed));
    const reach = add4(halves, this.slack);
    const inverse = inverseMagnitudes(speed);
    slabs.entry = max4(slabs.entry, mul4(sub4(ahead, reach), inverse));
    slabs.exit = min4(slabs.exit, mul4(add4(ahead, reach), inverse));
  }

  /** From `start` and `heading`. With a radius for its slack, the ray is a swept sphere. */
  fillRows(slack: f32): void {
    const origin = narrow(this.start);
    this.originX = splatX(origin);
    this.originY = splatY(origin);
    this.originZ = splatZ(origin);
    const direction = narrow(this.heading);
    this.directionX = splatX(direction);
    this.directionY = splatY(direction);
    this.directionZ = splatZ(direction);
    const magnitudes = inverseMagnitudes(direction);
    this.inverseSpeedX = splatX(magnitudes);
    this.inverseSpeedY = splatY(magnitudes);
    this.inverseSpeedZ = splatZ(magnitudes);
    const inverse = v128.or(magnitudes, signsOf(direction));
    this.inverseDirectionX = splatX(inverse);
    this.inverseDirectionY = splatY(inverse);
    this.inverseDirectionZ = splatZ(inverse);
    this.slack = splat(slack);
  }
}

/** One over the size of each speed. Never infinite. */
function inverseMagnitudes(speed: v128): v128 {
  return div4(splat(1), max4(abs4(speed), splat(LEAST_RAY_SPEED)));
}

function signsOf(row: v128): v128 {
  return v128.and(row, i32x4.splat(i32.MIN_VALUE));
}

function entryOrMiss(entry: v128, exit: v128): v128 {
  return v128.bitselect(entry, splat(Infinity), f32x4.le(entry, exit));
}

// Oriented boxes: the default hierarchy.
import { paddingFor } from '../../math/bounds';
import {
  abs4,
  add4,
  differenceOfProducts,
  dot4,
  excess,
  lengthOf,
  mul4,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  Vec3x4,
  xOf,
  yOf,
  zOf,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static, structAt } from '../../memory/pointers';
import { RelativeFrame } from '../relative-frame';
import { Branch, Node } from '../tree';
import { TreeRay } from '../tree-ray';
import { ObbPair } from './obb-pair';

const skewed = ObbPair.reserve();
const spare = Static.of<Vec3x4>();

/** The least number not below `value` whose low 16 bits are zero. It is under 1% more. */
function roundUp(value: f32): f32 {
  return reinterpret<f32>((reinterpret<i32>(value) + 0xffff) & ~0xffff);
}

/** The least number not below `value` whose low 16 bits are the high ones of `rider`. */
function carrying(value: f32, rider: f32): f32 {
  const bits = reinterpret<i32>(value);
  return reinterpret<f32>(bits + (((reinterpret<i32>(rider) >> 16) - bits) & 0xffff));
}

/** From a box's spans along its axes, as x, y and z of each row. */
export function paddedHalves(middles: v128, halves: v128): v128 {
  const distance = lengthOf(xOf(middles), yOf(middles), zOf(middles));
  return add4(halves, splat(paddingFor(distance + xOf(halves) + yOf(halves) + zOf(halves))));
}

/** The number that each lane is `carrying`. */
export function riderOf(row: v128): v128 {
  return i32x4.shl(row, 16);
}

/**
 * Four boxes with axes u, v and w = u x v, each thinnest along w. 192 bytes, or three cache lines.
 * Half-extents are rounded up to 16 bits, so that two of them can ride in other rows' low bits.
 */
@unmanaged
export class ObbNode extends Node {
  halfU: v128;
  private ux: v128;
  private uy: v128;
  private uz: v128;
  private vx: v128;
  private vy: v128;
  private vz: v128;

  get halfV(): v128 {
    return riderOf(this.halfU);
  }

  get halfW(): v128 {
    return riderOf(this.sizes);
  }

  get u(): Vec3x4 {
    return structAt<Vec3x4, ObbNode>(this, offsetof<ObbNode>('ux'));
  }

  get v(): Vec3x4 {
    return structAt<Vec3x4, ObbNode>(this, offsetof<ObbNode>('vx'));
  }

  @inline
  get wx(): v128 {
    return differenceOfProducts(this.uy, this.vz, this.uz, this.vy);
  }

  @inline
  get wy(): v128 {
    return differenceOfProducts(this.uz, this.vx, this.ux, this.vz);
  }

  @inline
  get wz(): v128 {
    return differenceOfProducts(this.ux, this.vy, this.uy, this.vx);
  }

  /** u, v or w. The last is not stored, so it is written to `room`. */
  @inline
  axis(index: i32, room: Vec3x4): Vec3x4 {
    if (index < 2) return index == 0 ? this.u : this.v;
    room.set(this.wx, this.wy, this.wz);
    return room;
  }

  /** The half-extents along u, v or w. */
  @inline
  half(index: i32): v128 {
    if (index == 0) return this.halfU;
    return index == 1 ? this.halfV : this.halfW;
  }

  /** Sets a box from its spans along the first three lanes of `axes`, of which the last is u x v. */
  place(lane: i32, axes: Vec3x4, middles: v128, halves: v128): void {
    const u = axes.lane(0);
    const v = axes.lane(1);
    const w = axes.lane(2);
    this.u.lane(lane).set(u.x, u.y, u.z);
    this.v.lane(lane).set(v.x, v.y, v.z);
    const alongU = xOf(middles);
    const alongV = yOf(middles);
    const alongW = zOf(middles);
    const x = u.x * alongU + v.x * alongV + w.x * alongW;
    const y = u.y * alongU + v.y * alongV + w.y * alongW;
    const z = u.z * alongU + v.z * alongV + w.z * alongW;
    this.centres.lane(lane).set(x, y, z);

    const padded = paddedHalves(middles, halves);
    const halfW = roundUp(zOf(padded));
    const halfV = roundUp(max(yOf(padded), halfW));
    const halfU = carrying(max(xOf(padded), halfW), halfV);
    const branch = this.branch(lane);
    store<f32>(addressOf(branch), halfU, offsetof<ObbNode>('halfU'));
    branch.radius = carrying(lengthOf(halfU, halfV, halfW), halfW);
  }

  entryTimes(ray: TreeRay): v128 {
    const w = this.axis(2, spare);
    return ray.enterOrientedBoxes(
      this.centres,
      this.u,
      this.v,
      w,
      this.halfU,
      this.halfV,
      this.halfW,
    );
  }

  /** Under any frame. One that keeps angles is better served by an ObbSat. */
  separations(other: Branch, frame: RelativeFrame): v128 {
    return this.pairWith(skewed, other, frame).testSkewedFaces();
  }

  radiiAlong(x: v128, y: v128, z: v128): v128 {
    const u = abs4(this.u.dot(x, y, z));
    const v = abs4(this.v.dot(x, y, z));
    const w = abs4(dot4(this.wx, this.wy, this.wz, x, y, z));
    return dot4(this.halfU, this.halfV, this.halfW, u, v, w);
  }

  /** From a point in tree space to each box. */
  distancesTo(point: Vec3): v128 {
    const x = sub4(splat(<f32>point.x), this.centreX);
    const y = sub4(splat(<f32>point.y), this.centreY);
    const z = sub4(splat(<f32>point.z), this.centreZ);
    const u = excess(this.u.dot(x, y, z), this.halfU);
    const v = excess(this.v.dot(x, y, z), this.halfV);
    const w = excess(dot4(this.wx, this.wy, this.wz, x, y, z), this.halfW);
    return f32x4.sqrt(dot4(u, v, w, u, v, w));
  }

  /** These four boxes and a branch of another tree, which `frame` brings here. */
  @inline
  pairWith(out: ObbPair, branch: Branch, frame: RelativeFrame): ObbPair {
    // A branch points into its node's rows, so its own box is lane 0 from there.
    const other = changetype<ObbNode>(branch);
    const p = other.u.lane(0);
    const q = other.v.lane(0);
    const otherW = dot4(
      frame.turnX,
      frame.turnY,
      frame.turnZ,
      differenceOfProducts(p.splatY, q.splatZ, p.splatZ, q.splatY),
      differenceOfProducts(p.splatZ, q.splatX, p.splatX, q.splatZ),
      differenceOfProducts(p.splatX, q.splatY, p.splatY, q.splatX),
    );
    const w = this.axis(2, spare);
    const centre = frame.movePoint(other.centres.lane(0));
    const x = sub4(splatX(centre), this.centreX);
    const y = sub4(splatY(centre), this.centreY);
    const z = sub4(splatZ(centre), this.centreZ);
    this.toBoxFrames(out.offset, w, x, y, z);
    this.turnToBoxFrames(out.otherAxis(0), w, frame.turnVector(p));
    this.turnToBoxFrames(out.otherAxis(1), w, frame.turnVector(q));
    this.turnToBoxFrames(out.otherAxis(2), w, otherW);
    const slack = frame.slack;
    const scale = frame.scale;
    out.ownHalves.set(add4(this.halfU, slack), add4(this.halfV, slack), add4(this.halfW, slack));
    out.otherHalves.set(
      mul4(splatX(other.halfU), scale),
      mul4(splatX(other.halfV), scale),
      mul4(splatX(other.halfW), scale),
    );
    return out;
  }

  @inline
  private toBoxFrames(out: Vec3x4, w: Vec3x4, x: v128, y: v128, z: v128): void {
    out.x = this.u.dot(x, y, z);
    out.y = this.v.dot(x, y, z);
    out.z = w.dot(x, y, z);
  }

  @inline
  private turnToBoxFrames(out: Vec3x4, w: Vec3x4, vector: v128): void {
    this.toBoxFrames(out, w, splatX(vector), splatY(vector), splatZ(vector));
  }
}

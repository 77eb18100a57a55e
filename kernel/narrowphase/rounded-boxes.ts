// Settles most pairs of spheres, capsules and boxes in float32, in a fraction of GJK's time.
//
// Each of them is a box, perhaps flat, grown by a ball. Projecting a point from one box to the other
// and back brings two points near each other. Any two points bound the distance from above, and the
// line between them bounds it from below, so a verdict does not depend on how well that converges.
import {
  abs4,
  add4,
  div4,
  dot4,
  greatestLane,
  interleaveBacks,
  interleaveFronts,
  joinBacks,
  joinFronts,
  max4,
  min4,
  mul4,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  sumOfLanes,
  xOf,
  xyOf,
} from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { Primitive, Trait } from '../shapes/shape';

export enum Verdict {
  Apart,
  Meeting,
  Unsure,
}

/** A verdict must hold by this share of the pair's size: some 80 float32 roundings. */
const DOUBT: f32 = 1e-5;

/** The square of a shorter length could underflow. Overflow needs no guard, as it fails every test. */
const LEAST_LENGTH: f32 = 1e-15;

/** Points of two boxes never prove an overlap, so a box stands for a rounded one inside it. */
const BOX_ROUNDING: f64 = 0.125;

const MOST_ROUNDS = 4;

/** A posed shape that also has its sizes as a rounded box, in its own frame. */
@unmanaged
export class RoundedBox extends PosedShape {
  /** Negative for a shape of any other kind. */
  radius: f32;
  /** By how much `halves` were shrunk to make room for `radius`, which is then not the shape's own. */
  inset: f32;
  halves: v128;

  /** Call it when the shape has been set. */
  measure(): void {
    this.radius = -1;
    if (addressOf(this.shape) == 0 || !this.shape.isRoundedBox) return;
    const size = changetype<Primitive>(this.shape);
    if (size.is(Trait.Rounded)) {
      this.radius = <f32>size.halfX;
      this.inset = 0;
      this.halves = f32x4(0, <f32>size.halfY, 0, 0);
    } else {
      this.radius = this.inset = <f32>(BOX_ROUNDING * min(min(size.halfX, size.halfY), size.halfZ));
      const halves = f32x4(<f32>size.halfX, <f32>size.halfY, <f32>size.halfZ, this.inset);
      this.halves = sub4(halves, splat(this.inset));
    }
  }
}

/** x, y, z, 0 */
function narrowed(xy: v128, z: f64): v128 {
  return f32x4.replace_lane(f32x4.demote_f64x2_zero(xy), 2, <f32>z);
}

function narrowedVector(v: Vec3): v128 {
  return narrowed(xyOf(v), v.z);
}

/** y, z, x, w */
function rolled(row: v128): v128 {
  return v128.shuffle<f32>(row, row, 1, 2, 0, 3);
}

/** A rounded box under the linear part of its pose. The last lane of every vector is 0. */
@unmanaged
class Operand {
  columnX: v128;
  columnY: v128;
  columnZ: v128;
  rowX: v128;
  rowY: v128;
  rowZ: v128;
  /** Of the columns. */
  inverseSquares: v128;
  halves: v128;
  outerHalves: v128;
  /** `halves` grown by this are within the shape. NaN under a pose that is far from square. */
  innerRadius: f32;
  /** `outerHalves` grown by this hold the shape. */
  outerRadius: f32;
  size: f32;

  @inline
  set(box: RoundedBox): void {
    const x = (this.columnX = narrowedVector(box.column(0)));
    const y = (this.columnY = narrowedVector(box.column(1)));
    const z = (this.columnZ = narrowedVector(box.column(2)));
    const fronts = interleaveFronts(x, y);
    const zFronts = interleaveFronts(z, splat(0));
    const p = (this.rowX = joinFronts(fronts, zFronts));
    const q = (this.rowY = joinBacks(fronts, zFronts));
    const r = (this.rowZ = joinFronts(interleaveBacks(x, y), interleaveBacks(z, splat(0))));
    const squares = add4(dot4(p, q, r, p, q, r), splat(LEAST_LENGTH * LEAST_LENGTH));
    this.inverseSquares = div4(splat(1), squares);
    this.halves = box.halves;
    this.outerHalves = add4(box.halves, splat(box.inset));

    // Gershgorin's discs bound how much the pose stretches a ball.
    const most = greatestLane(squares);
    const least = xOf(min4(squares, min4(splatY(squares), splatZ(squares))));
    const spread =
      sumOfLanes(abs4(dot4(p, q, r, rolled(p), rolled(q), rolled(r)))) +
      (DOUBT * most + LEAST_LENGTH * LEAST_LENGTH);
    const stretch = sqrt(most + spread);
    this.innerRadius = box.radius * sqrt(least - spread);
    this.outerRadius = (box.radius - box.inset) * stretch;
    this.size = (sumOfLanes(box.halves) + 3 * box.radius) * stretch;
  }

  /** A point of the box: the nearest, if the pose is square. */
  @inline
  project(point: v128): v128 {
    const local = mul4(this.pullBack(point), this.inverseSquares);
    const held = min4(max4(local, f32x4.neg(this.halves)), this.halves);
    return dot4(this.columnX, this.columnY, this.columnZ, splatX(held), splatY(held), splatZ(held));
  }

  /** The outer box's extent along a direction is the sum of these lanes. */
  @inline
  extentsAlong(direction: v128): v128 {
    return mul4(abs4(this.pullBack(direction)), this.outerHalves);
  }

  @inline
  private pullBack(v: v128): v128 {
    return dot4(this.rowX, this.rowY, this.rowZ, splatX(v), splatY(v), splatZ(v));
  }
}

const a = Static.of<Operand>();
const b = Static.of<Operand>();

/** `Unsure` for other shapes, for a pair that nearly touches, and now and then for any. */
export function compareRoundedBoxes(boxA: RoundedBox, boxB: RoundedBox): Verdict {
  if (boxA.radius < 0 || boxB.radius < 0) return Verdict.Unsure;
  a.set(boxA);
  b.set(boxB);
  const offset = narrowed(
    f64x2.sub(xyOf(boxB.translation), xyOf(boxA.translation)),
    boxB.tz - boxA.tz,
  );
  const doubt = DOUBT * (a.size + b.size + sumOfLanes(abs4(offset))) + LEAST_LENGTH;
  const meetsWithin = a.innerRadius + b.innerRadius - doubt;
  const partsBeyond = a.outerRadius + b.outerRadius + doubt;

  // Both points are from A's origin.
  let onB = add4(b.project(f32x4.neg(offset)), offset);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const onA = a.project(onB);
    onB = add4(b.project(sub4(onA, offset)), offset);
    const line = sub4(onB, onA);
    const distance = sqrt(sumOfLanes(mul4(line, line)));
    const extents = add4(a.extentsAlong(line), b.extentsAlong(line));
    const gap = sumOfLanes(sub4(mul4(line, offset), extents)) / distance;
    const meets = i32(distance < meetsWithin);
    const parts = i32(gap > partsBeyond) & i32(gap < Infinity) & i32(distance > doubt);
    // Which of the two it is cannot be predicted, so that is not branched on.
    if (meets | parts) return meets;
  }
  return Verdict.Unsure;
}

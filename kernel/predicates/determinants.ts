// Determinants of coordinate differences in integer arithmetic: exact for every finite float64,
// denormals included, and with no call out of the kernel, which would box its arguments.
import { next3, Vec3 } from '../math/vec3';
import { COORDINATE_DIGITS, LongInteger, lowestBit, PRODUCT_DIGITS } from './long-integer';

const COORDINATE_BYTES = <i32>offsetof<LongInteger>() + 8 * COORDINATE_DIGITS;
const PRODUCT_BYTES = <i32>offsetof<LongInteger>() + 8 * PRODUCT_DIGITS;

const differences = memory.data(9 * COORDINATE_BYTES, 8);
const minor = changetype<LongInteger>(memory.data(PRODUCT_BYTES, 8));
const determinant = changetype<LongInteger>(memory.data(PRODUCT_BYTES, 8));

function entry(row: i32, axis: i32): LongInteger {
  return changetype<LongInteger>(differences + <usize>((3 * row + axis) * COORDINATE_BYTES));
}

/** Fills one column with b - a, c - a and d - a. Returns the power of two that is their unit. */
function loadColumn(a: Vec3, b: Vec3, c: Vec3, d: Vec3, axis: i32, cIsVector: bool): i32 {
  const base = a.get(axis);
  const unit = min(
    min(lowestBit(base), lowestBit(b.get(axis))),
    min(lowestBit(c.get(axis)), lowestBit(d.get(axis))),
  );
  for (let row = 0; row < 3; row++) {
    const point = row == 0 ? b : row == 1 ? c : d;
    const from = row == 1 && cIsVector ? 0 : base;
    entry(row, axis).clear().addFloat(point.get(axis), unit).addFloat(-from, unit);
  }
  return unit;
}

/** One component of the cross product of the first two rows. */
function minorAcross(axis: i32): LongInteger {
  const u = next3(axis);
  const v = next3(u);
  minor.clear().addProduct(entry(0, u), entry(1, v), 1);
  return minor.addProduct(entry(0, v), entry(1, u), -1);
}

/** (b - a) x (c - a) . (d - a), times a power of two. A c that is a vector stands for c - a. */
export function exactVolume(a: Vec3, b: Vec3, c: Vec3, d: Vec3, cIsVector: bool = false): f64 {
  let unit = 0;
  for (let axis = 0; axis < 3; axis++) unit += loadColumn(a, b, c, d, axis, cIsVector);
  determinant.clear();
  for (let axis = 0; axis < 3; axis++) determinant.addProduct(entry(2, axis), minorAcross(axis), 1);
  return determinant.estimate(unit);
}

/** The height of a point above the plane of a, b, c, over that of `apex`: a point, or a vector. */
export function exactHeightRatio(
  a: Vec3,
  b: Vec3,
  c: Vec3,
  point: Vec3,
  apex: Vec3,
  isVector: bool,
): f64 {
  const full = isVector ? -exactVolume(a, b, apex, c, true) : exactVolume(a, b, c, apex);
  const fullExponent = determinant.estimateExponent;
  const ratio = exactVolume(a, b, c, point) / full;
  // Clamped to the range of float64, far past where a crossing could tell.
  const exponent = min(max(determinant.estimateExponent - fullExponent, -1022), 1023);
  return ratio * reinterpret<f64>((<i64>(exponent + 1023)) << 52);
}

/** One component of (b - a) x (c - a), times some positive factor. */
export function exactArea(a: Vec3, b: Vec3, c: Vec3, axis: i32, cIsVector: bool = false): f64 {
  for (let other = next3(axis); other != axis; other = next3(other))
    loadColumn(a, b, c, a, other, cIsVector);
  return minorAcross(axis).estimate(0);
}

import { Values } from '../memory/pointers';
import { add2, both, firstOf, mul2, secondOf } from './simd-pairs';

/** π / 2 in two parts. The first has 33 bits, so its product with a count of quarter turns is exact. */
const QUARTER_TURN: f64 = 1.5707963267341256;
const QUARTER_TURN_REST: f64 = 6.077100506506192e-11;
const LARGEST_QUICK_ANGLE: f64 = 1e6;

/** Taylor's terms of the sine and the cosine, after the first. To π / 4, the rest are under 3e-18. */
// prettier-ignore
const TERMS = changetype<Values<v128>>(memory.data<f64>([
  -1.0 / 6, -1.0 / 2,
  1.0 / 120, 1.0 / 24,
  -1.0 / 5040, -1.0 / 720,
  1.0 / 362880, 1.0 / 40320,
  -1.0 / 39916800, -1.0 / 3628800,
  1.0 / 6227020800.0, 1.0 / 479001600,
  -1.0 / 1307674368000.0, -1.0 / 87178291200.0,
  1.0 / 355687428096000.0, 1.0 / 20922789888000.0,
], 16));

/** The sine and cosine of 0 to 3 quarter turns. */
const QUARTERS = changetype<Values<v128>>(memory.data<f64>([0, 1, 1, 0, 0, -1, -1, 0], 16));

function twoTerms(first: i32, square: v128): v128 {
  return add2(TERMS.get(first), mul2(TERMS.get(first + 1), square));
}

/** As two float64 lanes, each within a rounding or two of 1, with no jump that depends on the angle. */
export function sineAndCosine(angle: f64): v128 {
  if (abs(angle) > LARGEST_QUICK_ANGLE) return f64x2(Math.sin(angle), Math.cos(angle));
  const quarters = nearest(angle * (2 / Math.PI));
  const rest = angle - quarters * QUARTER_TURN - quarters * QUARTER_TURN_REST;
  const square = both(rest * rest);
  const fourth = mul2(square, square);
  const early = add2(twoTerms(0, square), mul2(twoTerms(2, square), fourth));
  const late = add2(twoTerms(4, square), mul2(twoTerms(6, square), fourth));
  const series = add2(early, mul2(late, mul2(fourth, fourth)));
  const first = f64x2(rest, 1);
  const ofRest = add2(first, mul2(mul2(first, square), series));
  const quarter = <i32>quarters;
  return add2(
    mul2(both(secondOf(ofRest)), QUARTERS.get(quarter & 3)),
    mul2(both(firstOf(ofRest)), QUARTERS.get((quarter + 1) & 3)),
  );
}

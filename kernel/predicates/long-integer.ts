// Integers wide enough for a product of three differences of any float64 coordinates.
import { structAt, Values } from '../memory/pointers';

/**
 * A difference has at most ten digits that are not zero, each under 2^17. A digit of a determinant
 * is then a sum of at most 600 products under 2^51, so nothing needs carrying until the end.
 */
const DIGIT_BITS = 16;
const DIGIT_MASK: i64 = (1 << DIGIT_BITS) - 1;

/** From 2^-1074 to 2^1024, with room for a mantissa that straddles digits. */
export const COORDINATE_DIGITS = 137;

/** Three coordinates multiplied, and their carries. */
export const PRODUCT_DIGITS = 3 * COORDINATE_DIGITS + 4;

const FRACTION_BITS: i64 = 52;
const IMPLICIT_BIT: i64 = (<i64>1) << FRACTION_BITS;
const EXPONENT_BIAS = 1075;

/** Enough leading digits to fill a float64. */
const ESTIMATE_DIGITS = 5;

function biasedExponent(value: f64): i32 {
  return (<i32>(reinterpret<i64>(value) >> FRACTION_BITS)) & 0x7ff;
}

function mantissa(value: f64): i64 {
  const fraction = reinterpret<i64>(value) & (IMPLICIT_BIT - 1);
  return biasedExponent(value) == 0 ? fraction << 1 : fraction | IMPLICIT_BIT;
}

/** The value is a whole multiple of 2 to this power. */
export function lowestBit(value: f64): i32 {
  if (value == 0) return EXPONENT_BIAS;
  return biasedExponent(value) - EXPONENT_BIAS + <i32>ctz(mantissa(value));
}

/** Signed digits, least significant first, which follow this header. */
@unmanaged
export class LongInteger {
  length: i32;
  /** After `estimate`: the power of two that its result is in units of. */
  estimateExponent: i32;

  private get digits(): Values<i64> {
    return structAt<Values<i64>, LongInteger>(this, offsetof<LongInteger>());
  }

  clear(): LongInteger {
    this.length = 0;
    return this;
  }

  /** Adds value / 2^unit, which must be whole. */
  addFloat(value: f64, unit: i32): LongInteger {
    if (value == 0) return this;
    const sign: i64 = value < 0 ? -1 : 1;
    const shift = lowestBit(value) - unit;
    let rest = mantissa(value) >> ctz(mantissa(value));
    for (let at = shift / DIGIT_BITS, gap = <i64>(shift % DIGIT_BITS); rest != 0; at++, gap = 0) {
      this.extendTo(at + 1);
      this.digits.set(at, this.digits.get(at) + sign * ((rest << gap) & DIGIT_MASK));
      rest >>= <i64>DIGIT_BITS - gap;
    }
    return this;
  }

  /** Adds sign * a * b. */
  addProduct(a: LongInteger, b: LongInteger, sign: i64): LongInteger {
    this.extendTo(a.length + b.length - 1);
    for (let i = 0; i < a.length; i++) {
      const factor = sign * a.digits.get(i);
      if (factor == 0) continue;
      const sums = this.digits.from(i);
      for (let j = 0; j < b.length; j++) sums.set(j, sums.get(j) + factor * b.digits.get(j));
    }
    return this;
  }

  /** The value times 2^(unit - estimateExponent), to float64 precision. Its sign is exact. */
  estimate(unit: i32): f64 {
    // With every digit within half the base of zero, the leading one outweighs all the others.
    const digits = this.digits;
    let top = -1;
    for (let i = 0, carry: i64 = 0; i < this.length || carry != 0; i++) {
      this.extendTo(i + 1);
      const sum = digits.get(i) + carry;
      carry = (sum + (DIGIT_MASK >> 1)) >> DIGIT_BITS;
      digits.set(i, sum - (carry << DIGIT_BITS));
      if (digits.get(i) != 0) top = i;
    }
    const bottom = max(0, top + 1 - ESTIMATE_DIGITS);
    let value: f64 = 0;
    for (let i = top; i >= bottom; i--) value = value * <f64>(DIGIT_MASK + 1) + <f64>digits.get(i);
    this.estimateExponent = unit + bottom * DIGIT_BITS;
    return value;
  }

  private extendTo(length: i32): void {
    while (this.length < length) this.digits.set(this.length++, 0);
  }
}

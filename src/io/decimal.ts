import { describe } from '../math/errors.js';

const PLUS = 0x2b;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
const UPPER_E = 0x45;
const LOWER_E = 0x65;

/** 1e22 is the largest power of ten that float64 holds exactly. */
const EXACT_POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Printed in full, no float64 needs more characters than this. */
const LONGEST_NUMBER = 1100;

/** The float64 nearest to the decimal number that fills bytes start..end, or NaN if none does. */
export function parseDecimal(bytes: Uint8Array, start: number, end: number): number {
  if (end - start > LONGEST_NUMBER) return NaN;
  let at = start;
  const negative = bytes[at] === MINUS;
  if (negative || bytes[at] === PLUS) at++;

  let mantissa = 0;
  let digits = 0;
  let digitsBeforePoint = -1;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      mantissa = mantissa * 10 + digit;
      digits++;
    } else if (bytes[at] === POINT && digitsBeforePoint < 0) digitsBeforePoint = digits;
    else break;
  }
  if (digits === 0) return NaN;

  let power = digitsBeforePoint < 0 ? 0 : digitsBeforePoint - digits;
  if (at < end) {
    if (bytes[at] !== LOWER_E && bytes[at] !== UPPER_E) return NaN;
    power += parseInteger(bytes, at + 1, end);
    if (Number.isNaN(power)) return NaN;
  }

  if (mantissa > Number.MAX_SAFE_INTEGER || Math.abs(power) >= EXACT_POWERS.length) {
    let text = '';
    for (let i = start; i < end; i++) text += String.fromCharCode(bytes[i]);
    return Number(text);
  }
  // Both operands are exact, so the one rounding is the correct one.
  const value = power < 0 ? mantissa / EXACT_POWERS[-power] : mantissa * EXACT_POWERS[power];
  return negative ? -value : value;
}

/** NaN or infinity, as C libraries, Java, JavaScript and .NET print them. */
export const spellsNonFinite = (word: string): boolean =>
  /^[-+]?([qs]?nan[qs]?(\(\w*\))?|inf(inity)?|∞|1\.#(inf|ind|[qs]nan|[ijqr]o?)\d*(e[-+]\d+)?)$/i.test(
    word,
  );

/** 1,250 could be one and a quarter or over a thousand, and a wrong guess would go unseen. */
export function commaProblem(word: string): string | null {
  if (!/^[-+]?[\d.]*,\d+(e[-+]?\d+)?$/i.test(word)) return null;
  return (
    `${describe(word)} has a decimal comma or a thousands separator. ` +
    'Write numbers like 1234.5, or export again with English number settings.'
  );
}

/** The whole number that fills bytes start..end, or NaN if none does. */
export function parseInteger(bytes: Uint8Array, start: number, end: number): number {
  const negative = bytes[start] === MINUS;
  let at = negative || bytes[start] === PLUS ? start + 1 : start;
  if (at >= end) return NaN;
  let value = 0;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    value = value * 10 + digit;
  }
  return negative ? -value : value;
}

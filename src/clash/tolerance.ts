// The default tolerance of a pair, which comes from its two parts and nothing else.
import type { Accuracy } from './accuracy.js';

/** Of the smaller part's size: 0.01 mm for a 100 mm shaft, so that an interference fit clashes. */
const SIZE_SHARE = 1e-4;

/** Of the thinner part's thickness, so that sheets which share material clash. */
const THICKNESS_SHARE = 0.1;

/** Of the smaller part's size. However thin a part is, float32 arithmetic leaves this much noise. */
const LEAST_SHARE = 1e-6;

/** No trade calls more than this touching. */
const MOST_METERS = 0.001;

/** What a part brings to the tolerance of its pairs. Lengths are in world space. */
export interface PartTraits extends Accuracy {
  /** Infinity if it has no end. */
  size: number;
  /** Null if it declares no unit. */
  metersPerUnit: number | null;
}

/** With what is known only after repair. */
export interface MeasuredPart extends PartTraits {
  thickness: number;
}

/** The tolerance of a thick part against its like, before rounding. */
export function nominalTolerance({ size, metersPerUnit }: PartTraits): number {
  return Math.min(SIZE_SHARE * size, metersPerUnit ? MOST_METERS / metersPerUnit : Infinity);
}

/** Where there is no limit, as between half-spaces, nothing needs allowing for. */
export function orZero(length: number): number {
  return length === Infinity ? 0 : length;
}

/** No default tolerance of two parts is more than the sum of theirs. */
export function toleranceBound(part: PartTraits): number {
  return orZero(nominalTolerance(part)) + part.rounding + part.apparentRounding;
}

export function leastTolerance(a: PartTraits, b: PartTraits): number {
  return orZero(LEAST_SHARE * Math.min(a.size, b.size));
}

/** How far a length between two parts' meshes may be from the one that was drawn. */
export function lengthError(a: PartTraits, b: PartTraits): number {
  const own = (part: PartTraits): number => part.rounding + part.apparentRounding + part.chordError;
  return own(a) + own(b) + leastTolerance(a, b);
}

export function defaultTolerance(a: MeasuredPart, b: MeasuredPart): number {
  const nominal = orZero(Math.min(nominalTolerance(a), nominalTolerance(b)));
  const thin = THICKNESS_SHARE * Math.min(a.thickness, b.thickness);
  // Decimals can mislead, so they never excuse an overlap that is a real share of a part.
  const apparent = Math.min(a.apparentRounding + b.apparentRounding, 2 * thin);
  const own = Math.min(nominal, Math.max(thin, leastTolerance(a, b)));
  return Math.max(own, a.rounding + b.rounding + apparent);
}

/** Whether rounding has moved the part's faces by a real share of its thickness. */
export function isCoarse({ rounding, thickness, size }: MeasuredPart): boolean {
  return rounding > THICKNESS_SHARE * Math.min(thickness, THICKNESS_SHARE * size);
}

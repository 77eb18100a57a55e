// The questions that are asked of one pair of posed shapes.
import { hasCode } from '../math/errors.js';
import { type Classification, classify } from '../query/classify.js';
import { intersects } from '../query/intersects.js';
import { overlapVolume } from '../query/overlap-volume.js';
import type { Shape } from '../shapes/shape.js';
import { refinableError } from './accuracy.js';
import { ROUNDING_SHARE } from './candidates.js';
import type { Criterion, Finding } from './criteria.js';
import {
  defaultTolerance,
  leastTolerance,
  lengthError,
  type MeasuredPart,
  type PartTraits,
  toleranceBound,
} from './tolerance.js';
import type { TestedPair } from './types.js';
import { decide, type Verdict } from './verdict.js';

/** What is made of a source. */
export interface Built {
  shape: Shape;
  /** As the report says it. */
  isSolid: boolean;
  hasSheets: boolean;
}

export interface Side extends Built {
  /** A 4×4 matrix. */
  pose: Float64Array;
  traits: PartTraits;
  /** Costs a pass over the mesh, the first time. */
  measure(): MeasuredPart;
}

type Overlap = Pick<TestedPair, 'volume' | 'box'>;

/** Several checks may ask the same of a pair, so each answer is kept. */
export class Trial {
  private readonly classifications = new Map<number, Classification>();
  private shared: Overlap | undefined;

  constructor(
    private readonly a: Side,
    private readonly b: Side,
  ) {}

  /** Null if the pair is clear. */
  verdictUnder({ tolerance: given, clearance, touchingFails }: Criterion): Verdict | null {
    const { a, b } = this;
    const [first, second] = [a.traits, b.traits];
    const chordError = first.chordError + second.chordError;
    // Most candidates are apart, and to rule one out is cheaper than to measure its distance.
    const reach = Math.max(given ?? toleranceBound(first) + toleranceBound(second), clearance);
    const margin = (reach + chordError) * (1 + ROUNDING_SHARE);
    if (!intersects(a.shape, a.pose, b.shape, b.pose, { margin })) return null;

    const asked = given ?? defaultTolerance(a.measure(), b.measure());
    const verdict = decide({
      tolerance: asked,
      clearance,
      chordError,
      refinableError: refinableError(first) + refinableError(second),
      leastError: leastTolerance(first, second),
      classifyWithin: (tolerance) => this.classify(tolerance),
    });
    if ('wantedError' in verdict) return verdict;
    const { relation, distance } = verdict.found;
    // A gap that is drawn at the clearance passes, whichever way it was rounded.
    const slack = Math.min(asked, lengthError(first, second));
    if (relation === 'apart') return distance + slack >= clearance ? null : verdict;
    // A tolerance may be wider than the clearance, and a gap that surely keeps that is no fault.
    const isClear = distance > slack && distance + slack - 2 * chordError >= clearance;
    return touchingFails && isClear ? null : verdict;
  }

  /** For a pair that clashes. */
  overlap(): Overlap {
    return (this.shared ??= measureOverlap(this.a, this.b));
  }

  /** Whether a clash is surely smaller than the criterion cares about. */
  isBelowVolume({ pair: { volume, depth }, criterion }: Finding): boolean {
    const { a, b } = this;
    // A sheet may cut deep and share nothing.
    if (!volume || a.hasSheets || b.hasSheets) return false;
    // However little two parts share, they lack the clearance.
    if (criterion.touchingFails) return false;
    // The true faces may lie this much further out, which swells what they share on every side.
    const swelling = (1 + lengthError(a.traits, b.traits) / depth) ** 3;
    return volume * swelling < criterion.minVolume;
  }

  private classify(tolerance: number): Classification {
    const { a, b } = this;
    const found =
      this.classifications.get(tolerance) ??
      classify(a.shape, a.pose, b.shape, b.pose, { tolerance });
    this.classifications.set(tolerance, found);
    return found;
  }
}

/** The clash stands whatever becomes of this. */
function measureOverlap(a: Side, b: Side): Overlap {
  if (!a.isSolid || !b.isSolid) return { volume: null };
  try {
    const { volume, min, max } = overlapVolume(a.shape, a.pose, b.shape, b.pose);
    // Parts that clash and share nothing do so by a sheet.
    return volume > 0 ? { volume, box: { min, max } } : { volume: null };
  } catch (error) {
    // A compound may hold a surface, and two half-spaces share no end of volume.
    if (hasCode(error, 'INVALID_GEOMETRY', 'UNSUPPORTED', 'LIMIT_EXCEEDED', 'OUT_OF_MEMORY')) {
      return { volume: null };
    }
    throw error;
  }
}

// Deciding a pair whose meshes only approximate curved faces. The true depth or gap is within the
// chord error of the meshes', so a verdict stands once it holds at both ends of that range.
import type { Classification } from '../query/classify.js';

/** Touching is proved at the tolerance less the chord error, so that may take only this share. */
const PROVABLE_SHARE = 3 / 4;

/** A depth this near the tolerance, as a share of it, may fall on either side. */
const FINEST_SHARE = 1 / 16;

/** The chord error that a reported depth or gap may have, as a share of itself. */
const LENGTH_ERROR = 0.1;

export interface Question {
  tolerance: number;
  clearance: number;
  /** Of both parts together. */
  chordError: number;
  /** How much of that a finer tessellation could remove. */
  refinableError: number;
  /** No tessellation need be finer than this. */
  leastError: number;
  classifyWithin(tolerance: number): Classification;
}

export type Verdict =
  | { found: Classification; tolerance: number }
  /** The question must be asked again, of meshes whose refinable error is at most this. */
  | { wantedError: number };

export function isClash({ relation }: Classification): boolean {
  return relation !== 'touching' && relation !== 'apart';
}

export function decide(question: Question): Verdict {
  const { tolerance, clearance, chordError, refinableError, classifyWithin } = question;
  const finest = Math.max(
    FINEST_SHARE * tolerance,
    question.leastError,
    (chordError - refinableError) / 2,
  );
  if (refinableError <= finest) {
    // What is left of the error must not make a clash of a clearance fit.
    const allowed = Math.max(tolerance, chordError);
    return { found: classifyWithin(allowed), tolerance: allowed };
  }

  const provable = PROVABLE_SHARE * tolerance;
  const strict = chordError <= provable ? classifyWithin(tolerance - chordError) : null;
  if (strict?.relation === 'touching') return { found: strict, tolerance };

  const found = classifyWithin(tolerance + chordError);
  const { relation, depth, distance } = found;
  let wanted = provable;
  if (relation === 'apart') {
    const isListed = distance < clearance;
    wanted = Math.min(
      Math.abs(distance - clearance),
      isListed ? LENGTH_ERROR * distance : Infinity,
    );
    if (chordError <= wanted) return { found, tolerance };
  } else if (isClash(found)) {
    // Parts that stick out of each other by more than the error do so in truth.
    const holds =
      relation === 'overlapping' || (strict ?? classifyWithin(tolerance)).relation === relation;
    // The depth of a duplicate is only the part's own thickness, and not worth a finer mesh.
    const isMeasured = relation === 'duplicate' || chordError <= LENGTH_ERROR * depth;
    if (holds && isMeasured) return { found, tolerance };
    if (holds) wanted = LENGTH_ERROR * Math.max(depth - chordError, depth / 2);
  } else wanted = Math.max(provable, (Math.max(depth, distance) - tolerance) / 4);
  return { wantedError: Math.max(finest, Math.min(wanted, refinableError / 2)) };
}

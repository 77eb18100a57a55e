// What a pair is held to, and which finding stands if it is held to several things.
import { type PartTraits, toleranceBound } from './tolerance.js';
import type { TestedPair } from './types.js';

/** Plain data, so that it can be sent to another thread. Lengths and volumes are in world units. */
export interface Criterion {
  /** Null for each pair's own. */
  tolerance: number | null;
  clearance: number;
  minVolume: number;
  /** Two sets that must keep a clearance may not touch. The parts of one set have to. */
  touchingFails: boolean;
  /** The name of its check in the rules. */
  check?: string;
}

export interface Finding {
  pair: TestedPair;
  criterion: Criterion;
}

/** Two parts that are further apart than the sum of their reaches are not listed. */
export function reachOf({ tolerance, clearance }: Criterion, part: PartTraits): number {
  const share = tolerance === null ? toleranceBound(part) : tolerance / 2;
  return share + clearance / 2 + part.chordError;
}

/** A pair that is apart is listed only if it has too little clearance. */
export const isFault = ({ pair, criterion }: Finding): boolean =>
  pair.relation !== 'touching' || criterion.touchingFails;

function severity(finding: Finding): number {
  if (!isFault(finding)) return 0;
  const { relation } = finding.pair;
  return relation === 'apart' ? 1 : relation === 'touching' ? 2 : 3;
}

/** The worse finding, or else that of the stricter check. The order of the checks has no say. */
export function graver(p: Finding, q: Finding): Finding {
  const lead =
    severity(p) - severity(q) ||
    q.pair.tolerance - p.pair.tolerance ||
    p.criterion.clearance - q.criterion.clearance ||
    (String(p.criterion.check) < String(q.criterion.check) ? 1 : -1);
  return lead > 0 ? p : q;
}

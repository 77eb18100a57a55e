import type { ClashPair, ClashReport } from '../clash/index.js';
import { EXIT_CLASH, EXIT_CLEAR, EXIT_COULD_NOT_RUN } from './exit-status.js';
import type { FilePart } from './inputs.js';
import type { Assembly } from './reconcile.js';

/** What every form of the clash report is written from. */
export interface Findings {
  assembly: Assembly;
  /** In the order of `report.parts`. */
  parts: FilePart[];
  report: ClashReport;
  clearance: number;
  unit: string | null;
  /** How the check was made, in sentences. */
  notes: string[];
}

/** A pair that is apart is in the report only when it has too little clearance. */
export const isFault = (pair: ClashPair): boolean => pair.relation !== 'touching';

/** Here too little clearance fails the check, so it is worse than touching. */
export function faultsFirst(report: ClashReport): ClashReport {
  const pairs = report.pairs.toSorted((p, q) => Number(isFault(q)) - Number(isFault(p)));
  return { ...report, pairs };
}

/** A check that left pairs untested may fail, but never passes. */
export function exitStatusOf({ pairs, untested }: ClashReport): number {
  if (pairs.some(isFault)) return EXIT_CLASH;
  return untested.length > 0 ? EXIT_COULD_NOT_RUN : EXIT_CLEAR;
}

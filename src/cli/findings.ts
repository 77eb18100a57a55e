import type { ClashPair, ClashReport } from '../clash/index.js';
import { EXIT_CLASH, EXIT_CLEAR, EXIT_COULD_NOT_RUN } from './exit-status.js';
import type { FilePart } from './inputs.js';
import type { FileOmission } from './omissions.js';
import type { Assembly } from './reconcile.js';

/** What every form of the clash report is written from. */
export interface Findings {
  assembly: Assembly;
  /** In the order of `report.parts`. */
  parts: FilePart[];
  /** Its pairs have the faults first, and its groups index them in that order. */
  report: ClashReport;
  /** The path of the baseline, if the faults were compared with one. */
  baseline?: string;
  /** Whether one tolerance was given for every pair. */
  isToleranceFixed: boolean;
  clearance: number;
  /** Two sets that must keep a clearance may not touch. The parts of one model have to. */
  touchingFails: boolean;
  unit: string | null;
  /** Geometry that is missing from the check, and was not ignored. */
  omitted: FileOmission[];
  /** How the check was made, in sentences. */
  notes: string[];
  warnings: string[];
}

/** A pair that is apart is in the report only when it has too little clearance. */
export const isFault = (pair: ClashPair, touchingFails: boolean): boolean =>
  touchingFails || pair.relation !== 'touching';

/** Where touching passes, too little clearance is the worse of the two. */
export function faultsFirst(report: ClashReport, touchingFails: boolean): ClashReport {
  const rank = (pair: ClashPair): number => (isFault(pair, touchingFails) ? 0 : 1);
  return { ...report, pairs: report.pairs.toSorted((p, q) => rank(p) - rank(q)) };
}

/** An incomplete check may fail, but never passes. */
export function exitStatusOf({ report, touchingFails, omitted }: Findings): number {
  if (report.pairs.some((pair) => isFault(pair, touchingFails))) return EXIT_CLASH;
  return report.untested.length + omitted.length > 0 ? EXIT_COULD_NOT_RUN : EXIT_CLEAR;
}

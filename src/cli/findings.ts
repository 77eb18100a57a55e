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
  /** The path of the rules, if there were any. */
  rules?: string;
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

export const isFault = (pair: ClashPair): boolean => pair.group !== null;

/** Where touching passes, too little clearance is the worse of the two. */
export function faultsFirst(report: ClashReport): ClashReport {
  const pairs = report.pairs.toSorted((p, q) => Number(isFault(q)) - Number(isFault(p)));
  const places = new Map(pairs.map((pair, i) => [pair, i]));
  const groups = report.groups.map((group) => ({
    ...group,
    pairs: group.pairs.map((i) => places.get(report.pairs[i]) as number),
  }));
  return { ...report, pairs, groups };
}

/** An incomplete check may fail, but never passes. A fault that the baseline has does not fail. */
export function exitStatusOf({ report, omitted }: Findings): number {
  if (report.pairs.some((pair) => isFault(pair) && (pair.status ?? 'new') === 'new')) {
    return EXIT_CLASH;
  }
  return report.untested.length + omitted.length > 0 ? EXIT_COULD_NOT_RUN : EXIT_CLEAR;
}

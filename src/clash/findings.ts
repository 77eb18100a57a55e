import type { Criterion } from './criteria.js';
import type { ClashReport, TestedPair } from './types.js';

/** A pair that needs finer meshes, whose chord errors sum to at most `wantedError`. */
export interface Undecided {
  a: number;
  b: number;
  wantedError: number;
  criteria: Criterion[];
}

export interface Findings extends Pick<ClashReport, 'untested' | 'coarse'> {
  pairs: TestedPair[];
  undecided: Undecided[];
  /** The name of a check for each clash that it dropped as too small. */
  belowVolume: string[];
}

export function joinFindings(all: Findings[]): Findings {
  return {
    pairs: all.flatMap(({ pairs }) => pairs),
    untested: all.flatMap(({ untested }) => untested),
    coarse: all.flatMap(({ coarse }) => coarse),
    undecided: all.flatMap(({ undecided }) => undecided),
    belowVolume: all.flatMap(({ belowVolume }) => belowVolume),
  };
}

export function emptyFindings(): Findings {
  return joinFindings([]);
}

/** The findings in any order, and whether each source is a solid. */
export interface Outcome extends Findings {
  solids: boolean[];
}

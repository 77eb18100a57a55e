import type { Assembly } from './assembly.js';
import type { Criterion } from './criteria.js';

/** What is to be tested. */
export interface TestSet {
  assembly: Assembly;
  /** a, b for each pair of parts, in ascending order. */
  candidates: Uint32Array;
  /** The distinct lists of criteria that pairs are held to. */
  criteria: Criterion[][];
  /** For each pair, the index of its list. */
  criteriaOf: Uint32Array;
}

/** For each source, how many times the candidates name one of its parts. */
export function countUses({ assembly, candidates }: TestSet): Uint32Array {
  const uses = new Uint32Array(assembly.sources.length);
  for (const part of candidates) uses[assembly.sourceOf[part]]++;
  return uses;
}

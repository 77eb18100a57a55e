import { badOption, readLength, readOptions } from '../math/options.js';
import { checkWatcher, type Work } from '../math/pacing.js';
import { notAShape } from '../shapes/shape-handle.js';
import { Assembly } from './assembly.js';
import { diagonalOf, findCandidates } from './candidates.js';
import { findUnmatched, pairFilter, type PairRule, readIgnoreRules } from './ignore.js';
import type { Thresholds } from './pair-tester.js';
import type { ClashOptions, ClashPart } from './types.js';

/** The default tolerance, in diagonals of everything: a millimetre in ten metres. */
const TOLERANCE_SHARE = 1e-4;

/** The arguments of findClashes, with all but the parts themselves checked. */
export interface Request extends Pick<ClashOptions, 'onProgress' | 'signal' | 'pool'> {
  parts: ClashPart[];
  against: ClashPart[] | null;
  tolerance: number | null;
  clearance: number;
  rules: PairRule[];
}

/** What is to be tested. */
export interface Plan {
  assembly: Assembly;
  thresholds: Thresholds;
  /** a, b for each pair of parts, in ascending order. */
  candidates: Uint32Array;
  unmatchedPatterns: string[];
}

export function readRequest(parts: readonly ClashPart[], options?: ClashOptions): Request {
  if (!Array.isArray(parts)) throw notAShape('parts', parts, 'an array, such as model.parts');
  if (Array.isArray(options)) {
    throw badOption('options', options, 'an object, with a second set of parts as `against`');
  }
  const { against, tolerance, clearance, ignore, onProgress, signal, pool } = readOptions(options);
  if (against !== undefined && !Array.isArray(against)) {
    throw badOption('against', against, 'an array of parts');
  }
  checkWatcher(onProgress, signal);
  if (pool !== undefined && typeof pool?.runBatch !== 'function') {
    throw badOption('pool', pool, "a WorkerPool, from 'solidhit/workers'");
  }
  return {
    parts: Array.from(parts),
    against: against ? Array.from(against) : null,
    tolerance: tolerance === undefined ? null : readLength(tolerance, 'tolerance', 0),
    clearance: readLength(clearance, 'clearance', 0),
    rules: readIgnoreRules(ignore),
    onProgress,
    signal,
    pool,
  };
}

export function* planTests(request: Request): Work<Plan> {
  const { parts, against, clearance, rules } = request;
  const assembly = new Assembly(parts.length + (against?.length ?? 0));
  for (const [name, set] of Object.entries({ parts, against: against ?? [] })) {
    for (const [i, part] of set.entries()) {
      assembly.add(part, `${name}[${i}]`);
      yield;
    }
  }

  const tolerance = request.tolerance ?? TOLERANCE_SHARE * diagonalOf(assembly.boxes);
  const isIgnored = pairFilter(rules, assembly.names);
  const candidates = findCandidates(
    assembly.boxes,
    Math.max(tolerance, clearance),
    (a, b) => (!against || (a < parts.length && b >= parts.length)) && !isIgnored(a, b),
  );
  const unmatchedPatterns = yield* findUnmatched(rules, assembly.names);
  return { assembly, thresholds: { tolerance, clearance }, candidates, unmatchedPatterns };
}

/** For each source, how many times the candidates name one of its parts. */
export function countUses({ assembly, candidates }: Plan): Uint32Array {
  const uses = new Uint32Array(assembly.sources.length);
  for (const part of candidates) uses[assembly.sourceOf[part]]++;
  return uses;
}

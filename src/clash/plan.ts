import { badOption, readLength, readOptions } from '../math/options.js';
import { checkWatcher, type Work } from '../math/pacing.js';
import { notAShape } from '../shapes/shape-handle.js';
import { Assembly } from './assembly.js';
import { findCandidates } from './candidates.js';
import { findUnmatched, pairFilter, type PairRule, readIgnoreRules } from './ignore.js';
import type { Thresholds } from './pair-tester.js';
import { toleranceBound } from './tolerance.js';
import type { ClashOptions, ClashPart } from './types.js';

const OPTIONS = [
  'against',
  'tolerance',
  'clearance',
  'ignore',
  'pool',
  'onProgress',
  'signal',
] as const;

/** The arguments of findClashes, with all but the parts themselves checked. */
export interface Request extends Pick<ClashOptions, 'onProgress' | 'signal' | 'pool'> {
  parts: ClashPart[];
  against: ClashPart[] | null;
  tolerance: number | null;
  clearance: number;
  rules: PairRule[];
}

/** What is to be tested. */
export interface TestSet {
  assembly: Assembly;
  thresholds: Thresholds;
  /** a, b for each pair of parts, in ascending order. */
  candidates: Uint32Array;
}

export interface Plan extends TestSet {
  unmatchedPatterns: string[];
}

export function readRequest(parts: readonly ClashPart[], options?: ClashOptions): Request {
  if (!Array.isArray(parts)) throw notAShape('parts', parts, 'an array, such as model.parts');
  if (Array.isArray(options)) {
    throw badOption('options', options, 'an object, with a second set of parts as `against`');
  }
  const given = readOptions(options, 'findClashes', OPTIONS);
  const { against, tolerance, clearance, ignore, onProgress, signal, pool } = given;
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
  const { parts, against, tolerance, clearance, rules } = request;
  const assembly = new Assembly(parts.length + (against?.length ?? 0));
  for (const [name, set] of Object.entries({ parts, against: against ?? [] })) {
    for (const [i, part] of set.entries()) {
      assembly.add(part, `${name}[${i}]`);
      yield;
    }
  }

  const reaches = assembly.traits.map((part) => {
    const share = tolerance === null ? toleranceBound(part) : tolerance / 2;
    return share + clearance / 2 + part.chordError;
  });
  const isIgnored = pairFilter(rules, assembly.names);
  const candidates = findCandidates(
    assembly.boxes,
    reaches,
    (a, b) => (!against || (a < parts.length && b >= parts.length)) && !isIgnored(a, b),
  );
  const unmatchedPatterns = yield* findUnmatched(rules, assembly.names);
  return { assembly, thresholds: { tolerance, clearance }, candidates, unmatchedPatterns };
}

/** For each source, how many times the candidates name one of its parts. */
export function countUses({ assembly, candidates }: TestSet): Uint32Array {
  const uses = new Uint32Array(assembly.sources.length);
  for (const part of candidates) uses[assembly.sourceOf[part]]++;
  return uses;
}

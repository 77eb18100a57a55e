import { allocate } from '../geometry/allocate.js';
import { badOption, readFlag, readLength, readOptions } from '../math/options.js';
import { checkWatcher, type Work } from '../math/pacing.js';
import { notAShape } from '../shapes/shape-handle.js';
import { Assembly } from './assembly.js';
import { findCandidates } from './candidates.js';
import { type Criterion, isFault, reachOf } from './criteria.js';
import { findUnmatched, pairFilter, type PairRule, readIgnoreRules } from './ignore.js';
import { readOmissions } from './omissions.js';
import { readRules, type Rules } from './rules/read.js';
import { Rulebook } from './rules/rulebook.js';
import { Scope } from './scope.js';
import type { TestSet } from './test-set.js';
import type { ClashOptions, ClashPart, NamedPart, TestedPair } from './types.js';

const OPTIONS = [
  'against',
  'betweenFiles',
  'rules',
  'baseline',
  'omitted',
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
  ignore: PairRule[];
  betweenFiles: boolean;
  rules: Rules | null;
  isOmitted: (part: NamedPart) => boolean;
}

export interface Plan extends TestSet, Pick<Request, 'isOmitted'> {
  /** The one that was given as an option. */
  tolerance: number | null;
  rulebook: Rulebook | null;
  unmatchedPatterns: string[];
  isFault(pair: TestedPair): boolean;
  /** The greatest that two parts are held to, however far apart. Null if the pair is left out. */
  clearanceOf(a: number, b: number): number | null;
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
    ignore: readIgnoreRules(ignore),
    betweenFiles: readFlag(given.betweenFiles, 'betweenFiles') ?? false,
    rules: given.rules === undefined ? null : readRules(given.rules),
    isOmitted: readOmissions(given.omitted),
    onProgress,
    signal,
    pool,
  };
}

export function* planTests(request: Request): Work<Plan> {
  const { parts, against, tolerance, clearance, ignore, rules } = request;
  const assembly = new Assembly(parts.length + (against?.length ?? 0));
  for (const [name, set] of Object.entries({ parts, against: against ?? [] })) {
    for (const [i, part] of set.entries()) {
      assembly.add(part, `${name}[${i}]`);
      yield;
    }
  }

  const scope = new Scope(assembly.parts, against && parts.length, request.betweenFiles);
  scope.checkFiles(assembly.places);
  const setting = { parts: parts.concat(against ?? []), assembly, scope, tolerance, clearance };
  const rulebook = rules && (yield* Rulebook.open(rules, setting));

  // A body is ignored with its part.
  const names = assembly.parts.map(({ name, body }) =>
    body ? assembly.parts[body.part].name : name,
  );
  const isIgnored = pairFilter(ignore, names);
  const isWanted = (a: number, b: number): boolean => scope.allows(a, b) && !isIgnored(a, b);
  const touchingFails = against !== null && clearance > 0;
  const plain: Criterion = { tolerance, clearance, minVolume: 0, touchingFails };
  const reaches = assembly.traits.map((part, i) =>
    rulebook ? rulebook.reachOf(i) : reachOf(plain, part),
  );
  const near = findCandidates(assembly.boxes, reaches, isWanted);
  const tests = rulebook
    ? yield* rulebook.assign(near)
    : { candidates: near, criteria: [[plain]], criteriaOf: allocate(Uint32Array, near.length / 2) };

  const byCheck = new Map(rulebook?.criteria.map((criterion) => [criterion.check, criterion]));
  return {
    assembly,
    ...tests,
    tolerance,
    rulebook,
    isOmitted: request.isOmitted,
    unmatchedPatterns: yield* findUnmatched(ignore, names),
    isFault: (pair) => isFault({ pair, criterion: byCheck.get(pair.check) ?? plain }),
    clearanceOf(a, b) {
      const criteria = isWanted(a, b) ? (rulebook?.criteriaOf(a, b) ?? [plain]) : [];
      return criteria.length > 0 ? Math.max(...criteria.map((each) => each.clearance)) : null;
    },
  };
}

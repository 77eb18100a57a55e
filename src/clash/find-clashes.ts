import { pacer, runInSlices, type Work } from '../math/pacing.js';
import type { Assembly } from './assembly.js';
import { type Baseline, readBaseline } from './baseline.js';
import { triangleCountOf } from './source.js';
import { joinFindings, type Outcome } from './findings.js';
import { type Plan, planTests, readRequest } from './plan.js';
import type { ClashJobs } from './pooled/jobs.js';
import { testOnPool } from './pooled/test-on-pool.js';
import { Stage } from './progress.js';
import { settle } from './refinement.js';
import { review } from './review.js';
import type { TestSet } from './test-set.js';
import { nominalTolerance, orZero } from './tolerance.js';
import type { ClashOptions, ClashPart, ClashReport, TestedPair } from './types.js';

const TASK = 'The clash check';

/**
 * Finds the parts that clash, touch or lack clearance. The work is done in short slices, between
 * which other tasks run, so leave the parts as they are until the promise settles.
 */
export async function findClashes(
  parts: readonly ClashPart[],
  options?: ClashOptions,
): Promise<ClashReport> {
  const request = readRequest(parts, options);
  const { signal, onProgress, pool } = request;
  const baseline = options?.baseline === undefined ? null : readBaseline(options.baseline);
  const plan = await runInSlices(planTests(request), { signal }, TASK);
  const test = async (set: TestSet, listener?: ClashOptions['onProgress']): Promise<Outcome> => {
    if (pool) {
      return pool.runBatch<ClashJobs, Outcome>(signal, (batch) => testOnPool(batch, set, listener));
    }
    // A page that has a pool never loads the tests, which its workers have.
    const { testOnThisThread } = await import('./test-here.js');
    return runInSlices(testOnThisThread(set, listener), { signal }, TASK);
  };

  let outcome = await test(plan, onProgress);
  const undecided = outcome.undecided.sort(byParts);
  if (undecided.length > 0) {
    const refining = new Stage('refining', undecided.length, onProgress);
    const settled = await settle(plan, undecided, test, pacer(signal, TASK), refining);
    outcome = { ...outcome, ...joinFindings([outcome, settled]) };
  }
  return runInSlices(writeReport(plan, outcome, baseline), { signal }, TASK);
}

function* writeReport(plan: Plan, outcome: Outcome, baseline: Baseline | null): Work<ClashReport> {
  const { assembly, tolerance, rulebook, unmatchedPatterns } = plan;
  const { parts, sources, sourceOf } = assembly;
  const pairs = outcome.pairs.sort(worstFirst);
  const untested = outcome.untested.sort(byParts);
  return {
    tolerance: tolerance ?? greatestTolerance(assembly, pairs),
    parts: parts.map((named, part) => ({
      ...named,
      triangles: triangleCountOf(sources[sourceOf[part]]),
      solid: outcome.solids[sourceOf[part]],
    })),
    ...(yield* review({ ...plan, parts, pairs, untested }, baseline)),
    untested,
    coarse: [...new Set(outcome.coarse)].sort((p, q) => p - q),
    unmatchedPatterns,
    ...(rulebook && { rules: rulebook.summary(outcome.belowVolume) }),
  };
}

/** With no pair to show, it is the most that any part would have been allowed. */
function greatestTolerance({ traits }: Assembly, pairs: TestedPair[]): number {
  const tolerances =
    pairs.length > 0
      ? pairs.map(({ tolerance }) => tolerance)
      : traits.map((part) => orZero(nominalTolerance(part)));
  return tolerances.reduce((most, tolerance) => Math.max(most, tolerance), 0);
}

function byParts(p: { a: number; b: number }, q: { a: number; b: number }): number {
  return p.a - q.a || p.b - q.b;
}

function worstFirst(p: TestedPair, q: TestedPair): number {
  return rankOf(p) - rankOf(q) || q.depth - p.depth || p.distance - q.distance || byParts(p, q);
}

function rankOf({ relation }: TestedPair): number {
  if (relation === 'apart') return 2;
  return relation === 'touching' ? 1 : 0;
}

import { runInSlices, type Work } from '../math/pacing.js';
import { triangleCountOf } from './assembly.js';
import { type Outcome, PairTester } from './pair-tester.js';
import { countUses, type Plan, planTests, readRequest } from './plan.js';
import type { ClashJobs } from './pooled/jobs.js';
import { testOnPool } from './pooled/test-on-pool.js';
import { Stage } from './progress.js';
import type { ClashOptions, ClashPair, ClashPart, ClashReport } from './types.js';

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
  const plan = await runInSlices(planTests(request), { signal }, TASK);
  const outcome = pool
    ? await pool.runBatch<ClashJobs, Outcome>(signal, (batch) =>
        testOnPool(batch, plan, onProgress),
      )
    : await runInSlices(testOnThisThread(plan, onProgress), { signal }, TASK);
  return writeReport(plan, outcome);
}

function* testOnThisThread(plan: Plan, onProgress: ClashOptions['onProgress']): Work<Outcome> {
  const { assembly, thresholds, candidates } = plan;
  const { sources, sourceOf } = assembly;
  // Each shape is freed after its last pair, so few trees are held at a time.
  const usesLeft = countUses(plan);

  const outcome: Outcome = { solids: [], pairs: [], untested: [] };
  const tester = new PairTester(sources, assembly, thresholds);
  try {
    const preparing = new Stage('preparing', sources.length, onProgress);
    for (let source = 0; source < sources.length; source++) {
      outcome.solids.push(tester.prepare(source));
      if (usesLeft[source] === 0) tester.release(source);
      preparing.advance();
      yield;
    }
    const testing = new Stage('testing', candidates.length / 2, onProgress);
    for (let i = 0; i < candidates.length; i += 2) {
      tester.test(candidates[i], candidates[i + 1], outcome);
      for (const part of candidates.subarray(i, i + 2)) {
        if (--usesLeft[sourceOf[part]] === 0) tester.release(sourceOf[part]);
      }
      testing.advance();
      yield;
    }
    return outcome;
  } finally {
    tester.dispose();
  }
}

function writeReport(
  { assembly, thresholds, unmatchedPatterns }: Plan,
  outcome: Outcome,
): ClashReport {
  const { names, sources, sourceOf } = assembly;
  return {
    tolerance: thresholds.tolerance,
    parts: names.map((name, part) => ({
      name,
      triangles: triangleCountOf(sources[sourceOf[part]]),
      solid: outcome.solids[sourceOf[part]],
    })),
    pairs: outcome.pairs.sort(worstFirst),
    untested: outcome.untested.sort(byParts),
    unmatchedPatterns,
  };
}

function byParts(p: { a: number; b: number }, q: { a: number; b: number }): number {
  return p.a - q.a || p.b - q.b;
}

function worstFirst(p: ClashPair, q: ClashPair): number {
  return rankOf(p) - rankOf(q) || q.depth - p.depth || p.distance - q.distance || byParts(p, q);
}

function rankOf({ relation }: ClashPair): number {
  if (relation === 'apart') return 2;
  return relation === 'touching' ? 1 : 0;
}

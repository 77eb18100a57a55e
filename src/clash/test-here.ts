// The preparing and testing of a clash check, on the caller's thread.
import type { Work } from '../math/pacing.js';
import { emptyFindings, type Outcome } from './findings.js';
import { PairTester } from './pair-tester.js';
import { countUses, type TestSet } from './test-set.js';
import { Stage } from './progress.js';
import type { ClashOptions } from './types.js';

export function* testOnThisThread(
  plan: TestSet,
  onProgress: ClashOptions['onProgress'],
): Work<Outcome> {
  const { assembly, candidates, criteria, criteriaOf } = plan;
  const { sources, sourceOf } = assembly;
  // Each shape is freed after its last pair, so few trees are held at a time.
  const usesLeft = countUses(plan);

  const outcome: Outcome = { solids: [], ...emptyFindings() };
  const tester = new PairTester(sources, assembly);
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
      tester.test(candidates[i], candidates[i + 1], criteria[criteriaOf[i / 2]], outcome);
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

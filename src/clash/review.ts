// From the pairs that were tested to what a reviewer reads: keys, groups and statuses.
import type { Work } from '../math/pacing.js';
import type { Baseline } from './baseline.js';
import { compare } from './baseline-compare.js';
import { groupFaults } from './groups.js';
import { keyPairs, labelParts } from './keys.js';
import type { Run } from './run.js';
import type { ClashPair, ClashReport } from './types.js';

export type Review = Pick<
  ClashReport,
  'metersPerUnit' | 'pairs' | 'groups' | 'resolved' | 'unchecked'
>;

/** The pairs keep their order. `baseline` is from `readBaseline`, called before the run. */
export function* review(run: Run, baseline: Baseline | null): Work<Review> {
  const units = new Set(run.assembly.traits.map(({ metersPerUnit }) => metersPerUnit));
  units.delete(null);
  const metersPerUnit = units.size === 1 ? [...units][0] : null;

  const labels = labelParts(run);
  yield;
  const ownKeys = yield* keyPairs(run, labels);
  const comparison = baseline && (yield* compare(run, ownKeys, baseline, metersPerUnit));
  const pairs = run.pairs.map((pair, i): ClashPair => {
    const earlier = comparison?.earlier[i];
    const listed: ClashPair = { ...pair, key: (comparison?.keys ?? ownKeys)[i], group: null };
    const status = comparison?.statuses[i];
    if (status) listed.status = status;
    if (earlier?.note) listed.note = earlier.note;
    return listed;
  });
  yield;

  const groups = yield* groupFaults(run, pairs, labels, comparison?.earlier ?? []);
  for (const { key, pairs: members } of groups) for (const i of members) pairs[i].group = key;
  const groupKeys = new Set(groups.map(({ key }) => key));
  for (const [i, pair] of pairs.entries()) {
    const former = comparison?.earlier[i]?.group;
    if (former && pair.group && !groupKeys.has(former)) pair.formerGroup = former;
  }
  const { resolved = [], unchecked = [] } = comparison ?? {};
  return { metersPerUnit, pairs, groups, resolved, unchecked };
}

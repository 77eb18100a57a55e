// Which pairs of this run are the baseline's pairs. Names decide where they can, and places elsewhere.
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import type { Classification } from '../query/classify.js';
import type { BaselinePair } from './baseline.js';
import type { Namesakes, PartMatch } from './baseline-parts.js';
import { type Box, boxAt, BoxTree, gapBetween, grow, regionOf } from './boxes.js';
import type { Run } from './run.js';

/**
 * A clash's point lies at least its depth inside both parts, so a part that merely abuts one of them
 * is that far away. What comes within this share of the depth is taken for the same part, moved.
 */
const DEPTH_SHARE = 0.9;

/** What a pair of this run must reach, to be where the baseline's pair was. */
export const siteOf = ({ point, depth, distance }: Classification): Box =>
  grow(boxAt(point), DEPTH_SHARE * depth + distance / 2);

/** 0 for too little clearance, 1 for touching and 2 for a clash. */
export function severityOf({ relation }: Classification): number {
  if (relation === 'apart') return 0;
  return relation === 'touching' ? 1 : 2;
}

/** For each pair of this run, the baseline's. None is given twice. */
export function* matchPairs(
  run: Run,
  ownKeys: readonly string[],
  oldPairs: readonly BaselinePair[],
  { before, now }: PartMatch,
): Work<(BaselinePair | undefined)[]> {
  const nameOf = (a?: Namesakes, b?: Namesakes): string =>
    a && b ? `${Math.min(a.index, b.index)} ${Math.max(a.index, b.index)}` : '';
  const were = new Map<string, BaselinePair[]>();
  const are = new Map<string, number[]>();
  for (const pair of oldPairs) addToGroup(were, nameOf(before[pair.a], before[pair.b]), pair);
  for (const [i, { a, b }] of run.pairs.entries()) addToGroup(are, nameOf(now[a], now[b]), i);
  were.delete('');

  const earlier: (BaselinePair | undefined)[] = run.pairs.map(() => undefined);
  for (const [name, old] of were) {
    const candidates = are.get(name);
    if (!candidates) continue;
    const [first] = old;
    if (before[first.a]?.isCertain && before[first.b]?.isCertain) earlier[candidates[0]] = first;
    else yield* matchByPlace(run, ownKeys, old, candidates, earlier);
    yield;
  }
  return earlier;
}

/** Compared in order, and the least is the best. */
type Misfit = readonly number[];

const byMisfit = (p: { misfit: Misfit }, q: { misfit: Misfit }): number =>
  p.misfit.reduce((order, value, i) => order || value - q.misfit[i], 0);

/** Among pairs whose parts have the same names. The best fits are settled first. */
function* matchByPlace(
  { assembly, pairs }: Run,
  ownKeys: readonly string[],
  oldPairs: readonly BaselinePair[],
  candidates: readonly number[],
  earlier: (BaselinePair | undefined)[],
): Work<void> {
  const reachOf = (i: number): Box => grow(regionOf(assembly, pairs[i]), pairs[i].tolerance);

  // A pair that has not moved has its key, which spares it the search.
  const byKey = new Map<string | undefined, number>(candidates.map((i) => [ownKeys[i], i]));
  const moved: BaselinePair[] = [];
  for (const old of oldPairs) {
    const i = byKey.get(old.key);
    if (i !== undefined && gapBetween(reachOf(i), siteOf(old)) === 0) earlier[i] = old;
    else moved.push(old);
    yield;
  }
  if (moved.length === 0) return;

  const open = candidates.filter((i) => !earlier[i]);
  const reaches = open.map(reachOf);
  const tree = new BoxTree(reaches);
  const bestFit = (old: BaselinePair): { old: BaselinePair; i: number; misfit: Misfit } | null => {
    const at = boxAt(old.point);
    let best = null;
    for (const found of tree.meeting(siteOf(old))) {
      const i = open[found];
      if (earlier[i]) continue;
      const misfit = [
        gapBetween(reaches[found], at),
        Math.abs(severityOf(pairs[i]) - severityOf(old)),
        gapBetween(boxAt(pairs[i].point), at) + Math.abs(pairs[i].depth - old.depth),
        i,
      ];
      const fit = { old, i, misfit };
      if (!best || byMisfit(fit, best) < 0) best = fit;
    }
    return best;
  };

  const fits = [];
  for (const old of moved) {
    const fit = bestFit(old);
    if (fit) fits.push(fit);
    yield;
  }
  for (const first of fits.sort(byMisfit)) {
    const fit = earlier[first.i] ? bestFit(first.old) : first;
    if (fit) earlier[fit.i] = fit.old;
    yield;
  }
}

// Which pairs of this run are the baseline's pairs. Names decide where they can, and places elsewhere.
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import { distance } from '../math/vec3.js';
import type { Classification } from '../query/classify.js';
import type { BaselinePair } from './baseline.js';
import type { Namesakes, PartMatch } from './baseline-parts.js';
import {
  AXES,
  type Box,
  boxAt,
  boxBetween,
  BoxTree,
  centreOf,
  diagonalOf,
  gapBetween,
  grow,
  HEAP,
  regionOf,
} from './boxes.js';
import type { Run } from './run.js';

/** A point lies on a surface, which another tessellation may move by this share of the depth. */
const DEPTH_SHARE = 0.1;

/** An overlap that is this many times as large as another is not the same one. */
const MOST_GROWTH = 2;

/** What a pair of this run must meet, to be where the baseline's pair was. */
export const siteOf = ({ box, point, depth, distance }: BaselinePair): Box =>
  box ? boxBetween(box) : grow(boxAt(point), DEPTH_SHARE * depth + distance / 2);

/** Overlaps that merely abut, as those of two blocks with one slab do, are not in one place. */
function coincide(p: Box, q: Box): boolean {
  const [from, to] = [centreOf(p), centreOf(q)];
  const isNear = (i: number): boolean =>
    2 * Math.abs(from[i] - to[i]) <= Math.max(p[i + 3] - p[i], q[i + 3] - q[i]);
  const [first, second] = [diagonalOf(p), diagonalOf(q)];
  return AXES.every(isNear) && first <= MOST_GROWTH * second && second <= MOST_GROWTH * first;
}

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

const figuresOf = ({ point: { x, y, z }, depth }: Classification): string =>
  [x, y, z, depth].map((value) => value.toPrecision(6)).join();

/** Among pairs whose parts have the same names. */
function* matchByPlace(
  { assembly, pairs }: Run,
  ownKeys: readonly string[],
  oldPairs: readonly BaselinePair[],
  candidates: readonly number[],
  earlier: (BaselinePair | undefined)[],
): Work<void> {
  const reachOf = (i: number): Box => grow(regionOf(assembly, pairs[i]), pairs[i].tolerance);
  const isAt = (old: BaselinePair, i: number, reach: Box): boolean =>
    old.box && pairs[i].box
      ? coincide(grow(siteOf(old), pairs[i].tolerance), reach)
      : gapBetween(siteOf({ ...old, box: undefined }), reach) === 0;

  // A pair that has not moved has its key, which spares it the search.
  const byKey = new Map<string | undefined, number>(candidates.map((i) => [ownKeys[i], i]));
  const moved: BaselinePair[] = [];
  for (const old of oldPairs) {
    const i = byKey.get(old.key);
    if (i !== undefined && isAt(old, i, reachOf(i))) earlier[i] = old;
    else moved.push(old);
    yield;
  }
  if (moved.length === 0) return;

  const open = candidates.filter((i) => !earlier[i]);
  const reaches = open.map(reachOf);
  const tree = new BoxTree(reaches);
  const fitsOf = (old: BaselinePair, near = tree.meeting(siteOf(old))): Fit[] =>
    near
      .filter((found) => isAt(old, open[found], reaches[found]))
      .map((found) => {
        const i = open[found];
        const { point, depth } = pairs[i];
        const shift = old.box
          ? siteOf(old).reduce((sum, bound, k) => sum + Math.abs(bound - reaches[found][k]), 0)
          : distance(point, old.point) + Math.abs(depth - old.depth);
        return { i, misfit: [Math.abs(severityOf(pairs[i]) - severityOf(old)), shift, i] };
      })
      .sort(byMisfit);

  const queue = [];
  const heaped = new Map<string, BaselinePair[]>();
  for (const old of moved) {
    const near = tree.meeting(siteOf(old));
    const best = near.length < HEAP && fitsOf(old, near).at(0);
    if (best) queue.push({ old, misfit: best.misfit });
    else if (near.length === HEAP) addToGroup(heaped, figuresOf(old), old);
    yield;
  }
  // In a heap, a place singles out nothing, so the figures must be the same.
  if (heaped.size > 0) for (const i of open) earlier[i] = heaped.get(figuresOf(pairs[i]))?.pop();
  const deadEnds = new Set<number>();
  for (const { old } of queue.sort(byMisfit)) {
    augment(old, fitsOf, earlier, deadEnds);
    yield;
  }
}

interface Fit {
  /** A pair of this run. */
  i: number;
  misfit: Misfit;
}

/**
 * One step of bipartite matching, by the shortest augmenting path: a pair takes its best free fit, or
 * else has others move over. A point on the joint of two blocks fits both, so greed would strand some.
 */
function augment(
  start: BaselinePair,
  fitsOf: (old: BaselinePair) => Fit[],
  earlier: (BaselinePair | undefined)[],
  deadEnds: Set<number>,
): void {
  interface Step {
    old: BaselinePair;
    /** The pair that it would give up, and to whom. */
    from?: { i: number; step: Step };
  }
  const steps: Step[] = [{ old: start }];
  const seen = new Set<number>();
  for (const step of steps) {
    for (const { i } of fitsOf(step.old)) {
      if (seen.has(i) || deadEnds.has(i)) continue;
      seen.add(i);
      const holder = earlier[i];
      if (!holder) {
        for (let move: Step['from'] = { i, step }; move; move = move.step.from) {
          earlier[move.i] = move.step.old;
        }
        return;
      }
      // To make room is no reason to turn a clash into a touch, or a touch into a clash.
      if (severityOf(holder) === severityOf(start)) steps.push({ old: holder, from: { i, step } });
    }
  }
  for (const { from } of steps) if (from) deadEnds.add(from.i);
}

// Finds straight rows among joints of one kind.
import { findRoot, joinSets, separateSets } from '../geometry/disjoint-sets.js';
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import { cross, length, subtract, times } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { boxAt, BoxTree, grow } from './boxes.js';

/** Two of a kind may be chance. */
export const LEAST_REPEATS = 3;

/** A row goes on over a gap of up to this many times its spacing, as at a door. */
const WIDEST_GAP = 3.5;

/** Directions within this sine, and spacings within this share, are the same. */
const SLACK = 0.02;

/** The search for a neighbour starts at the reach halved this often. */
const HALVINGS = 10;

export interface Joint {
  at: Vec3;
  /** How far away its neighbour may be. */
  reach: number;
}

/** Settles a tie between the directions of a square grid, alike at each of its joints. */
const preferenceFor = ({ x, y, z }: Vec3): number => Math.abs(x + 0.31 * y + 0.071 * z);

const areParallel = (p: Vec3, q: Vec3): boolean =>
  length(cross(p, q)) <= SLACK * length(p) * length(q);

/** The sets of items that `linksOf` joins, directly or through others. */
export function* linkedSets<T>(
  items: readonly T[],
  linksOf: (index: number) => Iterable<number>,
): Work<T[][]> {
  const parents = separateSets(items.length);
  for (const i of items.keys()) {
    for (const j of linksOf(i)) joinSets(parents, i, j);
    yield;
  }
  const sets = new Map<number, T[]>();
  for (const [i, item] of items.entries()) addToGroup(sets, findRoot(parents, i), item);
  return [...sets.values()];
}

/**
 * Each joint runs towards its nearest neighbour, and is linked only to those that lie and run that
 * way. So a grid falls into lines, and no row turns a corner. Every joint is in one of the sets.
 */
export function* findRows<T extends Joint>(joints: readonly T[]): Work<T[][]> {
  if (joints.length < LEAST_REPEATS) return joints.map((joint) => [joint]);
  const tree = new BoxTree(joints.map(({ at }) => boxAt(at)));
  const offset = (i: number, j: number): Vec3 => subtract(joints[j].at, joints[i].at);
  const within = (i: number, radius: number): number[] =>
    tree.meeting(grow(boxAt(joints[i].at), radius)).filter((j) => length(offset(i, j)) <= radius);

  const stepFrom = (i: number): Vec3 | null => {
    const { reach } = joints[i];
    const finest = reach / 2 ** HALVINGS;
    for (let halvings = HALVINGS - 1; halvings >= 0; halvings--) {
      const radius = reach / 2 ** halvings;
      const steps = within(i, (1 + SLACK) * radius)
        .map((j) => offset(i, j))
        .filter((step) => length(step) > finest);
      const nearest = steps.reduce((least, step) => Math.min(least, length(step)), Infinity);
      if (nearest > radius) continue;
      const merit = (step: Vec3): number => preferenceFor(times(step, 1 / length(step)));
      return steps
        .filter((step) => length(step) <= (1 + SLACK) * nearest)
        .reduce((best, step) => (merit(step) > merit(best) ? step : best));
    }
    return null;
  };
  const steps: (Vec3 | null)[] = [];
  for (const i of joints.keys()) {
    steps.push(stepFrom(i));
    yield;
  }

  const lines = yield* linkedSets(joints, (i) => {
    const step = steps[i];
    if (!step) return [];
    return within(i, Math.min(WIDEST_GAP * length(step), joints[i].reach)).filter((j) => {
      const other = steps[j];
      return other && areParallel(step, other) && areParallel(step, offset(i, j));
    });
  });
  return lines.flatMap((line) =>
    line.length >= LEAST_REPEATS ? [line] : line.map((joint) => [joint]),
  );
}

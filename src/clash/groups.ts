// Gathers the faults that one change would mend, in three steps. None can chain through a model:
// a bundle has one part in common, a cluster one obstacle, and a row one straight line.
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import { vectorAt } from '../math/vec3.js';
import type { BaselinePair } from './baseline.js';
import { type Box, BoxTree, centreOf, diagonalOf, grow } from './boxes.js';
import { describeFaults, type Fault, type Faults } from './groups-faults.js';
import { findRows, LEAST_REPEATS, linkedSets } from './groups-rows.js';
import { elementOf } from './keys-identity.js';
import { type Shares, titleOf } from './groups-title.js';
import { byText, hashOf, KeySpace, type Label, unitOf } from './keys.js';
import type { Run } from './run.js';
import type { ClashGroup, ClashPair, NamedPart } from './types.js';

/** Faults lie side by side if their gap is at most this share of the smaller one's diagonal. */
const NEIGHBOUR_SHARE = 1 / 2;

/** Parts of different kinds are neighbours only if neither's fault is this many times as long. */
const UNLIKE_RATIO = 4;

/** The joints of a row are at most this many times the size of their parts apart. */
const ROW_REACH = 3;

/** The faults of one mover, such as a pipe through five layers. */
interface Bundle {
  faults: Fault[];
  /** The one with the stoutest obstacle. */
  main: Fault;
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return [...groups.values()];
}

const jointsOf = (faults: readonly Fault[]): string =>
  faults
    .map(({ joint }) => joint)
    .sort()
    .join();

function bundlesOf({ faults, slimmestFirst }: Faults): Bundle[] {
  return groupBy(faults, ({ mover }) => mover).map((own) => ({
    faults: own,
    main: own.reduce((p, q) => (slimmestFirst(p.obstacle, q.obstacle) > 0 ? p : q)),
  }));
}

/** Of the bundles in one obstacle, those that lie side by side, repeat one joint or are of one element. */
function* clustersOf({ parts }: Run, bundles: readonly Bundle[]): Work<Fault[][]> {
  if (bundles.length === 1) return [bundles[0].faults];
  const regions = bundles.map(({ main }) => main.region);
  const sizes = regions.map(diagonalOf);
  const tree = new BoxTree(regions);
  // Each link is found from its smaller end.
  const neighboursOf = (i: number): number[] =>
    tree.meeting(grow(regions[i], NEIGHBOUR_SHARE * sizes[i])).filter((j) => {
      const isAkin = bundles[i].main.kind === bundles[j].main.kind;
      return sizes[j] >= sizes[i] && (isAkin || sizes[j] <= UNLIKE_RATIO * sizes[i]);
    });
  const firstAlike = [...bundles.keys()];
  for (const alike of groupBy([...bundles.keys()], (i) => jointsOf(bundles[i].faults))) {
    if (alike.length >= LEAST_REPEATS) for (const i of alike) firstAlike[i] = alike[0];
  }
  const elements = bundles.map(({ main: { mover, obstacle } }, i) => {
    const element = elementOf(parts[mover]);
    return element && element !== elementOf(parts[obstacle]) ? element : i;
  });
  const lastOf = new Map(elements.map((element, i) => [element, i]));
  const sets = yield* linkedSets(bundles, (i) => [
    firstAlike[i],
    lastOf.get(elements[i]) ?? i,
    ...neighboursOf(i),
  ]);
  return sets.map((set) => set.flatMap(({ faults }) => faults));
}

/** Of clusters that are alike, those that stand in a line. */
function* rowsOf({ assembly }: Run, clusters: readonly Fault[][]): Work<Fault[][]> {
  const joints = clusters.map((faults) => {
    const bounds = faults
      .map(({ region }) => region)
      .reduce((p, q): Box => p.map((bound, i) => (i < 3 ? Math.min : Math.max)(bound, q[i])));
    const size = faults
      .flatMap(({ mover, obstacle }) => [
        assembly.traits[mover].size,
        assembly.traits[obstacle].size,
      ])
      .reduce((most, own) => (own < Infinity ? Math.max(most, own) : most), 0);
    return { faults, at: vectorAt(centreOf(bounds), 0), reach: ROW_REACH * size };
  });
  return (yield* findRows(joints)).map((row) => row.flatMap(({ faults }) => faults));
}

/** Each group of the baseline leaves its key to the group that has most of its pairs. */
function inheritedKeys(
  groups: readonly ClashGroup[],
  earlier: readonly (BaselinePair | undefined)[],
): Map<ClashGroup, string> {
  const claims = groups.flatMap((group) => {
    const keys = group.pairs.flatMap((i) => earlier[i]?.group ?? []);
    return groupBy(keys, (key) => key).map((same) => ({ group, key: same[0], count: same.length }));
  });
  claims.sort(
    (p, q) => q.count - p.count || byText(p.key, q.key) || byText(p.group.key, q.group.key),
  );
  const heirs = new Map<ClashGroup, string>();
  const taken = new Set<string>();
  for (const { group, key } of claims) {
    if (heirs.has(group) || taken.has(key)) continue;
    heirs.set(group, key);
    taken.add(key);
  }
  return heirs;
}

/** `earlier` has the baseline's pair for each pair that has one. */
export function* groupFaults(
  run: Run,
  pairs: readonly ClashPair[],
  labels: readonly Label[],
  earlier: readonly (BaselinePair | undefined)[],
): Work<ClashGroup[]> {
  const bundles = bundlesOf(yield* describeFaults(run, labels));
  const clusters: Fault[][][] = [];
  for (const inOne of groupBy(
    bundles,
    ({ main }) => elementOf(run.parts[main.obstacle]) ?? main.obstacle,
  )) {
    clusters.push(yield* clustersOf(run, inOne));
  }
  const rows: Fault[][][] = [];
  for (const alike of groupBy(clusters.flat(), jointsOf)) rows.push(yield* rowsOf(run, alike));

  const volumeOf = (i: number): number => pairs[i].volume ?? 0;
  const worstFirst = (i: number, j: number): number =>
    volumeOf(j) - volumeOf(i) ||
    pairs[j].depth - pairs[i].depth ||
    pairs[i].distance - pairs[j].distance ||
    byText(pairs[i].key, pairs[j].key);
  const groups: ClashGroup[] = [];
  for (const faults of rows.flat()) {
    const partsAs = (role: 'mover' | 'obstacle'): Shares => {
      const shares = new Map<NamedPart, number>();
      for (const fault of faults) {
        const part = run.parts[fault[role]];
        const volume = volumeOf(fault.pair) * unitOf(run, fault.mover) ** 3;
        shares.set(part, (shares.get(part) ?? 0) + volume);
      }
      return shares;
    };
    const members = faults.map(({ pair }) => pair).sort(worstFirst);
    // A mover is in one group only, and names it whatever else it comes to hit.
    const [anchor] = faults.map(({ mover }) => labels[mover].hash).sort();
    groups.push({
      key: hashOf('group', anchor),
      title: titleOf(partsAs('mover'), partsAs('obstacle')),
      pairs: members,
      volume: members.reduce((sum, i) => sum + volumeOf(i), 0),
    });
    yield;
  }
  groups.sort((p, q) => q.volume - p.volume || worstFirst(p.pairs[0], q.pairs[0]));

  const heirs = inheritedKeys(groups, earlier);
  const space = new KeySpace(heirs.values());
  return groups.map((group) => ({ ...group, key: heirs.get(group) ?? space.claim(group.key) }));
}

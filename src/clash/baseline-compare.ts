// What has become of the baseline's faults, and which of this run's are new.
import type { Work } from '../math/pacing.js';
import { times } from '../math/vec3.js';
import type { Baseline, BaselinePair } from './baseline.js';
import { Coverage } from './baseline-coverage.js';
import { matchPairs, severityOf } from './baseline-pairs.js';
import { matchParts } from './baseline-parts.js';
import { hashOf, KeySpace } from './keys.js';
import { lastingName } from './keys-identity.js';
import type { Run } from './run.js';
import type { ClashStatus, NamedPart, ResolvedClash, TestedPair, UncheckedClash } from './types.js';

export interface Comparison {
  /** For each pair of this run, the baseline's. */
  earlier: (BaselinePair | undefined)[];
  /** For each pair of this run that is a fault. */
  statuses: (ClashStatus | undefined)[];
  /** For each pair of this run: the baseline's key, or else one that the baseline does not use. */
  keys: string[];
  resolved: ResolvedClash[];
  unchecked: UncheckedClash[];
}

export function* compare(
  run: Run,
  ownKeys: readonly string[],
  baseline: Baseline,
  metersPerUnit: number | null,
): Work<Comparison> {
  const scale = metersPerUnit && baseline.metersPerUnit && baseline.metersPerUnit / metersPerUnit;
  const oldPairs = baseline.pairs.map((pair) => scaled(pair, scale ?? 1));
  const match = matchParts(baseline.parts, run.parts);
  yield;
  const earlier = yield* matchPairs(run, ownKeys, oldPairs, match);
  const statuses = run.pairs.map((pair, i) =>
    run.isFault(pair) ? statusOf(pair, earlier[i]) : undefined,
  );
  const space = new KeySpace(oldPairs.flatMap(({ key }) => key ?? []));
  const keys = ownKeys.map((key, i) => earlier[i]?.key ?? space.claim(key));

  const successors = new Map(earlier.map((old, i) => [old, i]));
  const coverage = new Coverage(run, baseline, match);
  const comparison: Comparison = { earlier, statuses, keys, resolved: [], unchecked: [] };
  for (const old of oldPairs) {
    const successor = successors.get(old);
    if (!old.isFault || (successor !== undefined && statuses[successor])) continue;
    const { relation, depth, distance, point, volume, box, group, note } = old;
    const [a, b] = [old.a, old.b].map((part) => baseline.parts[part].identity);
    const key = old.key ?? (successor === undefined ? space.claim(keyOf(a, b)) : keys[successor]);
    const clash: ResolvedClash = { key, a, b, relation, depth, distance, point, volume };
    if (box) clash.box = box;
    if (group) clash.group = group;
    if (note) clash.note = note;
    // A pair that is still listed was checked, and passes.
    const missed = successor === undefined && coverage.missed(old);
    if (!missed) comparison.resolved.push(clash);
    else {
      const status = old.isAccepted ? 'accepted' : 'active';
      comparison.unchecked.push({ ...clash, ...missed, status });
    }
    yield;
  }
  return comparison;
}

/** As the pair would have had, if neither part has a namesake. */
const keyOf = (...parts: NamedPart[]): string =>
  hashOf(...parts.map((part) => hashOf(lastingName(part))).sort());

function scaled(pair: BaselinePair, scale: number): BaselinePair {
  if (scale === 1) return pair;
  const { depth, distance, point, volume, box } = pair;
  return {
    ...pair,
    depth: scale * depth,
    distance: scale * distance,
    point: times(point, scale),
    volume: volume && scale ** 3 * volume,
    box: box && { min: times(box.min, scale), max: times(box.max, scale) },
  };
}

/** To accept a narrow gap is not to accept the clash that it becomes. */
function statusOf(pair: TestedPair, old: BaselinePair | undefined): ClashStatus {
  if (!old?.isFault || severityOf(pair) > severityOf(old)) return 'new';
  return old.isAccepted ? 'accepted' : 'active';
}

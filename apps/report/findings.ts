import type { ClashStatus } from '../../src/clash/types.js';
import type {
  ClashJson,
  NamedPartJson,
  PairJson,
  PointJson,
  ResolvedJson,
} from '../../src/cli/clash-json-format.js';
import type { Overview } from '../../src/cli/html-format.js';
import { printable } from '../../src/cli/printable.js';
import { asJson, readSections } from './streams.js';

/** The relations as a reader groups them, worst first. Each is also a CSS class and colour. */
export const KINDS = ['overlapping', 'inside', 'duplicate', 'close', 'touching'] as const;
export type Kind = (typeof KINDS)[number];

/** The most urgent first. Each is also a CSS class and colour. */
export const STATUSES = ['new', 'active', 'accepted', 'resolved'] as const;
export type Status = ClashStatus | 'resolved';

const KIND_OF: Record<PairJson['relation'], Kind> = {
  overlapping: 'overlapping',
  'a-inside-b': 'inside',
  'b-inside-a': 'inside',
  duplicate: 'duplicate',
  apart: 'close',
  touching: 'touching',
};

export interface Part extends NamedPartJson {
  /** What the page calls it. No other part of the model has it. */
  label: string;
  /** Both are absent for the part of a resolved clash, which the model may no longer have. */
  triangles?: number;
  solid?: boolean;
}

/** What a reader may change. */
export interface Marks {
  /** Null for parts that touch, and may. */
  status: Status | null;
  note: string;
}

export interface Pair extends Marks {
  key: string;
  /** Its place among all pairs, greatest volume first. */
  rank: number;
  /** Indices of parts. Of two parts that nest, `a` is the inner one. */
  a: number;
  b: number;
  kind: Kind;
  depth: number;
  distance: number;
  volume: number | null;
  point: PointJson;
  /** 0 for a resolved clash. */
  tolerance: number;
  check?: string;
  group: Group | null;
  /** As the run gave them. */
  given: Marks;
}

export interface Group {
  key: string;
  title: string;
  /** Those that the filters let through. */
  listed: Pair[];
}

/** A row of the list. */
export type Entry = Pair | Group;

export interface Findings extends Overview {
  json: ClashJson;
  /** Those of the model, and then two for each resolved clash. */
  parts: Part[];
  /** By rank, resolved clashes included. */
  pairs: Pair[];
  pairsByKey: Map<string, Pair>;
  groupsByKey: Map<string, Group>;
}

export const isGroup = (entry: Entry): entry is Group => 'listed' in entry;

export const pairsOf = (entry: Entry): Pair[] => (isGroup(entry) ? entry.listed : [entry]);

/** Whether it fails this run, or would had it not been accepted. */
export const isFault = ({ group }: Pair): boolean => group !== null;

export const totalVolume = (pairs: Pair[]): number =>
  pairs.reduce((sum, { volume }) => sum + (volume ?? 0), 0);

function readPair(
  json:
    PairJson | (Omit<ResolvedJson, 'a' | 'b'> & Pick<PairJson, 'a' | 'b' | 'tolerance' | 'check'>),
  status: Status | null,
  group: Group | null,
): Pair {
  const { key, relation, depth, distance, volume, point, tolerance, check, note = '' } = json;
  const [a, b] = relation === 'b-inside-a' ? [json.b, json.a] : [json.a, json.b];
  const kind = KIND_OF[relation];
  const given = { status, note };
  const measures = { depth, distance, volume, point, tolerance };
  return { key, rank: 0, a, b, kind, ...measures, check, group, status, note, given };
}

function rank(pairs: Pair[]): void {
  const tier = (pair: Pair): number => (isFault(pair) ? 0 : pair.status === 'resolved' ? 1 : 2);
  // Pairs that share no volume keep the report's order: deepest first, and then nearest.
  pairs.sort((p, q) => tier(p) - tier(q) || (q.volume ?? 0) - (p.volume ?? 0));
  pairs.forEach((pair, place) => (pair.rank = place));
}

export async function readFindings(): Promise<Findings> {
  const [overview, head, ...batches] = (await readSections('findings')).map(asJson);
  for (const [field, items] of batches as [string, unknown[]][]) {
    (head as Record<string, unknown[]>)[field].push(...items);
  }
  const json = head as ClashJson;
  const { labels } = overview as Overview;

  const parts = json.parts.map((part, i): Part => ({
    ...part,
    label: printable(labels[i] ?? part.name),
  }));
  const groupsByKey = new Map<string, Group>(
    json.groups.map(({ key, title }) => [key, { key, title: printable(title), listed: [] }]),
  );
  const pairs = json.pairs.map((pair) => {
    const group = groupsByKey.get(pair.group ?? '') ?? null;
    return readPair(pair, group && (pair.status ?? 'new'), group);
  });
  for (const clash of json.resolved) {
    const [a, b] = [clash.a, clash.b].map(
      (part) => parts.push({ ...part, label: printable(part.name) }) - 1,
    );
    pairs.push(readPair({ ...clash, a, b, tolerance: 0 }, 'resolved', null));
  }
  rank(pairs);

  const pairsByKey = new Map(pairs.map((pair) => [pair.key, pair]));
  return { ...(overview as Overview), json, parts, pairs, pairsByKey, groupsByKey };
}

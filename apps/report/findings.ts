import { type Overview, PAIR_NUMBERS, type Part, RELATIONS } from '../../src/cli/html-format.js';
import { asJson, asRows, readSections } from './streams.js';

/** The relations as a reader groups them, worst first. Each is also a CSS class and colour. */
export const KINDS = ['overlapping', 'inside', 'duplicate', 'close', 'touching'] as const;
export type Kind = (typeof KINDS)[number];

const KIND_OF: Record<(typeof RELATIONS)[number], Kind> = {
  overlapping: 'overlapping',
  'a-inside-b': 'inside',
  'b-inside-a': 'inside',
  duplicate: 'duplicate',
  apart: 'close',
  touching: 'touching',
};

export interface Pair {
  /** Its place in the report, worst first, from 1. */
  rank: number;
  /** Indices of parts. Of two parts that nest, `a` is the inner one. */
  a: number;
  b: number;
  kind: Kind;
  depth: number;
  distance: number;
  point: [number, number, number];
  tolerance: number;
}

export interface Findings extends Overview {
  parts: Part[];
  pairs: Pair[];
}

export const isClash = ({ kind }: Pair): boolean => kind !== 'touching' && kind !== 'close';

function readPair(numbers: Float64Array, index: number): Pair {
  const [first, second, code, depth, distance, x, y, z, tolerance] = numbers;
  const relation = RELATIONS[code];
  const [a, b] = relation === 'b-inside-a' ? [second, first] : [first, second];
  return {
    rank: index + 1,
    a,
    b,
    kind: KIND_OF[relation],
    depth,
    distance,
    point: [x, y, z],
    tolerance,
  };
}

export async function readFindings(): Promise<Findings> {
  const sections = await readSections('findings');
  const overview = asJson(sections[0]) as Overview;
  const pairsAt = 1 + overview.partCount;
  return {
    ...overview,
    parts: sections.slice(1, pairsAt).map(asJson) as Part[],
    pairs: Array.from(asRows(sections[pairsAt], PAIR_NUMBERS), readPair),
  };
}

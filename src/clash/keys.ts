// A pair's key is a hash of what its two parts are called. Only where that does not single out a
// part does its place count too. Files have no say, since they are moved and renamed.
import { mix } from '../geometry/hash.js';
import { addToGroup } from '../math/grouping.js';
import type { Work } from '../math/pacing.js';
import { AXES, type Box, boxOfPart, centreOf, diagonalOf, regionOf } from './boxes.js';
import { lastingName } from './keys-identity.js';
import type { Run } from './run.js';

/** Puts the steps of a rounding where no drawn dimension lies, so that noise crosses none. */
const OFF_ROUND = 0.3819660112501051;

/** A place is known to about this share of the box's extent along each axis. */
const CELL_SHARE = 1 / 4;

/** A flat box counts as this thick, as a share of its diagonal. */
const LEAST_EXTENT = 1 / 1024;

/** 64 bits in hexadecimal. Users store these, so the method must never change. */
export function hashOf(...words: readonly string[]): string {
  const text = JSON.stringify(words);
  let [high, low] = [1, 2];
  for (let i = 0; i < text.length; i++) {
    high = mix(high, text.charCodeAt(i));
    low = mix(low, high);
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** A whole number that is the same for values that differ only by noise. */
export const stepOf = (value: number): number => Math.floor(value + OFF_ROUND);

/** Code units, so that the locale has no say. */
export const byText = (p: string, q: string): number => Number(p > q) - Number(p < q);

/** Hands out each key once, and numbers those that are asked for again. */
export class KeySpace {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    this.taken = new Set(taken);
  }

  claim(wanted: string): string {
    let key = wanted;
    let number = this.lastNumbers.get(wanted) ?? 1;
    while (this.taken.has(key)) key = `${wanted}-${++number}`;
    if (number > 1) this.lastNumbers.set(wanted, number);
    this.taken.add(key);
    return key;
  }
}

/** 1 for a part that declares no unit. */
export const unitOf = ({ assembly }: Run, part: number): number =>
  assembly.traits[part].metersPerUnit ?? 1;

/** A box's size and position, coarsely enough to outlast rounding and a change of unit. */
function placeOf(box: Box, metersPerUnit: number): string {
  const inMeters = box.map((bound) => bound * metersPerUnit);
  const centre = centreOf(inMeters);
  const least = LEAST_EXTENT * diagonalOf(inMeters);
  return AXES.map((i) => {
    const octave = stepOf(Math.log2(Math.max(inMeters[i + 3] - inMeters[i], least) || 1));
    return `${octave} ${stepOf(centre[i] / (CELL_SHARE * 2 ** octave))}`;
  }).join();
}

export interface Label {
  hash: string;
  /** Whether a part of the same name has the same box, as a copy or a crossed brace has. */
  isShared: boolean;
}

function countOf(texts: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** What each part goes by in keys. */
export function labelParts(run: Run): Label[] {
  const names = run.parts.map(lastingName);
  const namesakes = countOf(names);
  const hashes = names.map((name, part) =>
    name && namesakes.get(name) === 1
      ? hashOf(name)
      : hashOf(name, placeOf(boxOfPart(run.assembly, part), unitOf(run, part))),
  );
  const uses = countOf(hashes);
  return hashes.map((hash) => ({ hash, isShared: uses.get(hash) !== 1 }));
}

/** The key of each pair, where no baseline gives it one. No two are the same. */
export function* keyPairs(run: Run, labels: readonly Label[]): Work<string[]> {
  const { assembly, pairs } = run;
  const claimants = new Map<string, number[]>();
  for (const [i, pair] of pairs.entries()) {
    const [a, b] = [labels[pair.a], labels[pair.b]];
    const words = [a.hash, b.hash].sort();
    if (a.isShared || b.isShared) {
      const unit = assembly.traits[pair.a].metersPerUnit ?? unitOf(run, pair.b);
      words.push(placeOf(regionOf(assembly, pair), unit));
    }
    addToGroup(claimants, hashOf(...words), i);
    yield;
  }

  const byRegion = (i: number, j: number): number => {
    const [p, q] = [regionOf(assembly, pairs[i]), regionOf(assembly, pairs[j])];
    return p.reduce((order, bound, k) => order || bound - q[k], 0);
  };
  const keys = pairs.map(() => '');
  for (const [key, alike] of claimants) {
    for (const [n, i] of alike.sort(byRegion).entries()) keys[i] = n ? `${key}-${n + 1}` : key;
  }
  return keys;
}

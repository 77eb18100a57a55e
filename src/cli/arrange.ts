import { type Extent, gapBetween, movedExtent, sizeOf } from './extent.js';
import { IDENTITY } from './measure.js';
import { product, TRANSLATION, withTranslation } from './poses.js';

// Poses are in the assembly's unit and axes.

/** What is known of where a file is. */
export interface Site {
  bulk: Extent;
  toMap: Float64Array | null;
}

export interface Position {
  /** By its own map conversion, as drawn in map coordinates, or as sharing those of `host`. */
  reading: 'converted' | 'map' | 'shared';
  /** The index of a file with a map conversion. */
  host: number;
  /** To the assembly's frame. IDENTITY itself for a file that stays. */
  move: Float64Array;
  /** Whether another reading, which would put it elsewhere, fits as well. */
  isAmbiguous?: boolean;
}

export interface Arrangement {
  /** The index of the file whose coordinates the assembly has. */
  anchor: number;
  positions: Position[];
  /** Of each file's bulk, once it is moved. */
  extents: Extent[];
}

/** A host below this share of a file's size may be a mere marker, and loses to one that fits as well. */
const MARKER_SHARE = 0.1;

const isSame = (a: Float64Array, b: Float64Array): boolean => a.every((value, i) => value === b[i]);

/** Brings files into one frame. At least one has a map conversion. */
export function arrange(sites: readonly Site[]): Arrangement {
  const keys = sites.map(({ toMap }) => toMap?.join());
  const uses = keys.map((key) => (key ? keys.filter((other) => other === key).length : 0));
  // What is not moved is not rounded, so the commonest conversion gives the frame.
  const anchor = uses.indexOf(Math.max(...uses));
  const frame = sites[anchor].toMap ?? IDENTITY;

  const positions: Position[] = [];
  const hosts: Position[] = [];
  sites.forEach(({ toMap }, host) => {
    if (toMap)
      hosts.push((positions[host] = { reading: 'converted', host, move: within(frame, toMap) }));
  });
  const extentAt = (i: number, { move }: Position): Extent => movedExtent(sites[i].bulk, move);

  // Each reading is judged by the one file that it fits best, so that no other has a say.
  const fromMap = within(frame, IDENTITY);
  const readings: Position[] = [
    ...hosts.map((host): Position => ({ ...host, reading: 'shared' })),
    ...hosts.map((host): Position => ({ ...host, reading: 'map', move: fromMap })),
  ];
  const unplaced = [...sites.keys()].filter((i) => !sites[i].toMap);
  // Files that meet as they are written stay together.
  for (const group of groupsOf(
    unplaced,
    (a, b) => gapBetween(sites[a].bulk, sites[b].bulk) === 0,
  )) {
    const size = Math.max(...group.map((i) => sizeOf(sites[i].bulk)));
    const fits = readings.map((reading) => {
      const host = extentAt(reading.host, positions[reading.host]);
      const gap = Math.min(...group.map((i) => gapBetween(extentAt(i, reading), host)));
      const hostSize = sizeOf(host);
      return { reading, gap, hostSize, misfit: gap + Math.max(0, MARKER_SHARE * size - hostSize) };
    });
    const best = fits.reduce((least, fit) => (fit.misfit < least.misfit ? fit : least));
    const isAmbiguous = fits.some(
      ({ reading, gap, hostSize }) => gap <= hostSize && !isSame(reading.move, best.reading.move),
    );
    for (const i of group) positions[i] = { ...best.reading, isAmbiguous };
  }
  return { anchor, positions, extents: positions.map((position, i) => extentAt(i, position)) };
}

/** The sets that `areLinked` joins, directly or through others. */
export function groupsOf(
  items: number[],
  areLinked: (a: number, b: number) => boolean,
): number[][] {
  const left = new Set(items);
  const groups: number[][] = [];
  for (const first of left) {
    left.delete(first);
    const group = [first];
    for (const member of group) {
      for (const other of left)
        if (areLinked(member, other) && left.delete(other)) group.push(other);
    }
    groups.push(group.sort((a, b) => a - b));
  }
  return groups;
}

/** `toMap`, and then the inverse of `frame`, whose columns are at right angles to each other. */
export function within(frame: Float64Array, toMap: Float64Array): Float64Array {
  if (isSame(frame, toMap)) return IDENTITY;
  const inverse = IDENTITY.slice();
  for (let row = 0; row < 3; row++) {
    const axis = frame.subarray(4 * row, 4 * row + 3);
    const squared = axis.reduce((sum, value) => sum + value * value, 0);
    axis.forEach((value, column) => (inverse[4 * column + row] = value / squared));
  }
  // The large offsets cancel before anything is rounded.
  const move = product(
    inverse,
    withTranslation(toMap, (value, axis) => value - frame[TRANSLATION + axis]),
  );
  if (isSame(frame.subarray(0, TRANSLATION), toMap)) move.set(IDENTITY.subarray(0, TRANSLATION));
  return move;
}

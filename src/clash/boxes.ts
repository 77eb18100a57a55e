// Axis-aligned boxes in world space, and a search among them.
import { PointTree } from '../geometry/point-tree.js';
import { MAX_MAGNITUDE, type Vec3 } from '../math/vectors.js';
import type { Assembly } from './assembly.js';
import type { TestedPair } from './types.js';

/** Min xyz, max xyz. */
export type Box = readonly number[];

export const AXES = [0, 1, 2];

export const boxAt = ({ x, y, z }: Vec3): Box => [x, y, z, x, y, z];

export const boxBetween = ({ min, max }: { min: Vec3; max: Vec3 }): Box => [
  min.x,
  min.y,
  min.z,
  max.x,
  max.y,
  max.z,
];

export const grow = (box: Box, by: number): Box =>
  box.map((bound, i) => (i < 3 ? bound - by : bound + by));

export const centreOf = (box: Box): number[] => AXES.map((i) => (box[i] + box[i + 3]) / 2);

export const diagonalOf = (box: Box): number =>
  Math.hypot(box[3] - box[0], box[4] - box[1], box[5] - box[2]);

/** The widest gap along any axis, or 0 if they meet. */
export function gapBetween(p: Box, q: Box): number {
  let gap = 0;
  for (let i = 0; i < 3; i++) gap = Math.max(gap, p[i] - q[i + 3], q[i] - p[i + 3]);
  return gap;
}

/** Finite, even for a half-space. */
export function boxOfPart({ boxes }: Assembly, part: number): Box {
  const box = [];
  for (let i = 6 * part; i < 6 * part + 6; i++) {
    box.push(Math.min(Math.max(boxes[i], -MAX_MAGNITUDE), MAX_MAGNITUDE));
  }
  return box;
}

/** Holds every place where the two parts meet, or come nearest. */
export function regionOf(assembly: Assembly, { a, b, box, distance }: TestedPair): Box {
  if (box) return boxBetween(box);
  const [p, q] = [a, b].map((part) => grow(boxOfPart(assembly, part), distance));
  return p.map((bound, i) => (i < 3 ? Math.max(bound, q[i]) : Math.min(bound, q[i])));
}

/** So many boxes at one place are a heap. Searches stop there, or a heap would take quadratic time. */
export const HEAP = 64;

/** A k-d tree that takes each box as a point in six dimensions. */
export class BoxTree {
  private readonly tree: PointTree;

  constructor(private readonly boxes: readonly Box[]) {
    const bounds = new Float64Array(6 * boxes.length);
    boxes.forEach((box, i) => bounds.set(box, 6 * i));
    this.tree = new PointTree(
      bounds,
      new Uint32Array(boxes.length).map((_, i) => i),
      6,
    );
  }

  /** The indices of the boxes that meet this one, in no set order, and no more than HEAP. */
  meeting(box: Box): number[] {
    const found: number[] = [];
    this.tree.search(
      (nodes, at) => {
        // A node's least minima come first, and its greatest maxima last.
        for (let i = 0; i < 3; i++) {
          if (nodes[at + i] > box[i + 3] || nodes[at + 9 + i] < box[i]) return false;
        }
        return found.length < HEAP;
      },
      (i) => {
        if (found.length < HEAP && gapBetween(this.boxes[i], box) === 0) found.push(i);
      },
    );
    return found;
  }
}

// A balanced tree of axis-aligned boxes over a compound's children, each node split at the median.
import { BOX_LENGTH, type BoxTree, INNER, type Leaf } from '../runtime/compound-record.js';
import type { KernelShape } from '../runtime/kernel-shape.js';

/** Gives points around a child in the compound's frame to `out`. False for a half-space. */
export type Outliner = (leaf: Leaf, out: PointSink) => boolean;

export interface PointSink {
  add(x: number, y: number, z: number): void;
}

/** Children often share a few shapes, whose outlines are then read once. */
const MOST_KEPT_OUTLINES = 1024;

export function createOutliner(): Outliner {
  const kept = new Map<KernelShape, Float64Array | null>();
  return ({ shape, pose: m }, out) => {
    let points = kept.get(shape);
    if (points === undefined) {
      points = shape.outline();
      if (kept.size < MOST_KEPT_OUTLINES) kept.set(shape, points);
    }
    if (!points) return false;
    for (let at = 0; at < points.length; at += 3) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      out.add(
        m[0] * x + m[3] * y + m[6] * z + m[9],
        m[1] * x + m[4] * y + m[7] * z + m[10],
        m[2] * x + m[5] * y + m[8] * z + m[11],
      );
    }
    return true;
  };
}

class BoxSink implements PointSink {
  readonly box = new Float64Array(BOX_LENGTH);

  /** Empty, or with a `sign` of -1 all of space. */
  reset(sign: number): void {
    for (let axis = 0; axis < 3; axis++) {
      this.box[axis] = sign * Infinity;
      this.box[3 + axis] = -sign * Infinity;
    }
  }

  add(x: number, y: number, z: number): void {
    const { box } = this;
    if (x < box[0]) box[0] = x;
    if (y < box[1]) box[1] = y;
    if (z < box[2]) box[2] = z;
    if (x > box[3]) box[3] = x;
    if (y > box[4]) box[4] = y;
    if (z > box[5]) box[5] = z;
  }
}

export function buildBoxTree(leaves: readonly Leaf[]): BoxTree {
  const count = leaves.length;
  const leafBoxes = new Float64Array(BOX_LENGTH * count);
  // Doubled. A half-space's is infinite, which keeps those together at the end.
  const centres = new Float64Array(3 * count);
  const order = new Int32Array(count);
  const outline = createOutliner();
  const sink = new BoxSink();
  const { box } = sink;
  for (let leaf = 0; leaf < count; leaf++) {
    sink.reset(1);
    const isBounded = outline(leaves[leaf], sink);
    if (!isBounded) sink.reset(-1);
    for (let i = 0; i < BOX_LENGTH; i++) leafBoxes[BOX_LENGTH * leaf + i] = box[i];
    for (let axis = 0; axis < 3; axis++)
      centres[3 * leaf + axis] = isBounded ? box[axis] + box[3 + axis] : Infinity;
    order[leaf] = leaf;
  }

  const boxes = new Float64Array(BOX_LENGTH * (2 * count - 1));
  const children = new Int32Array(2 * count - 1).fill(INNER);
  const rights = new Int32Array(2 * count - 1);

  function widestAxis(start: number, end: number): number {
    sink.reset(1);
    for (let i = start; i < end; i++) {
      const at = 3 * order[i];
      if (centres[at] !== Infinity) sink.add(centres[at], centres[at + 1], centres[at + 2]);
    }
    const wider = box[4] - box[1] > box[3] - box[0] ? 1 : 0;
    return box[5] - box[2] > box[3 + wider] - box[wider] ? 2 : wider;
  }

  function addSubtree(node: number, start: number, end: number): void {
    const at = BOX_LENGTH * node;
    if (end - start === 1) {
      const leaf = (children[node] = order[start]);
      for (let i = 0; i < BOX_LENGTH; i++) boxes[at + i] = leafBoxes[BOX_LENGTH * leaf + i];
      return;
    }
    const middle = (start + end) >> 1;
    partitionAt(middle, order, start, end - 1, centres, widestAxis(start, end));
    rights[node] = node + 2 * (middle - start);
    addSubtree(node + 1, start, middle);
    addSubtree(rights[node], middle, end);
    const left = at + BOX_LENGTH;
    const right = BOX_LENGTH * rights[node];
    for (let i = 0; i < 3; i++) {
      boxes[at + i] = Math.min(boxes[left + i], boxes[right + i]);
      boxes[at + 3 + i] = Math.max(boxes[left + 3 + i], boxes[right + 3 + i]);
    }
  }

  addSubtree(0, 0, count);
  return { boxes, children, rights };
}

/** Hoare's quickselect, with ties in the children's order, so that pivots do not sway the tree. */
function partitionAt(
  rank: number,
  order: Int32Array,
  first: number,
  last: number,
  centres: Float64Array,
  axis: number,
): void {
  // Pivots are scattered, since a fixed place takes quadratic time on some regular layouts.
  for (let seed = rank; first < last;) {
    seed = (Math.imul(seed, 1664525) + 1013904223) | 0;
    const pivot = order[first + ((seed >>> 8) % (last - first + 1))];
    const key = centres[3 * pivot + axis];
    let i = first;
    let j = last;
    while (i <= j) {
      while ((centres[3 * order[i] + axis] - key || order[i] - pivot) < 0) i++;
      while ((centres[3 * order[j] + axis] - key || order[j] - pivot) > 0) j--;
      if (i > j) break;
      const moved = order[i];
      order[i++] = order[j];
      order[j--] = moved;
    }
    if (rank > j) first = i;
    if (rank < i) last = j;
  }
}

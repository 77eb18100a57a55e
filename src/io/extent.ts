// Orders parts by where they are, for those that nothing else in their file tells apart.
import type { ModelMesh } from './types.js';

const AXES = [0, 1, 2];

/** Of the smallest diagonal: centres this near along an axis are level, so a nudge changes no order. */
const LEVEL = 0.1;
/** Of the same: what is level on every axis is ordered by any difference greater than this. */
const ROUNDING = 1e-4;

/** An axis-aligned box, which is empty at first. */
export class Extent {
  private readonly min = [Infinity, Infinity, Infinity];
  private readonly max = [-Infinity, -Infinity, -Infinity];

  static of({ positions }: ModelMesh): Extent {
    const extent = new Extent();
    for (let i = 0; i < positions.length; i++) extent.reach(i % 3, positions[i], positions[i]);
    return extent;
  }

  centre(axis: number): number {
    return (this.min[axis] + this.max[axis]) / 2;
  }

  size(axis: number): number {
    return this.max[axis] - this.min[axis];
  }

  include({ min, max }: Extent): void {
    for (const axis of AXES) this.reach(axis, min[axis], max[axis]);
  }

  /** The box round this one, under three columns and a translation. */
  moved(matrix: Float64Array): Extent {
    const moved = new Extent();
    for (const row of AXES) {
      let [centre, half] = [matrix[9 + row], 0];
      for (const axis of AXES) {
        centre += matrix[3 * axis + row] * this.centre(axis);
        half += (Math.abs(matrix[3 * axis + row]) * this.size(axis)) / 2;
      }
      moved.reach(row, centre - half, centre + half);
    }
    return moved;
  }

  private reach(axis: number, low: number, high: number): void {
    if (low < this.min[axis]) this.min[axis] = low;
    if (high > this.max[axis]) this.max[axis] = high;
  }
}

/** By centre along x, y and z, and then by size. Items with the same box come in any order. */
export function inOrderOfPlace<Item>(items: Item[], extentOf: (item: Item) => Extent): Item[] {
  const entries = items.map((item) => ({ item, box: extentOf(item) }));
  const diagonal = entries.reduce(
    (least, { box }) => Math.min(least, Math.hypot(box.size(0), box.size(1), box.size(2))),
    Infinity,
  );
  const keys = [
    ...AXES.map((axis) => (box: Extent) => box.centre(axis)),
    ...AXES.map((axis) => (box: Extent) => box.size(axis)),
  ];
  // Runs are split at gaps, since any grid would have lines for rounding to carry a value across.
  let runs = [entries];
  for (const gap of [LEVEL * diagonal, ROUNDING * diagonal]) {
    for (const key of keys) runs = runs.flatMap((run) => split(run, ({ box }) => key(box), gap));
  }
  return runs.flat().map(({ item }) => item);
}

function split<Item>(run: Item[], key: (item: Item) => number, gap: number): Item[][] {
  if (run.length === 1) return [run];
  const runs: Item[][] = [];
  let last = 0;
  for (const item of run.sort((a, b) => key(a) - key(b))) {
    if (runs.length === 0 || key(item) - last > gap) runs.push([]);
    runs[runs.length - 1].push(item);
    last = key(item);
  }
  return runs;
}

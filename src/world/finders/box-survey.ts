// What finders learn about the boxes before they start: which are empty, and how large they are.
import type { BoxList, IndexList } from './pair-finder.js';

export function isEmptyBox(values: Float64Array, box: number): boolean {
  const at = 6 * box;
  return (
    values[at] > values[at + 3] ||
    values[at + 1] > values[at + 4] ||
    values[at + 2] > values[at + 5]
  );
}

export function listNonEmpty({ values, count }: BoxList, out: IndexList): void {
  out.count = 0;
  for (let box = 0; box < count; box++) if (!isEmptyBox(values, box)) out.add(box);
}

/** Infinity or NaN if a bound is infinite, so that `edge <= limit` is false for both. */
export function longestEdge(values: Float64Array, box: number): number {
  const at = 6 * box;
  return Math.max(
    values[at + 3] - values[at],
    values[at + 4] - values[at + 1],
    values[at + 5] - values[at + 2],
  );
}

const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

/** The kth place to sample among `count`. Unlike a stride, it falls in step with no lattice. */
export function samplePlace(k: number, count: number): number {
  const turns = k * GOLDEN_FRACTION;
  return Math.floor((turns - Math.floor(turns)) * count);
}

const SIZE_SAMPLES = 128;

/** The longest edges of a sample of the boxes, leaving out points and infinite boxes. */
export class SizeSample {
  private readonly edges = new Float64Array(SIZE_SAMPLES);
  private count = 0;

  take(values: Float64Array, boxes: IndexList): void {
    const isWhole = boxes.count <= SIZE_SAMPLES;
    this.edges.fill(Infinity);
    this.count = 0;
    for (let k = 0; k < Math.min(boxes.count, SIZE_SAMPLES); k++) {
      const edge = longestEdge(values, boxes.items[isWhole ? k : samplePlace(k, boxes.count)]);
      if (edge > 0 && edge < Infinity) this.edges[this.count++] = edge;
    }
    this.edges.sort();
  }

  /** The edge that this share of the sample does not exceed; 0 for an empty sample. */
  quantile(share: number): number {
    return this.count === 0 ? 0 : this.edges[Math.floor(share * (this.count - 1))];
  }

  /** 0 if there is none. */
  longestUpTo(limit: number): number {
    let k = this.count;
    while (k > 0 && this.edges[k - 1] > limit) k--;
    return k === 0 ? 0 : this.edges[k - 1];
  }
}

import type { BufferAttribute, BufferGeometry } from 'three';
import { grown } from '../geometry/allocate.js';
import type { Attribute } from './geometry.js';

/**
 * The state in which each of a list of geometries was last seen. A geometry is five objects that lie
 * all over memory. With each at hand in a flat array, no read waits for another, and in short loops
 * the cache misses overlap.
 */
export class GeometryLog {
  /** null once it has changed, or if it is not to be relied on. */
  readonly unchanged: (BufferGeometry | null)[] = [];
  private readonly attributes: BufferGeometry['attributes'][] = [];
  private readonly positions: Attribute[] = [];
  /** Whatever has the positions' version: an interleaved attribute's buffer, or else the attribute. */
  private readonly buffers: { version: number }[] = [];
  private readonly indices: (BufferAttribute | null)[] = [];
  private readonly ranges: BufferGeometry['drawRange'][] = [];
  /** For each: the positions' version and count, the index's version, and the draw range. */
  private numbers: Float64Array = new Float64Array(0);

  /** Forgets those that have changed. */
  check(): void {
    const { unchanged, attributes, positions, buffers, indices, ranges, numbers } = this;
    let last: BufferGeometry | null = null;
    for (let i = 0, at = 0; i < unchanged.length; i++, at += 5) {
      const geometry = unchanged[i];
      if (geometry === null) last = null;
      else if (geometry === last) unchanged[i] = unchanged[i - 1];
      else {
        last = geometry;
        const index = indices[i];
        const range = ranges[i];
        const isSame =
          geometry.attributes === attributes[i] &&
          geometry.index === index &&
          geometry.drawRange === range &&
          attributes[i].position === positions[i] &&
          buffers[i].version === numbers[at] &&
          positions[i].count === numbers[at + 1] &&
          (index === null || index.version === numbers[at + 2]) &&
          range.start === numbers[at + 3] &&
          range.count === numbers[at + 4];
        if (!isSame) unchanged[i] = null;
      }
    }
  }

  note(i: number, geometry: BufferGeometry | null): void {
    if (geometry !== null && this.unchanged[i] === geometry) return;
    this.unchanged[i] = geometry;
    if (geometry === null) return;
    const { attributes, index, drawRange } = geometry;
    const position = attributes.position as Attribute;
    const buffer = 'data' in position ? position.data : position;
    this.attributes[i] = attributes;
    this.positions[i] = position;
    this.buffers[i] = buffer;
    this.indices[i] = index;
    this.ranges[i] = drawRange;
    this.numbers = grown(Float64Array, this.numbers, 5 * (i + 1));
    this.numbers.set(
      [buffer.version, position.count, index?.version ?? 0, drawRange.start, drawRange.count],
      5 * i,
    );
  }

  truncate(length: number): void {
    const { unchanged, attributes, positions, buffers, indices, ranges } = this;
    for (const list of [unchanged, attributes, positions, buffers, indices, ranges]) {
      list.length = Math.min(list.length, length);
    }
  }
}

import { allocate } from './allocate.js';

const RUN = 16;

/** The box of a mesh's vertices, kept exact as single ones move: a binary tree over runs of them. */
export class VertexBoxes {
  /** The least and the greatest corner of each node. Node i has the children 2i and 2i + 1. */
  private readonly boxes: Float64Array;
  private readonly runCount: number;

  /** A vertex counts if its entry in `used` is not 0. */
  constructor(
    positions: Float32Array | Float64Array,
    private readonly used: Uint32Array,
  ) {
    this.runCount = Math.ceil(used.length / RUN);
    this.boxes = allocate(Float64Array, 12 * this.runCount);
    for (let run = 0; run < this.runCount; run++) this.fitRun(positions, run);
    for (let node = this.runCount - 1; node > 0; node--) this.fitNode(node);
  }

  get byteLength(): number {
    return this.boxes.byteLength;
  }

  /** Returns a view of the whole box. */
  update(positions: Float32Array | Float64Array, moved: Uint32Array): Float64Array {
    for (const run of new Set(moved.map((vertex) => vertex / RUN))) {
      this.fitRun(positions, run);
      for (let node = (this.runCount + run) >> 1; node > 0; node >>= 1) this.fitNode(node);
    }
    return this.boxes.subarray(6, 12);
  }

  private fitRun(positions: Float32Array | Float64Array, run: number): void {
    const { boxes, used } = this;
    const end = Math.min(RUN * (run + 1), used.length);
    for (let axis = 0, at = 6 * (this.runCount + run); axis < 3; axis++, at++) {
      let low = Infinity;
      let high = -Infinity;
      for (let vertex = RUN * run; vertex < end; vertex++) {
        if (used[vertex] === 0) continue;
        const value = positions[3 * vertex + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      boxes[at] = low;
      boxes[at + 3] = high;
    }
  }

  private fitNode(node: number): void {
    const { boxes } = this;
    for (let axis = 0, at = 6 * node, left = 12 * node; axis < 3; axis++, at++, left++) {
      boxes[at] = Math.min(boxes[left], boxes[left + 6]);
      boxes[at + 3] = Math.max(boxes[left + 3], boxes[left + 9]);
    }
  }
}

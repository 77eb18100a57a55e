import { allocate, grown } from './allocate.js';

const LEAF_SIZE = 8;

/** Halving a side this often leaves points that float64 cannot tell apart. */
const MOST_DEPTH = 160;

/** A k-d tree over some vertices, which it reorders. Each node is cut across its longest side. */
export class PointTree {
  /** Lowest and highest corner of each node. */
  private boxes = new Float64Array();
  /** For each node, the start and end of its vertices, and its first child or 0. */
  private nodes = new Uint32Array(3);
  private count = 1;
  private readonly stack = new Uint32Array(MOST_DEPTH + 2);

  constructor(
    private readonly points: Float64Array,
    private readonly vertices: Uint32Array = allocate(Uint32Array, points.length / 3).map(
      (_, i) => i,
    ),
    private readonly dimensions = 3,
  ) {
    this.build(0, 0, vertices.length, 0);
  }

  /**
   * Visits the vertices of each leaf whose box, and those above it, pass the test, on the higher
   * side of each cut first. Returns how many nodes and vertices it looked at.
   */
  search(
    test: (boxes: Float64Array, at: number) => boolean,
    visit: (vertex: number) => void,
  ): number {
    const { boxes, nodes, stack, vertices, dimensions } = this;
    let visits = 0;
    stack[0] = 0;
    for (let size = 1; size > 0; visits++) {
      const node = stack[--size];
      if (!test(boxes, 2 * dimensions * node)) continue;
      const child = nodes[3 * node + 2];
      if (child > 0) {
        stack[size++] = child;
        stack[size++] = child + 1;
        continue;
      }
      for (let i = nodes[3 * node]; i < nodes[3 * node + 1]; i++, visits++) visit(vertices[i]);
    }
    return visits;
  }

  /** Its loops are in methods of their own: V8 otherwise compiles them mid-run, and bails out after. */
  private build(node: number, start: number, end: number, depth: number): void {
    const { dimensions } = this;
    const boxes = (this.boxes = grown(Float64Array, this.boxes, 2 * dimensions * this.count));
    const at = 2 * dimensions * node;
    let longest = 0;
    let extent = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      this.bound(at, start, end, axis);
      const side = boxes[at + dimensions + axis] - boxes[at + axis];
      if (side <= extent) continue;
      extent = side;
      longest = axis;
    }
    this.nodes[3 * node] = start;
    this.nodes[3 * node + 1] = end;
    if (end - start <= LEAF_SIZE || depth === MOST_DEPTH) return;

    const middle = this.partition(start, end, longest, boxes[at + longest] + extent / 2);
    if (middle === start || middle === end) return;
    const child = (this.nodes[3 * node + 2] = this.count);
    this.count += 2;
    this.nodes = grown(Uint32Array, this.nodes, 3 * this.count);
    this.build(child, start, middle, depth + 1);
    this.build(child + 1, middle, end, depth + 1);
  }

  /** Sets one axis of the box at `at`. */
  private bound(at: number, start: number, end: number, axis: number): void {
    const { boxes, points, vertices, dimensions } = this;
    const low = at + axis;
    const high = low + dimensions;
    boxes[low] = Infinity;
    boxes[high] = -Infinity;
    for (let i = start; i < end; i++) {
      const value = points[dimensions * vertices[i] + axis];
      if (value < boxes[low]) boxes[low] = value;
      if (value > boxes[high]) boxes[high] = value;
    }
  }

  /** Puts first the vertices that are below the cut, and returns where the rest start. */
  private partition(start: number, end: number, axis: number, cut: number): number {
    const { points, vertices, dimensions } = this;
    let middle = start;
    for (let i = start; i < end; i++) {
      const vertex = vertices[i];
      if (points[dimensions * vertex + axis] >= cut) continue;
      vertices[i] = vertices[middle];
      vertices[middle++] = vertex;
    }
    return middle;
  }
}

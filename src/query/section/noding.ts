// Splits a section's segments where they cross or touch, so that they meet only at their ends.
import { findRoot, joinSets, separateSets } from '../../geometry/disjoint-sets.js';
import { countTo, gapBetween } from '../../geometry/stitch.js';
import type { Graph } from './cut.js';

/** A second round joins the crossings of three lines at one point, and a third what that moved. */
const MOST_ROUNDS = 3;

export function splitAtCrossings(graph: Graph): Graph {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const noder = new Noder(graph);
    if (!noder.findMeetings()) break;
    graph = noder.split();
  }
  return graph;
}

class Noder {
  /** For each segment that is split, the points on it and how far along they are. */
  private readonly stops = new Map<number, [share: number, point: number][]>();
  private readonly twins: [number, number][] = [];
  /** Each new point, as a share of the way between two old ones. */
  private readonly crossings: [from: number, to: number, share: number][] = [];

  constructor(private readonly graph: Graph) {}

  /** A sweep along x. Returns whether there were any. */
  findMeetings(): boolean {
    const { flat, ends, rounding } = this.graph;
    const bound = (choose: typeof Math.min, axis: number): Float64Array =>
      new Float64Array(ends.length / 2).map((_, i) =>
        choose(flat[3 * ends[2 * i] + axis], flat[3 * ends[2 * i + 1] + axis]),
      );
    const [lefts, rights] = [bound(Math.min, 0), bound(Math.max, 0)];
    const [bottoms, tops] = [bound(Math.min, 1), bound(Math.max, 1)];
    const order = countTo(lefts.length).sort((a, b) => lefts[a] - lefts[b]);
    order.forEach((a, i) => {
      for (let k = i + 1; k < order.length && lefts[order[k]] <= rights[a] + rounding; k++) {
        const b = order[k];
        if (bottoms[b] <= tops[a] + rounding && bottoms[a] <= tops[b] + rounding) this.meet(a, b);
      }
    });
    return this.stops.size + this.twins.length > 0;
  }

  split(): Graph {
    const { graph, crossings } = this;
    const extended = (old: Float64Array): Float64Array => {
      const all = new Float64Array(old.length + 3 * crossings.length);
      all.set(old);
      crossings.forEach(([from, to, share], i) => {
        for (let axis = 0; axis < 3; axis++) {
          const start = old[3 * from + axis];
          all[old.length + 3 * i + axis] = start + share * (old[3 * to + axis] - start);
        }
      });
      return all;
    };
    const [points, flat] = [extended(graph.points), extended(graph.flat)];
    const sets = separateSets(flat.length / 3);
    for (const [a, b] of this.twins) joinSets(sets, a, b);
    const ends: number[] = [];
    for (let i = 0; i < graph.ends.length; i += 2) {
      const stops = this.stops.get(i / 2)?.sort((p, q) => p[0] - q[0]) ?? [];
      let from = findRoot(sets, graph.ends[i]);
      for (const point of [...stops.map((stop) => stop[1]), graph.ends[i + 1]]) {
        const to = findRoot(sets, point);
        if (to !== from) ends.push(from, to);
        from = to;
      }
    }
    return { ...graph, points, flat, ends: Uint32Array.from(ends) };
  }

  private meet(a: number, b: number): void {
    const { ends, flat } = this.graph;
    const atP = this.touch(b, ends[2 * a]);
    const atQ = this.touch(b, ends[2 * a + 1]);
    if (atP * atQ > 0) return;
    const atR = this.touch(a, ends[2 * b]);
    const atS = this.touch(a, ends[2 * b + 1]);
    if (atP * atQ === 0 || atR * atS >= 0) return;
    const point = flat.length / 3 + this.crossings.length;
    this.crossings.push([ends[2 * a], ends[2 * a + 1], atP / (atP - atQ)]);
    this.stop(a, atP / (atP - atQ), point);
    this.stop(b, atR / (atR - atS), point);
  }

  /** How far a point is to the left of a segment's line, or 0 within rounding. If it is on the segment, that is noted. */
  private touch(segment: number, point: number): number {
    const { ends, flat, rounding } = this.graph;
    const from = ends[2 * segment];
    const to = ends[2 * segment + 1];
    if (point === from || point === to) return 0;
    const x = flat[3 * to] - flat[3 * from];
    const y = flat[3 * to + 1] - flat[3 * from + 1];
    const u = flat[3 * point] - flat[3 * from];
    const v = flat[3 * point + 1] - flat[3 * from + 1];
    const squared = x * x + y * y;
    const height = (x * v - y * u) / Math.sqrt(squared);
    if (Math.abs(height) > rounding) return height;
    const twin = [from, to].find((end) => gapBetween(flat, end, point) <= 2 * rounding);
    const share = (x * u + y * v) / squared;
    if (twin !== undefined) this.twins.push([twin, point]);
    else if (share > 0 && share < 1) this.stop(segment, share, point);
    return 0;
  }

  private stop(segment: number, share: number, point: number): void {
    const stops = this.stops.get(segment) ?? [];
    stops.push([share, point]);
    this.stops.set(segment, stops);
  }
}

import { allocate } from './allocate.js';

const NONE = -1;

/**
 * How many edges at a vertex are tried against one edge, which keeps the work linear. A seam that
 * ends at a busier vertex, such as the hub of a fan, is closed from its other end.
 */
const MAX_CANDIDATES = 32;

/**
 * Whether closed loops of edges (from, to pairs) vanish when zipped shut. Where a loop folds back,
 * a → v → b with b beside the first edge or a beside the second, the two become a → b.
 * "Beside" is within `width` of the edge as it was given, not as zipping has left it, so that many
 * small steps cannot add up and close a real hole.
 */
export function zipsShut(points: Float64Array, edges: Uint32Array, width: number): boolean {
  return new Zipper(points, edges, width).closeAll();
}

/**
 * Works on edge ends, which are indices into `edges`: even where an edge leaves a vertex, odd where
 * it arrives. An end never moves. It is paired with another end, or removed.
 */
class Zipper {
  private readonly points: Float64Array;
  private readonly edges: Uint32Array;
  private readonly squaredWidth: number;
  /** The other end of each end's edge, or NONE once the end is removed. */
  private readonly farEnds: Int32Array;
  /** The first end of the given edge along which each end's edge runs. */
  private readonly tracks: Uint32Array;
  /** Two lists of ends for each vertex: those that leave, then those that arrive. */
  private readonly heads: Int32Array;
  private readonly next: Int32Array;

  constructor(points: Float64Array, edges: Uint32Array, width: number) {
    this.points = points;
    this.edges = edges;
    this.squaredWidth = width * width;
    this.farEnds = allocate(Int32Array, edges.length);
    this.tracks = allocate(Uint32Array, edges.length);
    this.heads = allocate(Int32Array, 2 * (points.length / 3)).fill(NONE);
    this.next = allocate(Int32Array, edges.length);
    for (let end = 0; end < edges.length; end++) {
      const list = 2 * edges[end] + (end & 1);
      this.farEnds[end] = end ^ 1;
      this.tracks[end] = end & ~1;
      this.next[end] = this.heads[list];
      this.heads[list] = end;
    }
  }

  closeAll(): boolean {
    const { farEnds } = this;
    // Each join removes an edge and lengthens the stack by one, so this cannot overflow.
    const pending = allocate(Uint32Array, farEnds.length);
    for (let start = 0; start < farEnds.length; start++) {
      pending[0] = start;
      for (let count = 1; count > 0;) {
        const end = pending[--count];
        const fold = farEnds[end] === NONE ? NONE : this.tightestFold(end);
        if (fold === NONE) continue;
        pending[count++] = farEnds[end];
        pending[count++] = farEnds[fold];
        this.join(end, fold);
      }
    }
    return farEnds.every((end) => end === NONE);
  }

  /** The opposite end at the same vertex whose edge runs closest beside this one, or NONE. */
  private tightestFold(end: number): number {
    const { farEnds, heads, next } = this;
    const list = 2 * this.edges[end] + (~end & 1);
    let tightest = NONE;
    let least = this.squaredWidth;
    let previous = NONE;
    let tried = 0;
    for (let other = heads[list]; other !== NONE && tried < MAX_CANDIDATES; other = next[other]) {
      if (farEnds[other] === NONE) {
        // Unlinked, a removed end is stepped over only once.
        if (previous === NONE) heads[list] = next[other];
        else next[previous] = next[other];
        continue;
      }
      const gap = Math.min(this.squaredGap(end, other), this.squaredGap(other, end));
      if (gap === 0) return other;
      if (gap <= least) {
        least = gap;
        tightest = other;
      }
      previous = other;
      tried++;
    }
    return tightest;
  }

  /** Replaces two edges that meet at these ends by one between their far ends. */
  private join(end: number, other: number): void {
    const { edges, farEnds, tracks } = this;
    const a = farEnds[end];
    const b = farEnds[other];
    if (edges[a] === edges[b]) {
      farEnds[a] = farEnds[b] = NONE;
    } else {
      const longer = this.squaredGap(end, other) <= this.squaredGap(other, end) ? end : other;
      tracks[a] = tracks[b] = tracks[longer];
      farEnds[a] = b;
      farEnds[b] = a;
    }
    farEnds[end] = farEnds[other] = NONE;
  }

  /** From the track of `end` to the far vertex of `other`. */
  private squaredGap(end: number, other: number): number {
    const { edges, farEnds } = this;
    const vertex = edges[farEnds[other]];
    if (vertex === edges[farEnds[end]]) return 0;
    const track = this.tracks[end];
    return squaredDistanceToSegment(this.points, vertex, edges[track], edges[track + 1]);
  }
}

/** The segment's ends are distinct points. */
export function squaredDistanceToSegment(
  points: Float64Array,
  vertex: number,
  from: number,
  to: number,
): number {
  const ux = points[3 * to] - points[3 * from];
  const uy = points[3 * to + 1] - points[3 * from + 1];
  const uz = points[3 * to + 2] - points[3 * from + 2];
  const px = points[3 * vertex] - points[3 * from];
  const py = points[3 * vertex + 1] - points[3 * from + 1];
  const pz = points[3 * vertex + 2] - points[3 * from + 2];
  const along = (px * ux + py * uy + pz * uz) / (ux * ux + uy * uy + uz * uz);
  const t = Math.min(Math.max(along, 0), 1);
  return (px - t * ux) ** 2 + (py - t * uy) ** 2 + (pz - t * uz) ** 2;
}

// Closes seams and cracks in the topology alone: vertices that nearly coincide get one number, and
// an edge is split at the vertices beside it, so that both sides of a crack list the same edges.
import { allocate, concatenate, copyOf, grown } from './allocate.js';
import { mergeNearVertices } from './cluster.js';
import { PointTree } from './point-tree.js';

/**
 * Each round reaches this many times further, and leaves alone what is closed by then. So the two
 * faces of a wall stay apart if it is that much thicker than its cracks are wide.
 */
export const GROWTH = 4;

/** The first rounds pair twin vertices, which detail as fine as a seam could otherwise part. */
const FIRST_SHARE = 1 / GROWTH ** 2;

/** A crack is narrower than this share of the edges beside it, or small holes would be cracks. */
export const CRACK_ASPECT = 1 / 4;

/**
 * A search earns visits to the tree, and more if it splits its edge. Where they run out, long edges
 * pass among so many vertices that no crack could be told apart, and the searches stop.
 */
const VISITS_PER_MISS = 64;
const VISITS_PER_HIT = 256;
const SPARE_VISITS = 2 ** 21;

/** Likewise where edges lie along one line in such numbers that each splits many. */
const SPLITS_PER_EDGE = 2;

/** In diagonals. Any gap up to `seam` is closed, and one up to `crack` between long edges. */
export interface Widths {
  seam: number;
  crack: number;
}

export interface Edges {
  /** From and to of each. */
  ends: Uint32Array;
  /** The given edge that each is a part of. */
  sources: Uint32Array;
}

export interface Stitched extends Edges {
  /** For each vertex, the one that stands for it. */
  leaders: Uint32Array;
  /** For each given edge, how far from it the vertices are that split it. */
  offsets: Float64Array;
  hasChanged: boolean;
}

/** Lists the ends of the edges that still lack a partner. */
export type FindOpen = (edges: Edges) => Uint32Array;

/** `points` lie in the unit cube, and the edges' sources ascend. `spareSplits` adds to the bound. */
export function stitch(
  points: Float64Array,
  edges: Edges,
  { seam, crack }: Widths,
  findOpen: FindOpen,
  spareSplits = 2 ** 16,
): Stitched {
  const stitcher = new Stitcher(points, edges, seam, findOpen, spareSplits);
  for (let radius = FIRST_SHARE * seam; stitcher.mayChange(radius); radius *= GROWTH) {
    stitcher.merge(Math.min(radius, crack));
    const nextRadius = radius < crack ? Math.min(GROWTH * radius, crack) : 0;
    if (radius >= seam) stitcher.split(Math.min(radius, crack), nextRadius);
    if (radius >= crack) break;
  }
  return stitcher.finish();
}

class Stitcher {
  /** The edges that may yet change: those between two open vertices. */
  private active: Edges;
  private readonly settled: Edges[] = [];
  private openVertices: Uint32Array = new Uint32Array();
  /** For each open vertex, the widest gap that may be closed there. Otherwise 0. */
  private readonly reaches: Float64Array;
  /** Likewise for each given edge. Its parts keep this, however short they are. */
  private readonly allowances: Float64Array;
  private readonly leaders: Uint32Array;
  private readonly offsets: Float64Array;
  private hasChanged = false;
  private visitsLeft: number;
  private splitsLeft: number;
  /** The greatest allowance of an active edge. */
  private widest = 0;

  constructor(
    private readonly points: Float64Array,
    edges: Edges,
    seam: number,
    private readonly findOpen: FindOpen,
    spareSplits: number,
  ) {
    const { ends, sources } = (this.active = edges);
    this.reaches = allocate(Float64Array, points.length / 3);
    this.leaders = countTo(points.length / 3);
    this.offsets = allocate(Float64Array, (sources.at(-1) ?? 0) + 1);
    this.allowances = allocate(Float64Array, this.offsets.length);
    for (let edge = 0; edge < sources.length; edge++) {
      const length = gapBetween(points, ends[2 * edge], ends[2 * edge + 1]);
      this.allowances[sources[edge]] = Math.max(seam, CRACK_ASPECT * length);
    }
    this.settle();
    const closedCount = sources.length - this.active.sources.length;
    this.visitsLeft = SPARE_VISITS + VISITS_PER_MISS * closedCount;
    this.splitsLeft = spareSplits + SPLITS_PER_EDGE * sources.length;
  }

  mayChange(radius: number): boolean {
    return GROWTH * this.widest > radius;
  }

  private get isTangled(): boolean {
    return this.visitsLeft < 0 || this.splitsLeft < 0;
  }

  merge(radius: number): void {
    const { leaders, openVertices: vertices } = this;
    const merged = copyOf(Uint32Array, vertices);
    mergeNearVertices(this.points, merged, radius, this.reaches);
    if (merged.every((leader, i) => leader === vertices[i])) return;
    for (let i = 0; i < merged.length; i++) leaders[vertices[i]] = merged[i];
    this.update(renamed(this.active, leaders));
  }

  /** A vertex that the next round may merge with an edge's end does not cut a stub off that edge. */
  split(radius: number, nextRadius: number): void {
    if (!this.mayChange(radius) || this.isTangled) return;
    const { ends, sources } = this.active;
    const tree = new PointTree(this.points, copyOf(Uint32Array, this.openVertices));
    const probe = new EdgeProbe(this.points, (vertex, end) => {
      const reach = Math.min(nextRadius, this.reaches[vertex], this.reaches[end]);
      return reach > radius && gapBetween(this.points, vertex, end) < reach;
    });
    let newEnds = allocate(Uint32Array, ends.length);
    let newSources = allocate(Uint32Array, sources.length);
    let count = 0;
    for (let edge = 0; edge < sources.length; edge++) {
      const source = sources[edge];
      let from = ends[2 * edge];
      probe.aim(from, ends[2 * edge + 1], Math.min(radius, this.allowances[source]));
      if (GROWTH * this.allowances[source] > radius) {
        this.visitsLeft -= tree.search(probe.passes, probe.consider);
        this.visitsLeft += probe.found.length > 0 ? VISITS_PER_HIT : VISITS_PER_MISS;
        this.splitsLeft -= probe.found.length;
        if (this.isTangled) return;
      }
      const stops = probe.found.sort((p, q) => p.along - q.along || p.vertex - q.vertex);
      newEnds = grown(Uint32Array, newEnds, 2 * (count + stops.length + 1));
      newSources = grown(Uint32Array, newSources, count + stops.length + 1);
      this.offsets[source] += probe.furthest;
      for (let i = 0; i <= stops.length; i++) {
        newEnds[2 * count] = from;
        newEnds[2 * count + 1] = from = i < stops.length ? stops[i].vertex : ends[2 * edge + 1];
        newSources[count++] = source;
      }
    }
    if (count === sources.length) return;
    this.update({ ends: newEnds.subarray(0, 2 * count), sources: newSources.subarray(0, count) });
  }

  finish(): Stitched {
    const { leaders, offsets, hasChanged } = this;
    for (let vertex = 0; vertex < leaders.length; vertex++) {
      while (leaders[leaders[vertex]] !== leaders[vertex])
        leaders[vertex] = leaders[leaders[vertex]];
    }
    const lists = [...this.settled, this.active];
    const join = (key: keyof Edges): Uint32Array =>
      concatenate(
        Uint32Array,
        lists.map((list) => list[key]),
      );
    const edges = renamed({ ends: join('ends'), sources: join('sources') }, leaders);
    return { ...edges, leaders, offsets, hasChanged };
  }

  private update(active: Edges): void {
    this.active = active;
    this.hasChanged = true;
    this.settle();
  }

  private settle(): void {
    const { reaches, allowances, active } = this;
    const open = this.findOpen(active);
    const vertices = allocate(Uint32Array, Math.min(open.length, reaches.length));
    let count = 0;
    reaches.fill(0);
    for (let i = 0; i < open.length; i++) {
      if (reaches[open[i]] === 0) vertices[count++] = open[i];
      reaches[open[i]] = Infinity;
    }
    this.openVertices = vertices.subarray(0, count);
    // A closed edge stays too, since it may be one layer of a double-sided surface.
    const stays = (from: number, to: number): boolean => reaches[from] > 0 && reaches[to] > 0;
    this.active = select(active, stays);
    this.settled.push(select(active, (from, to) => !stays(from, to)));
    const { ends, sources } = this.active;
    this.widest = 0;
    for (let i = 0; i < ends.length; i++) {
      reaches[ends[i]] = Math.min(reaches[ends[i]], allowances[sources[i >> 1]]);
      this.widest = Math.max(this.widest, allowances[sources[i >> 1]]);
    }
  }
}

/** Finds the vertices beside one edge at a time. */
class EdgeProbe {
  found: { vertex: number; along: number }[] = [];
  furthest = 0;
  private from = 0;
  private to = 0;
  private reach = 0;
  private squaredLength = 0;
  private readonly way = new Float64Array(3);
  private readonly perWay = new Float64Array(3);

  constructor(
    private readonly points: Float64Array,
    private readonly mayMerge: (vertex: number, end: number) => boolean,
  ) {}

  aim(from: number, to: number, reach: number): void {
    const { points, way, perWay } = this;
    for (let axis = 0; axis < 3; axis++) {
      way[axis] = points[3 * to + axis] - points[3 * from + axis];
      perWay[axis] = 1 / way[axis];
    }
    this.from = from;
    this.to = to;
    this.squaredLength = way[0] * way[0] + way[1] * way[1] + way[2] * way[2];
    this.reach = reach;
    if (this.found.length > 0) this.found = [];
    this.furthest = 0;
  }

  /** The slab test, against the box grown by the reach. */
  readonly passes = (boxes: Float64Array, at: number): boolean => {
    const { points, perWay, reach, from } = this;
    let entry = 0;
    let exit = 1;
    for (let axis = 0; axis < 3; axis++) {
      const low = (boxes[at + axis] - reach - points[3 * from + axis]) * perWay[axis];
      const high = (boxes[at + 3 + axis] + reach - points[3 * from + axis]) * perWay[axis];
      if (low > entry && high > entry) entry = low < high ? low : high;
      if (low < exit && high < exit) exit = low < high ? high : low;
    }
    return entry <= exit;
  };

  readonly consider = (vertex: number): void => {
    const { points, way, from } = this;
    const x = points[3 * vertex] - points[3 * from];
    const y = points[3 * vertex + 1] - points[3 * from + 1];
    const z = points[3 * vertex + 2] - points[3 * from + 2];
    const along = (x * way[0] + y * way[1] + z * way[2]) / this.squaredLength;
    if (!(along > 0 && along < 1) || vertex === this.to) return;
    const squared =
      (x - along * way[0]) ** 2 + (y - along * way[1]) ** 2 + (z - along * way[2]) ** 2;
    if (squared > this.reach * this.reach) return;
    if (this.mayMerge(vertex, from) || this.mayMerge(vertex, this.to)) return;
    this.found.push({ vertex, along });
    this.furthest = Math.max(this.furthest, Math.sqrt(squared));
  };
}

export function gapBetween(points: Float64Array, a: number, b: number): number {
  const x = points[3 * a] - points[3 * b];
  const y = points[3 * a + 1] - points[3 * b + 1];
  const z = points[3 * a + 2] - points[3 * b + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

export function countTo(count: number): Uint32Array {
  const numbers = allocate(Uint32Array, count);
  for (let i = 0; i < count; i++) numbers[i] = i;
  return numbers;
}

/** Between the leaders of their ends, without those that shrink to a point. */
function renamed({ ends, sources }: Edges, leaders: Uint32Array): Edges {
  const led = allocate(Uint32Array, ends.length);
  for (let i = 0; i < ends.length; i++) led[i] = leaders[ends[i]];
  return select({ ends: led, sources }, (from, to) => from !== to);
}

export function select(
  edges: Edges,
  keeps: (from: number, to: number, source: number) => boolean,
): Edges {
  const { ends, sources } = edges;
  let count = 0;
  for (let i = 0; i < ends.length; i += 2)
    if (keeps(ends[i], ends[i + 1], sources[i >> 1])) count++;
  if (count === sources.length) return edges;
  const kept = { ends: allocate(Uint32Array, 2 * count), sources: allocate(Uint32Array, count) };
  for (let edge = 0, at = 0; at < count; edge++) {
    if (!keeps(ends[2 * edge], ends[2 * edge + 1], sources[edge])) continue;
    kept.ends[2 * at] = ends[2 * edge];
    kept.ends[2 * at + 1] = ends[2 * edge + 1];
    kept.sources[at++] = sources[edge];
  }
  return kept;
}

// The search for the frame in which points have the smallest box. Given one axis, the best other
// two are known exactly: a side of the smallest rectangle lies along the points' outline. What is
// searched is that one axis, among the edges of outlines, which are edges of the convex hull.
import { type Axes, frameAround, toFrame, worldAxes } from '../math/frames.js';
import { addScaled, cross, length, subtract, times, unit, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { directionsOf } from './dop-directions.js';
import { measureSlab } from './slab.js';

/** Added to each side, so that flat boxes compare by area and thin ones by length, not by noise. */
const THICKNESS = 1e-4;

/** A frame must win by more than rounding, so that a box that is aligned stays aligned. */
const REAL_GAIN = 1 - 1e-13;

// Effort. More of any of these gains little, and the box is valid wherever the search stops.
const MOST_ROUNDS = 8;
const MOST_DESCENTS = 6;
const EDGES_PER_OUTLINE = 6;

interface Candidate {
  axes: Axes;
  cost: number;
}

/** A point, and where it is in a frame whose x is the line of sight. */
interface Sighted extends Vec3 {
  point: Vec3;
}

const costOf = (a: number, b: number, c: number): number =>
  (a + THICKNESS) * (b + THICKNESS) * (c + THICKNESS);

const better = (a: Candidate, b: Candidate): Candidate => (b.cost < a.cost * REAL_GAIN ? b : a);

/** The points are about 1 across. Only extreme ones are searched, adding those that a box misses. */
export function findTightFrame(points: Float64Array): Axes {
  const extremes = new Set<number>();
  const widthAlong = (direction: Vec3): number => {
    const { min, max, minAt, maxAt } = measureSlab(points, direction);
    extremes.add(minAt).add(maxAt);
    return max - min;
  };
  const measure = (axes: Axes): Candidate => ({
    axes,
    cost: costOf(widthAlong(axes[0]), widthAlong(axes[1]), widthAlong(axes[2])),
  });

  // Every octant holds one of these, so they find all the corners of a box, however it is turned.
  directionsOf(26).forEach(widthAlong);
  let best = measure(worldAxes());
  for (let round = 0, searched = 0; round < MOST_ROUNDS && searched < extremes.size; round++) {
    searched = extremes.size;
    const sample = Array.from(extremes, (at) => vectorAt(points, at));
    best = better(best, measure(searchFrom(best.axes, sample).axes));
  }
  return best.axes;
}

function searchFrom(start: Axes, points: Vec3[]): Candidate {
  const edges = start.flatMap((axis) => longestEdges(outline(points, frameAround(axis))));
  const candidates = [...start, ...edges].map((axis) => bestAround(axis, points));
  return candidates.map((candidate) => descend(candidate, points)).reduce(better);
}

/** Turns the box about its own axes for as long as that shrinks it. */
function descend(start: Candidate, points: Vec3[]): Candidate {
  let best = start;
  for (let step = 0; step < MOST_DESCENTS; step++) {
    const [, v, w] = best.axes;
    const next = better(better(best, bestAround(v, points)), bestAround(w, points));
    if (next === best) break;
    best = next;
  }
  return best;
}

function longestEdges(corners: Sighted[]): Vec3[] {
  return corners
    .map(({ point }, i) => subtract(corners[(i + 1) % corners.length].point, point))
    .sort((a, b) => length(b) - length(a))
    .slice(0, EDGES_PER_OUTLINE)
    .flatMap((edge) => unit(edge) ?? []);
}

function bestAround(axis: Vec3, points: Vec3[]): Candidate {
  const frame = frameAround(axis);
  const corners = outline(points, frame);
  const depths = points.map((point) => toFrame(frame, point).x);
  const depth = Math.max(...depths) - Math.min(...depths);
  let best = { cos: 1, sin: 0, cost: Infinity };
  corners.forEach((from, i) => {
    const to = corners[(i + 1) % corners.length];
    const span = Math.hypot(to.y - from.y, to.z - from.z);
    const cos = span > 0 ? (to.y - from.y) / span : 1;
    const sin = span > 0 ? (to.z - from.z) / span : 0;
    const cost = costOf(depth, width(corners, cos, sin), width(corners, -sin, cos));
    if (cost < best.cost) best = { cos, sin, cost };
  });
  const side = addScaled(times(frame[1], best.cos), frame[2], best.sin);
  return { axes: [axis, side, cross(axis, side)], cost: best.cost };
}

function width(corners: Sighted[], cos: number, sin: number): number {
  let min = Infinity;
  let max = -Infinity;
  for (const { y, z } of corners) {
    min = Math.min(min, cos * y + sin * z);
    max = Math.max(max, cos * y + sin * z);
  }
  return max - min;
}

/** The convex outline seen along the frame's first axis, by Andrew's monotone chain. */
function outline(points: Vec3[], frame: Axes): Sighted[] {
  const sorted = points
    .map((point): Sighted => {
      const { x, y, z } = toFrame(frame, point);
      return { x, y, z, point };
    })
    .sort((a, b) => a.y - b.y || a.z - b.z);
  return sorted.length < 2 ? sorted : [...chain(sorted), ...chain(sorted.reverse())];
}

function chain(sorted: Sighted[]): Sighted[] {
  const kept: Sighted[] = [];
  for (const c of sorted) {
    while (kept.length >= 2 && !turnsLeft(kept[kept.length - 2], kept[kept.length - 1], c)) {
      kept.pop();
    }
    kept.push(c);
  }
  return kept.slice(0, -1);
}

function turnsLeft(a: Vec3, b: Vec3, c: Vec3): boolean {
  return (b.y - a.y) * (c.z - a.z) > (b.z - a.z) * (c.y - a.y);
}

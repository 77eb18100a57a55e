import { addToGroup } from '../../../math/grouping.js';
import { cross, distance, dot, greatest, least, subtract, unit } from '../../../math/vec3.js';
import type { Vec3 } from '../../../math/vectors.js';
import { type Box, overlap } from '../solid.js';
import { mix } from '../spans.js';
import { ORIGIN } from '../transforms.js';
import { type Frame, sideKey, type Triangle, type Vertex } from './polyhedron.js';

/** Where an edge, taken from its earlier vertex, passes through a triangle of the other operand. */
export interface Crossing {
  vertex: Vertex;
  through: Triangle;
  /** How far along the edge, from 0 to 1. */
  along: number;
  /** 1 if the edge goes in there, and -1 if it comes out. */
  entry: number;
}

/** Where two triangles meet. It runs so that the part of `first` outside the other is on its left. */
export interface Seam {
  first: Triangle;
  second: Triangle;
  from: Vertex;
  to: Vertex;
}

/** In margins: an exact crossing further than this from the nudged one is of faces that graze. */
const GRAZING = 64;
/** With no more triangles than this on one side, it is quickest to try every pair. */
const FEW = 8;

interface Boxed extends Box {
  triangle: Triangle;
}

function boxed(triangle: Triangle): Boxed {
  const [a, b, c] = triangle.corners;
  const min = least(least(a.nudged, b.nudged), c.nudged);
  return { triangle, min, max: greatest(greatest(a.nudged, b.nudged), c.nudged) };
}

/** Visits the pairs whose boxes overlap, by halving the second list. */
function eachPair(
  first: Boxed[],
  second: Boxed[],
  visit: (a: Triangle, b: Triangle) => void,
): void {
  if (second.length === 0) return;
  const min = second.map((box) => box.min).reduce(least);
  const max = second.map((box) => box.max).reduce(greatest);
  const near = first.filter((box) => overlap(box, { min, max }));
  if (near.length <= FEW || second.length <= FEW) {
    for (const a of near) for (const b of second) if (overlap(a, b)) visit(a.triangle, b.triangle);
    return;
  }
  const { x, y, z } = subtract(max, min);
  const axis = x > y && x > z ? 'x' : y > z ? 'y' : 'z';
  second.sort((a, b) => a.min[axis] + a.max[axis] - b.min[axis] - b.max[axis]);
  eachPair(near, second.splice(second.length >> 1), visit);
  eachPair(near, second, visit);
}

function volume(a: Vec3, b: Vec3, c: Vec3, d: Vec3): number {
  return dot(cross(subtract(b, a), subtract(c, a)), subtract(d, a));
}

/** Which way one edge passes another. Both triangles at an edge get the very same arithmetic. */
const passesLeft = (p: Vertex, q: Vertex, a: Vertex, b: Vertex): boolean =>
  a.id < b.id
    ? volume(p.nudged, q.nudged, a.nudged, b.nudged) > 0
    : volume(p.nudged, q.nudged, b.nudged, a.nudged) <= 0;

/** How far a point of a triangle's plane is beyond its sides. Zero within them. */
function overshoot(point: Vec3, { corners, face }: Triangle): number {
  return corners.reduce((most, { exact }, k) => {
    const outwards =
      unit(cross(subtract(corners[(k + 1) % 3].exact, exact), face.normal)) ?? ORIGIN;
    return Math.max(most, dot(subtract(point, exact), outwards));
  }, 0);
}

/** How two surfaces in general position cut each other. */
export class Crossings {
  readonly byEdge = new Map<number, Crossing[]>();
  readonly seams: Seam[] = [];
  /** False if rounding has made two decisions contradict each other. */
  isConsistent = true;

  constructor(
    first: Triangle[],
    second: Triangle[],
    private readonly frame: Frame,
  ) {
    eachPair(first.map(boxed), second.map(boxed), (a, b) => this.meet(a, b));
    for (const crossings of this.byEdge.values()) crossings.sort((a, b) => a.along - b.along);
  }

  /** In order from one vertex to the other, with `entry` for that direction. */
  along(from: Vertex, to: Vertex): Crossing[] {
    const crossings = this.byEdge.get(sideKey(from, to)) ?? [];
    if (from.id < to.id) return crossings;
    return crossings.map((crossing) => ({ ...crossing, entry: -crossing.entry })).reverse();
  }

  private meet(first: Triangle, second: Triangle): void {
    const starts: Vertex[] = [];
    const ends: Vertex[] = [];
    const pass = ({ corners }: Triangle, through: Triangle, sense: number): void => {
      const [a, b, c] = through.corners;
      const normal = cross(subtract(b.nudged, a.nudged), subtract(c.nudged, a.nudged));
      const heights = corners.map(({ nudged }) => dot(subtract(nudged, a.nudged), normal));
      for (let k = 0; k < 3; k++) {
        const next = (k + 1) % 3;
        if (heights[k] > 0 === heights[next] > 0) continue;
        const [i, j] = corners[k].id < corners[next].id ? [k, next] : [next, k];
        const vertex = this.crossing(corners[i], corners[j], through, [heights[i], heights[j]]);
        if (vertex) (heights[k] > 0 === sense > 0 ? starts : ends).push(vertex);
      }
    };
    pass(first, second, 1);
    pass(second, first, -1);
    if (starts.length !== ends.length) this.isConsistent = false;
    else starts.forEach((from, i) => this.seams.push({ first, second, from, to: ends[i] }));
  }

  /** For an edge whose ends are at these heights, on opposite sides of the triangle's plane. */
  private crossing(p: Vertex, q: Vertex, through: Triangle, heights: number[]): Vertex | undefined {
    const [a, b, c] = through.corners;
    const side = passesLeft(p, q, a, b);
    if (side !== passesLeft(p, q, b, c) || side !== passesLeft(p, q, c, a)) return undefined;
    const key = sideKey(p, q);
    const known = this.byEdge.get(key)?.find((crossing) => crossing.through === through);
    if (known) return known.vertex;

    const { frame } = this;
    const along = heights[0] / (heights[0] - heights[1]);
    const nudged = mix(p.nudged, q.nudged, along);
    const { point, normal } = through.face;
    const heightOf = (exact: Vec3): number => dot(subtract(exact, point), normal);
    const [start, end] = [heightOf(p.exact), heightOf(q.exact)];
    const share = start / (start - end);
    const span = distance(p.exact, q.exact);
    let exact = mix(p.exact, q.exact, share);
    // Without the nudge, the crossing may lie past the edge's end or the triangle's side.
    let miss = Math.max(-share * span, (share - 1) * span, overshoot(exact, through));
    if (!(frame.gap(exact, nudged) <= GRAZING * frame.margin)) {
      exact = mix(p.exact, q.exact, along);
      miss = normal === ORIGIN ? span : Math.abs(heightOf(exact));
    }
    // Each vertex has a point object of its own, which is how a solid tells them apart.
    const vertex = frame.vertex({ ...exact }, nudged, Math.min(miss, 2 * frame.margin));
    addToGroup(this.byEdge, key, { vertex, through, along, entry: heights[0] > 0 ? 1 : -1 });
    return vertex;
  }
}

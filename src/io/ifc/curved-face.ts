import { add, addScaled, distance, dot, midpoint, subtract, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { Delaunay } from './delaunay.js';
import { extentOf, FaceDomain, type Node } from './face-domain.js';
import { Unreadable } from './instance.js';
import { fractions, SAMPLING_MARGIN } from './spans.js';
import { mixUv, normalAt, stepTowards, type Surface, type Uv } from './surfaces.js';
import { Tessellation } from './tessellation.js';
import { areaVector } from './triangulation.js';

/** On a quadratic surface, no point of a triangle strays more than 4/3 as far as its worst edge. */
const WITHIN_TRIANGLE = (4 / 3) * SAMPLING_MARGIN;
/** Of a face's size: about the chord error of a circle of 32 sides. */
const COARSEST = 0.004;
/** Of a face's size: edges that lie further than this from the surface do not belong to it. */
const OFF_SURFACE = 0.02;
/** Of a face's size: a surface that strays by less than this is flat, but for rounding. */
const FLAT = 1e-9;
/** Of a period: an edge that spans more may cut through the solid, however near its middle is. */
const LONGEST_EDGE = 1 / 8;
/** The domain is never squeezed more than this, so that its angles stay clear of rounding. */
const NARROWEST = 1e-2;
const MOST_NODES = 40_000;
/** The flips that make a face's first triangles grow with the square of its outline. */
export const MOST_EDGE_STEPS = 1024;
/** The curvature is sampled at this many steps each way. */
const SAMPLES = 6;

/** The corners of the triangles of a face on a curved surface. It keeps the points of its loops. */
export function tessellateFace(
  surface: Surface,
  given: Vec3[][],
  isSameSense: boolean,
  tessellation: Tessellation,
): Vec3[] {
  const rim = given.flat();
  const spread = rim.length > 1 ? rim : [0, 1, 2].map((t) => surface.at([t, t / 2]));
  const size = spread.reduce((most, point) => Math.max(most, distance(point, spread[0])), 0);
  const tolerance = Math.min(tessellation.tolerance, COARSEST * size);
  const seams = new Tessellation(tolerance).share(0.5, MOST_EDGE_STEPS);
  const loops = new FaceDomain(surface, size, seams).layOut(
    isSameSense ? given : given.map((loop) => [...loop].reverse()),
  );

  const place = isotropic(surface, loops[0]);
  const isClockwise = areaVector(loops[0].map(({ uv }) => place(uv))).z < 0;
  if (isClockwise) loops[0].reverse();
  const nodes = loops.flat();
  const onSurface = nodes.map(({ uv }) => surface.at(uv));
  const offset = nodes.reduce(
    (most, { point }, i) => Math.max(most, distance(point, onSurface[i])),
    0,
  );
  if (!(offset <= OFF_SURFACE * size))
    throw new Unreadable('a curved face has edges that are off its surface');
  const mesh = new Delaunay(loops.map((loop) => loop.map(({ uv }) => place(uv))));

  const errors = new Map<number, number>();
  const errorOf = ([a, b]: number[]): number => {
    const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    const error =
      errors.get(key) ??
      strayOf(surface, [nodes[a].uv, nodes[b].uv], midpoint(onSurface[a], onSurface[b]));
    errors.set(key, error);
    return error;
  };
  const worstOf = (edges: number[][]): number =>
    edges.reduce((most, edge) => Math.max(most, errorOf(edge)), 0);
  // The loops are shared with other faces, so nothing beside them can be truer than they are.
  const floor = SAMPLING_MARGIN * worstOf(mesh.edges().filter(([a, b]) => !mesh.isInner(a, b)));
  const limit = Math.max(tolerance / WITHIN_TRIANGLE, floor);
  while (nodes.length < MOST_NODES) {
    const coarse = mesh.edges().filter((edge) => errorOf(edge) > limit);
    const before = nodes.length;
    for (const [a, b] of coarse.sort((p, q) => errorOf(q) - errorOf(p))) {
      if (!mesh.isInner(a, b) || nodes.length >= MOST_NODES) continue;
      const uv = mixUv(nodes[a].uv, nodes[b].uv, 0.5);
      const point = surface.at(uv);
      nodes.push({ uv, point });
      onSurface.push(point);
      mesh.split(a, b, place(uv));
    }
    if (nodes.length === before) break;
  }

  const stray = worstOf(mesh.edges());
  if (stray > FLAT * size) tessellation.record(WITHIN_TRIANGLE * stray + offset);
  return mesh.triangles().flatMap((corners) => {
    const [a, b, c] = corners.map((corner) => nodes[corner].point);
    if (a === b || b === c || c === a) return [];
    return isSameSense === isClockwise ? [a, c, b] : [a, b, c];
  });
}

/** A bound on how far the middle of a chord is from the surface. */
function strayOf(surface: Surface, [from, to]: Uv[], middle: Vec3): number {
  const uv = mixUv(from, to, 0.5);
  const gap = distance(surface.at(uv), middle);
  const isLong = surface.periods.some(
    (period, k) => period && Math.abs(to[k] - from[k]) > LONGEST_EDGE * period,
  );
  return isLong
    ? gap
    : Math.min(gap, distance(surface.at(stepTowards(surface, middle, uv)), middle));
}

/** Scales the parameters so that chords of one length stray about equally, whichever way they run. */
function isotropic(surface: Surface, outer: Node[]): (uv: Uv) => Vec3 {
  const [min, max] = extentOf(outer);
  const uvAt = (s: number, t: number): Uv => [mixUv(min, max, s)[0], mixUv(min, max, t)[1]];
  const at = (s: number, t: number): Vec3 => surface.at(uvAt(s, t));
  const step = 1 / SAMPLES;
  const inner = fractions(SAMPLES).slice(1, -1);
  let [alongU, alongV] = [Number.MIN_VALUE, Number.MIN_VALUE];
  for (const s of inner) {
    for (const t of inner) {
      const normal = normalAt(surface, uvAt(s, t));
      const bend = (ds: number, dt: number): Vec3 =>
        addScaled(add(at(s - ds, t - dt), at(s + ds, t + dt)), at(s, t), -2);
      const twist = Math.abs(dot(subtract(bend(step, step), bend(step, -step)), normal)) / 4;
      alongU = Math.max(alongU, Math.abs(dot(bend(step, 0), normal)) + twist);
      alongV = Math.max(alongV, Math.abs(dot(bend(0, step), normal)) + twist);
    }
  }
  const aspect = Math.min(Math.max(Math.sqrt(alongV / alongU), NARROWEST), 1 / NARROWEST);
  return ([u, v]) =>
    vec3((u - min[0]) / (max[0] - min[0]), (aspect * (v - min[1])) / (max[1] - min[1]), 0);
}

import { distance, length } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { idOf, type Value } from '../cad/parameters.js';
import { MOST_EDGE_STEPS, tessellateFace } from './curved-face.js';
import { readCurve, trim } from './curves.js';
import type { Instance } from './instance.js';
import { flipped, type Solid, solidOf, solidOfCorners, volumeOf, joined } from './solid.js';
import { pointsOf } from './spans.js';
import { readSurface } from './surfaces.js';
import type { Tessellation } from './tessellation.js';
import { areaVector, triangulateLoops, turnsAround } from './triangulation.js';

/** Reads faces. Those that meet get the same points, so that no crack opens between them. */
class FaceReader {
  private readonly points = new Map<number | undefined, Vec3>();
  private readonly edges = new Map<number, Vec3[]>();
  /** Edges take half of the tolerance, which leaves room for the faces between them. */
  private readonly alongEdges: Tessellation;

  constructor(private readonly tessellation: Tessellation) {
    this.alongEdges = tessellation.share(0.5, MOST_EDGE_STEPS);
  }

  shell(shell: Instance): Solid {
    return this.faces(shell, shell.list(0));
  }

  faces(owner: Instance, faces: Value[]): Solid {
    const { tessellation } = this;
    const corners = faces.flatMap((face) =>
      tessellation.attempt(() => this.face(owner.follow(face))),
    );
    tessellation.record(this.alongEdges.error);
    return solidOfCorners(corners);
  }

  private face(face: Instance): Vec3[] {
    const loops = face.children(0).map((bound) => {
      const loop = this.loop(bound.child(0));
      return bound.flag(1) ? loop : loop.reverse();
    });
    const surface = face.optional(1);
    if (!surface || surface.type === 'IFCPLANE') return flatFace(loops);
    return tessellateFace(readSurface(surface), loops, face.flag(2), this.tessellation);
  }

  private loop(loop: Instance): Vec3[] {
    if (loop.type === 'IFCPOLYLOOP') return loop.list(0).map((point) => this.point(loop, point));
    if (loop.type === 'IFCVERTEXLOOP') return [this.vertex(loop.child(0))];
    if (loop.type !== 'IFCEDGELOOP') throw loop.unsupported();
    return loop.children(0).flatMap((use) => {
      const points = this.edge(use.child(2));
      return use.flag(3) ? points.slice(0, -1) : points.slice(1).reverse();
    });
  }

  private edge(edge: Instance): Vec3[] {
    let points = this.edges.get(edge.id);
    if (points) return points;
    const [start, end] = [this.vertex(edge.child(0)), this.vertex(edge.child(1))];
    points = [start, end];
    if (edge.type === 'IFCEDGECURVE') {
      // The vertices bound an edge, so a curve's own trims add only their sense.
      let [curve, isForwards] = [edge.child(2), edge.flag(3)];
      for (; curve.type === 'IFCTRIMMEDCURVE'; curve = curve.child(0)) {
        isForwards = isForwards === curve.flag(3);
      }
      const spans = trim(curve, start, end, isForwards);
      const along = pointsOf(spans.length > 0 ? spans : readCurve(curve), this.alongEdges);
      points = [start, ...along.slice(1, -1), end];
    } else if (edge.type !== 'IFCEDGE') throw edge.unsupported();
    this.edges.set(edge.id, points);
    return points;
  }

  private vertex(vertex: Instance): Vec3 {
    return this.point(vertex, vertex.values[0]);
  }

  private point(owner: Instance, reference: Value): Vec3 {
    const point = this.points.get(idOf(reference)) ?? owner.follow(reference).asPoint();
    this.points.set(idOf(reference), point);
    return point;
  }
}

interface Outline {
  points: Vec3[];
  area: number;
  /** The distance of the furthest point from the first. */
  reach: number;
}

const outlineOf = (points: Vec3[]): Outline => ({
  points,
  area: length(areaVector(points)),
  reach: points.reduce((most, point) => Math.max(most, distance(point, points[0])), 0),
});

/** Whether a point is within a loop, or on a side of it. */
const holds = ({ points, reach }: Outline, point: Vec3): boolean =>
  distance(point, points[0]) <= reach && turnsAround(points, point) > 0.25;

/** The corners of a flat face's triangles. Files do not always say which loop is the outer one. */
function flatFace(given: Vec3[][]): Vec3[] {
  const loops = given
    .map((loop) => loop.filter((point, i) => distance(point, loop[(i + 1) % loop.length]) > 0))
    .filter((loop) => loop.length >= 3);
  if (loops.length === 1 && loops[0].length === 3) return loops[0];
  return (loops.length === 1 ? [loops] : nested(loops)).flatMap((face) => {
    const points = face.flat();
    return triangulateLoops(face).map((corner) => points[corner]);
  });
}

/** Each outer loop, followed by its holes. */
function nested(loops: Vec3[][]): Vec3[][][] {
  const faces: Outline[][] = [];
  for (const outline of loops.map(outlineOf).sort((a, b) => b.area - a.area)) {
    const { points } = outline;
    // A loop within a hole is an island, and starts a face of its own.
    const around = faces.find(
      (face) =>
        points.some((point) => holds(face[0], point)) &&
        !face.some((hole, i) => i > 0 && points.every((point) => holds(hole, point))),
    );
    if (around) around.push(outline);
    else faces.push([outline]);
  }
  return faces.map((face) => face.map(({ points }) => points));
}

/** A faceted or an advanced B-rep, with any voids. */
export function readBrep(item: Instance, tessellation: Tessellation): Solid[] {
  const reader = new FaceReader(tessellation);
  const outer = reader.shell(item.child(0));
  if (!item.has(1)) return [outer];
  const voids = item.children(1).map((shell) => reader.shell(shell));
  const sign = Math.sign(volumeOf(outer));
  return [
    joined([outer, ...voids.map((shell) => (sign * volumeOf(shell) > 0 ? flipped(shell) : shell))]),
  ];
}

export function readSurfaceModel(item: Instance, tessellation: Tessellation): Solid[] {
  const reader = new FaceReader(tessellation);
  return [joined(item.children(0).map((shell) => reader.shell(shell)))];
}

export const readShell = (item: Instance, tessellation: Tessellation): Solid[] => [
  new FaceReader(tessellation).shell(item),
];

export const readFace = (item: Instance, tessellation: Tessellation): Solid[] => [
  new FaceReader(tessellation).faces(item, [{ id: item.id }]),
];

/** The points that a face set's indices count through, which PnIndex may reorder. */
function indexedPoints(item: Instance, pnIndex: number): Vec3[] {
  const points = item.pointList(0);
  const order = item.values[pnIndex];
  // The first edition of IFC4 had a list of triples here, which indexed the normals.
  if (!Array.isArray(order) || order.length === 0 || Array.isArray(order[0])) return points;
  return item.asNumbers(order).map((number) => item.pick(points, number));
}

export function readTriangulated(item: Instance): Solid[] {
  const points = indexedPoints(item, 4);
  // In an irregular network, a negative flag marks a triangle that is a hole.
  const flags = item.has(5) ? item.asNumbers(item.values[5]) : [];
  const indices = item.list(3).flatMap((triangle, i) => {
    if (flags[i] < 0) return [];
    const numbers = item.asNumbers(triangle);
    if (numbers.length !== 3) throw item.fault('has a triangle without three corners');
    for (const number of numbers) item.pick(points, number);
    return numbers.map((number) => number - 1);
  });
  return [solidOf(points, indices)];
}

export function readPolygonal(item: Instance, tessellation: Tessellation): Solid[] {
  const points = indexedPoints(item, 3);
  const corners = item.list(2).flatMap((reference) =>
    tessellation.attempt(() => {
      const face = item.follow(reference);
      const loops = [face.values[0], ...(face.has(1) ? face.list(1) : [])];
      return flatFace(loops.map((loop) => face.asNumbers(loop).map((n) => face.pick(points, n))));
    }),
  );
  return [solidOfCorners(corners)];
}

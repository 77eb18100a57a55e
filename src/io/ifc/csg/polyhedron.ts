import { addToGroup } from '../../../math/grouping.js';
import {
  add,
  addScaled,
  cross,
  distance,
  dot,
  length,
  midpoint,
  subtract,
  times,
  vec3,
  vertexAt,
} from '../../../math/vec3.js';
import type { Vec3 } from '../../../math/vectors.js';
import { Unreadable } from '../instance.js';
import { type Box, type Solid, solidOfCorners } from '../solid.js';
import { ORIGIN, X, Y, Z } from '../transforms.js';
import { operandOf } from './operand.js';

export interface Vertex {
  /** Earlier vertices have lower numbers. */
  id: number;
  /** Where it is. */
  exact: Vec3;
  /** Where it is taken to be in every decision, measured from the frame's centre. */
  nudged: Vec3;
  /** How far it may be from the edge and the triangle whose crossing it is. */
  miss: number;
}

/** Adjacent triangles in one plane. */
export interface Face {
  point: Vec3;
  /** Zero if the face is too narrow to have one. */
  normal: Vec3;
}

export interface Triangle {
  corners: Vertex[];
  face: Face;
}

export interface Polyhedron {
  triangles: Triangle[];
  /** False if it is only a surface. */
  isClosed: boolean;
}

/** Of the first operand's size: above the rounding of a direction that is written to six digits. */
const LEAST_MARGIN = 2e-6;
/** Of the first operand's size: below any real feature. */
const MOST_MARGIN = 2e-5;
/** Of the margin: far above the rounding of float64, and too little to bend a face. */
const JITTER = 1e-3;
/** In margins: the furthest that the tip of a sharp corner is moved. */
const LONGEST_NUDGE = 8;
/** Keeps a corner with fewer than three distinct faces from sliding along them. */
const DAMPING = 1e-7;

/** A key for the edge from one vertex to another. Their numbers stay far below 2²⁶. */
export const edgeKey = (from: Vertex, to: Vertex): number => from.id * 2 ** 26 + to.id;
export const sideKey = (a: Vertex, b: Vertex): number =>
  a.id < b.id ? edgeKey(a, b) : edgeKey(b, a);

/** The vertices and the scale that the operands of some Booleans share. */
export class Frame {
  /** Faces that are nearer than this are taken to be flush. */
  readonly margin: number;
  /** No vertex is nudged further than this. */
  readonly reach: number;
  /** How far a vertex lies from where the faces that make it meet. */
  error = 0;
  private vertices = 0;
  private state = 1;

  private readonly centre: Vec3;

  /** `resolution` is the margin to take if the size of the first operand allows it. */
  constructor({ min, max }: Box, resolution: number) {
    const size = distance(min, max);
    if (!(size > 0 && size < Infinity)) throw new Unreadable('an operand has no finite size');
    this.centre = midpoint(min, max);
    this.margin = Math.min(Math.max(resolution, LEAST_MARGIN * size), MOST_MARGIN * size);
    this.reach = (2 * LONGEST_NUDGE + JITTER) * this.margin;
  }

  vertex(exact: Vec3, nudged = subtract(exact, this.centre), miss = 0): Vertex {
    return { id: this.vertices++, exact, nudged, miss };
  }

  /** How far a point is from a nudged one. */
  gap(exact: Vec3, nudged: Vec3): number {
    return distance(subtract(exact, this.centre), nudged);
  }

  polyhedronOf(solid: Solid): Polyhedron {
    const { positions, indices, isClosed } = operandOf(solid, this.margin);
    const vertices = Array.from({ length: positions.length / 3 }, (_, i) =>
      this.vertex(vertexAt(positions, i)),
    );
    const all: Vertex[][] = [];
    for (let i = 0; i < indices.length; i += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => vertices[indices[i + k]]);
      if (a !== b && b !== c && c !== a) all.push([a, b, c]);
    }
    return { triangles: groupIntoFaces(all, this.margin), isClosed };
  }

  /**
   * Moves every face out by one to two margins, or in if `sign` is negative, and every vertex a
   * little at random. No vertex, edge or face then coincides with one of another operand.
   */
  nudge(triangles: Triangle[], sign: number): void {
    const normals = new Map<Vertex, Set<Vec3>>();
    for (const { corners, face } of triangles) {
      for (const corner of corners)
        normals.set(corner, (normals.get(corner) ?? new Set<Vec3>()).add(face.normal));
    }
    const growth = sign * this.margin * (1 + this.random());
    for (const [vertex, around] of normals) {
      const jitter = vec3(this.random() - 0.5, this.random() - 0.5, this.random() - 0.5);
      const grown = addScaled(subtract(vertex.exact, this.centre), offsetOf([...around]), growth);
      vertex.nudged = addScaled(grown, jitter, JITTER * this.margin);
    }
  }

  /** Back at their exact places, the slivers that nudging made have no width, and are closed up. */
  solidOf(triangles: Triangle[]): Solid {
    const merged = new Map<Vertex, Vertex>();
    const survivor = (vertex: Vertex): Vertex => {
      let last = vertex;
      for (let next = merged.get(last); next; next = merged.get(last)) last = next;
      return last;
    };
    for (const { corners } of triangles) {
      corners.forEach((corner, k) => {
        this.error = Math.max(this.error, corner.miss);
        const [a, b] = [survivor(corner), survivor(corners[(k + 1) % 3])];
        if (a === b || !this.isSliver(a, b)) return;
        if (a.id < b.id) merged.set(b, a);
        else merged.set(a, b);
      });
    }
    for (const vertex of merged.keys()) {
      this.error = Math.max(this.error, distance(vertex.exact, survivor(vertex).exact));
    }
    const kept = triangles
      .map(({ corners }) => corners.map(survivor))
      .filter(([a, b, c]) => a !== b && b !== c && c !== a);
    return solidOfCorners(kept.flat().map(({ exact }) => exact));
  }

  /** Whether a short edge is of the nudge's making, and not a side of a finely divided curve. */
  private isSliver(a: Vertex, b: Vertex): boolean {
    const edge = subtract(b.exact, a.exact);
    const change = distance(edge, subtract(b.nudged, a.nudged));
    return length(edge) < Math.min(this.margin, 2 * change);
  }

  /** Lehmer's generator, so that a file always gives the same triangles. */
  private random(): number {
    this.state = (this.state * 48271) % 0x7fffffff;
    return this.state / 0x7fffffff;
  }
}

/** The move that comes nearest to being one unit along each of these normals. */
function offsetOf(normals: Vec3[]): Vec3 {
  const [a, b, c] = [X, Y, Z].map((axis) =>
    normals.reduce(
      (sum, normal) => addScaled(sum, normal, dot(normal, axis)),
      times(axis, DAMPING),
    ),
  );
  const sum = normals.reduce(add, ORIGIN);
  const cofactors = vec3(dot(sum, cross(b, c)), dot(sum, cross(c, a)), dot(sum, cross(a, b)));
  const offset = times(cofactors, 1 / dot(a, cross(b, c)));
  return times(offset, Math.min(1, LONGEST_NUDGE / length(offset)));
}

/** Each face spreads from its widest triangle, whose plane is the best known. */
function groupIntoFaces(all: Vertex[][], margin: number): Triangle[] {
  const shapes = all.map((corners) => {
    const [a, b, c] = corners.map(({ exact }) => exact);
    const area = cross(subtract(b, a), subtract(c, a));
    const width = length(area) / Math.max(distance(a, b), distance(b, c), distance(c, a));
    return { corners, area, width };
  });
  type Shape = (typeof shapes)[number];
  const byEdge = new Map<number, Shape[]>();
  for (const shape of shapes) {
    shape.corners.forEach((from, k) =>
      addToGroup(byEdge, edgeKey(from, shape.corners[(k + 1) % 3]), shape),
    );
  }
  const flat = JITTER * margin;
  const faces = new Map<Shape, Face>();
  for (const seed of shapes.sort((a, b) => b.width - a.width)) {
    if (faces.has(seed)) continue;
    const normal = seed.width > margin ? times(seed.area, 1 / length(seed.area)) : ORIGIN;
    const face = { point: seed.corners[0].exact, normal };
    const belongs = (shape: Shape): boolean =>
      !faces.has(shape) &&
      (shape.width <= flat || dot(shape.area, normal) > 0) &&
      shape.corners.every(
        ({ exact }) => Math.abs(dot(subtract(exact, face.point), normal)) <= flat,
      );
    faces.set(seed, face);
    const members = normal === ORIGIN ? [] : [seed];
    for (const { corners } of members) {
      corners.forEach((to, k) => {
        for (const next of byEdge.get(edgeKey(corners[(k + 1) % 3], to))?.filter(belongs) ?? []) {
          faces.set(next, face);
          members.push(next);
        }
      });
    }
  }
  return [...faces].map(([{ corners }, face]) => ({ corners, face }));
}

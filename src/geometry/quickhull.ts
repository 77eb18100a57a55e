// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). Every decision is an exact sign, so the surface
// is always convex and no faces need merging. Rounded values only choose which point comes next.
import type { ExactSigns } from '../runtime/exact-signs.js';
import { faceOf, following } from './half-edges.js';
import { mix } from './hash.js';
import { roughVolume } from './hull-simplex.js';

const NONE = -1;

/** The surface of the hull of points that span a volume. */
export class Quickhull {
  /** By edge: the point it starts from, and the edge that runs the other way. */
  private readonly origins: number[] = [];
  private readonly twins: number[] = [];
  /** By face: the head of its list of points in front of it, which is the farthest of them. */
  private readonly farthest: number[] = [];
  private readonly heights: number[] = [];
  private readonly isRemoved: boolean[] = [];
  /** By point: the next in its face's list. */
  private readonly nextOutside: number[];
  private readonly spareFaces: number[] = [];
  /** Faces that may have points in front. Taking them in rounds refines the hull evenly. */
  private waiting: number[] = [];

  constructor(
    private readonly points: Float64Array,
    private readonly signs: ExactSigns,
    simplex: number[],
  ) {
    const count = points.length / 3;
    this.nextOutside = new Array<number>(count).fill(NONE);
    const faces = this.addTetrahedron(simplex);
    for (const point of shuffledRange(count)) this.assign(point, faces, 0);
    while (this.waiting.length > 0) {
      const round = this.waiting;
      this.waiting = [];
      for (const face of round) if (this.farthest[face] !== NONE) this.addFarthestPoint(face);
    }
  }

  /** Three points for each face, counter-clockwise from outside. */
  listCorners(): number[] {
    return this.origins.filter((_, edge) => !this.isRemoved[faceOf(edge)]);
  }

  /** Whether some vertex lies within a flat face or a straight edge, and those that do not. */
  findExtremePoints(): { areAll: boolean; extreme: number[] } {
    const { origins, twins } = this;
    const creases = new Array<number>(this.nextOutside.length).fill(0);
    let faceCount = 0;
    for (let face = 0; face < this.isRemoved.length; face++) {
      if (this.isRemoved[face]) continue;
      faceCount++;
      for (let edge = 3 * face; edge < 3 * face + 3; edge++) {
        const twin = twins[edge];
        if (twin < edge || this.sideOf(face, origins[following(following(twin))]) === 0) continue;
        creases[origins[edge]]++;
        creases[origins[twin]]++;
      }
    }
    const extreme = [];
    for (let point = 0; point < creases.length; point++)
      if (creases[point] >= 3) extreme.push(point);
    // By Euler's formula, a closed surface of triangles has 2V - 4 faces.
    return { areAll: faceCount === 2 * extreme.length - 4, extreme };
  }

  private sideOf(face: number, point: number): number {
    const { origins } = this;
    return this.signs.side(origins[3 * face], origins[3 * face + 1], origins[3 * face + 2], point);
  }

  private addFace(a: number, b: number, c: number): number {
    const face = this.spareFaces.pop() ?? this.farthest.length;
    this.origins[3 * face] = a;
    this.origins[3 * face + 1] = b;
    this.origins[3 * face + 2] = c;
    for (let i = 0; i < 3; i++) this.twins[3 * face + i] = NONE;
    this.farthest[face] = NONE;
    this.heights[face] = 0;
    this.isRemoved[face] = false;
    return face;
  }

  private join(edge: number, twin: number): void {
    this.twins[edge] = twin;
    this.twins[twin] = edge;
  }

  private addTetrahedron([a, b, c, apex]: number[]): number[] {
    const base = this.signs.side(a, b, c, apex) < 0 ? this.addFace(a, b, c) : this.addFace(a, c, b);
    return [base, ...this.addCone([3 * base + 2, 3 * base + 1, 3 * base], apex)];
  }

  /** Closes the hole that the rim's edges, in order, surround. */
  private addCone(rim: number[], apex: number): number[] {
    const cone = [];
    for (const edge of rim) {
      const face = this.addFace(this.origins[following(edge)], this.origins[edge], apex);
      this.join(3 * face, edge);
      cone.push(face);
    }
    for (let i = 0, before = cone.length - 1; i < cone.length; before = i++) {
      this.join(3 * cone[before] + 1, 3 * cone[i] + 2);
    }
    return cone;
  }

  /** Lists the point under a face that it sees, if any, searching outwards from `start`. */
  private assign(point: number, faces: number[], start: number): void {
    const count = faces.length;
    for (let step = 0; step < count; step++) {
      const offset = step & 1 ? count - ((step + 1) >> 1) : step >> 1;
      const face = faces[(start + offset) % count];
      if (this.sideOf(face, point) > 0) return this.listUnder(face, point);
    }
  }

  private listUnder(face: number, point: number): void {
    const { origins, nextOutside } = this;
    const at = 3 * face;
    const height = roughVolume(this.points, origins[at], origins[at + 1], origins[at + 2], point);
    const head = this.farthest[face];
    if (head === NONE) this.waiting.push(face);
    if (head === NONE || height > this.heights[face]) {
      nextOutside[point] = head;
      this.farthest[face] = point;
      this.heights[face] = height;
    } else {
      nextOutside[point] = nextOutside[head];
      nextOutside[head] = point;
    }
  }

  private addFarthestPoint(first: number): void {
    const apex = this.farthest[first];
    const removed = [first];
    /** For each removed face, a place on the rim that is near it. */
    const places = [0];
    const rim: number[] = [];
    // A depth-first walk that takes each face's edges in turn meets the rim in order.
    const edges = [3 * first + 2, 3 * first + 1, 3 * first];
    this.isRemoved[first] = true;
    for (let edge = edges.pop(); edge !== undefined; edge = edges.pop()) {
      const twin = this.twins[edge];
      const face = faceOf(twin);
      if (this.isRemoved[face]) continue;
      if (this.sideOf(face, apex) > 0) {
        this.isRemoved[face] = true;
        removed.push(face);
        places.push(rim.length);
        edges.push(following(following(twin)), following(twin));
      } else {
        rim.push(twin);
      }
    }

    const cone = this.addCone(rim, apex);
    for (let i = 0; i < removed.length; i++) {
      const face = removed[i];
      for (let point = this.farthest[face]; point !== NONE;) {
        const next = this.nextOutside[point];
        if (point !== apex) this.assign(point, cone, places[i]);
        point = next;
      }
      this.farthest[face] = NONE;
      this.spareFaces.push(face);
    }
  }
}

/** The same order every time. It breaks ties in height, which the input's order might do badly. */
function shuffledRange(count: number): number[] {
  const order = new Array<number>(count).fill(0);
  for (let i = 1; i < count; i++) {
    const j = (mix(count, i) >>> 1) % (i + 1);
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}

import { cross, dot, subtract, unit, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Face } from './bodies.js';

/** Above any vertex's number, and exact when squared. */
const KEY_BASE = 2 ** 26;
/** A new vertex is beside its side, so it never has to displace more triangles than this. */
const LARGEST_CAVITY = 64;
/** The cosine of the sharpest crease that a flip may make within a face. */
const LEAST_FLATNESS = 0.5;

export interface Triangle {
  corners: number[];
  /** Undefined for a plane polygon. */
  face: Face | undefined;
}

/** A solid or a shell. */
export interface Shell {
  positions: number[];
  triangles: Triangle[];
}

export type Side = [number, number];

export const keyOf = (a: number, b: number): number => Math.min(a, b) * KEY_BASE + Math.max(a, b);

export const sidesOf = ({ corners: [a, b, c] }: Triangle): Side[] => [
  [a, b],
  [b, c],
  [c, a],
];

const apexOf = ({ corners }: Triangle, a: number, b: number): number =>
  corners[0] + corners[1] + corners[2] - a - b;

/** Joins the faces of a shell, and each face across its seam, where their vertices coincide. */
export function weld({ positions, triangles }: Shell): Shell {
  const firstAt = new Map<string, number>();
  const welded = Array.from({ length: positions.length / 3 }, (_, i) => {
    const place = positions.slice(3 * i, 3 * i + 3).join();
    if (!firstAt.has(place)) firstAt.set(place, i);
    return firstAt.get(place) ?? i;
  });
  return {
    positions,
    triangles: triangles
      .map(({ corners, face }) => ({ corners: corners.map((i) => welded[i]), face }))
      .filter(({ corners: [a, b, c] }) => a !== b && b !== c && c !== a),
  };
}

/** The sides of a welded shell that only one triangle has. */
export function openSidesOf({ triangles }: Shell): { side: Side; face: Face | undefined }[] {
  const found = new Map<number, { side: Side; face: Face | undefined } | null>();
  for (const triangle of triangles) {
    for (const side of sidesOf(triangle)) {
      const key = keyOf(...side);
      found.set(key, found.has(key) ? null : { side, face: triangle.face });
    }
  }
  return [...found.values()].filter((open) => open !== null);
}

/** A copy of a welded shell whose sides can be flipped and split, without folding a face. */
export class Triangulation {
  readonly positions: number[];
  readonly triangles = new Set<Triangle>();
  private readonly byHalfEdge = new Map<number, Triangle>();
  /** Sides that two triangles run along in the same direction. They are left as they are. */
  private readonly frozen = new Set<number>();

  constructor({ positions, triangles }: Shell) {
    this.positions = positions.slice();
    for (const triangle of triangles) {
      for (const [a, b] of sidesOf(triangle)) if (this.leftOf(a, b)) this.frozen.add(keyOf(a, b));
      this.add(triangle);
    }
  }

  at(vertex: number): Vec3 {
    return vertexAt(this.positions, vertex);
  }

  /** The triangle that runs from `a` to `b`. */
  leftOf(a: number, b: number): Triangle | undefined {
    return this.frozen.has(keyOf(a, b)) ? undefined : this.byHalfEdge.get(a * KEY_BASE + b);
  }

  /** The other diagonal of the two triangles on a side within a face, if it could take its place. */
  diagonalOf(a: number, b: number): Side | undefined {
    const [left, right] = [this.leftOf(a, b), this.leftOf(b, a)];
    if (!left || !right || left.face !== right.face) return undefined;
    const [c, d] = [apexOf(left, a, b), apexOf(right, a, b)];
    if (c === d || this.leftOf(c, d) || this.leftOf(d, c) || this.frozen.has(keyOf(c, d)))
      return undefined;
    const first = unit(this.normalOf(this.at(a), d, c));
    const second = unit(this.normalOf(this.at(b), c, d));
    return first && second && dot(first, second) > LEAST_FLATNESS ? [c, d] : undefined;
  }

  /** Replaces a side with the diagonal that `diagonalOf` gave. */
  flip(a: number, b: number, [c, d]: Side): void {
    const face = this.leftOf(a, b)?.face;
    for (const triangle of [this.leftOf(a, b), this.leftOf(b, a)]) {
      if (triangle) this.remove(triangle);
    }
    this.add({ corners: [a, d, c], face });
    this.add({ corners: [b, c, d], face });
  }

  /**
   * Replaces a side with two that meet at `point`, and returns the new triangles. Where the point is
   * beyond the side's own triangle, as on the rim of a hole, those in its way are replaced too.
   * Returns none if the face's border is in its way.
   */
  split(a: number, b: number, point: Vec3): Triangle[] {
    const vertex = this.positions.length / 3;
    const cavity = new Set<Triangle>();
    const fan: Triangle[] = [];
    const reached = new Set([a, b]);
    const dig = (from: number, to: number, triangle: Triangle, normal: Vec3): boolean => {
      const apex = apexOf(triangle, from, to);
      if (reached.has(apex) || cavity.add(triangle).size > LARGEST_CAVITY) return false;
      reached.add(apex);
      const { face } = triangle;
      return [
        [to, apex],
        [apex, from],
      ].every(([p, q]) => {
        if (dot(this.normalOf(point, p, q), normal) > 0)
          return fan.push({ corners: [vertex, p, q], face });
        const next = this.leftOf(q, p);
        return next && next.face === face && dig(q, p, next, normal);
      });
    };
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      const triangle = this.leftOf(from, to);
      if (!triangle) continue;
      const normal = this.normalOf(this.at(from), to, apexOf(triangle, from, to));
      if (!dig(from, to, triangle, normal)) return [];
    }
    this.positions.push(point.x, point.y, point.z);
    for (const triangle of cavity) this.remove(triangle);
    for (const triangle of fan) this.add(triangle);
    return fan;
  }

  /** As `split`, for an open side, which is split even if that folds its face. Returns the new vertex. */
  splitBorder(a: number, b: number, point: Vec3): number {
    const vertex = this.positions.length / 3;
    if (this.split(a, b, point).length > 0) return vertex;
    const triangle = this.leftOf(a, b);
    if (!triangle) return a;
    const [apex, { face }] = [apexOf(triangle, a, b), triangle];
    this.positions.push(point.x, point.y, point.z);
    this.remove(triangle);
    this.add({ corners: [a, vertex, apex], face });
    this.add({ corners: [vertex, b, apex], face });
    return vertex;
  }

  private normalOf(point: Vec3, b: number, c: number): Vec3 {
    return cross(subtract(this.at(b), point), subtract(this.at(c), point));
  }

  private add(triangle: Triangle): void {
    this.triangles.add(triangle);
    for (const [a, b] of sidesOf(triangle)) this.byHalfEdge.set(a * KEY_BASE + b, triangle);
  }

  private remove(triangle: Triangle): void {
    this.triangles.delete(triangle);
    for (const [a, b] of sidesOf(triangle)) this.byHalfEdge.delete(a * KEY_BASE + b);
  }
}

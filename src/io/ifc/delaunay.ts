import type { Vec3 } from '../../math/vectors.js';
import { triangulateLoops } from './triangulation.js';

/** More points than any face has. */
const MOST_POINTS = 2 ** 26;
/** In radians: four points that are this near to one circle are left alone, so flipping ends. */
const COCIRCULAR = 1e-7;

const keyOf = (from: number, to: number): number => from * MOST_POINTS + to;

/** A constrained Delaunay triangulation of loops in the plane z = 0, the outer one anticlockwise. */
export class Delaunay {
  private readonly points: Vec3[];
  /** The third corner of the triangle on the left of each edge. */
  private readonly apexes = new Map<number, number>();

  constructor(loops: Vec3[][]) {
    this.points = loops.flat();
    const corners = triangulateLoops(loops);
    for (let i = 0; i < corners.length; i += 3)
      this.set(corners[i], corners[i + 1], corners[i + 2]);
    this.restore(this.edges());
  }

  /** Each edge once. */
  edges(): number[][] {
    return this.halfEdges().filter(([a, b]) => a < b || !this.isInner(a, b));
  }

  triangles(): number[][] {
    return this.halfEdges().filter(([a, b, c]) => a < b && a < c);
  }

  isInner(a: number, b: number): boolean {
    return this.apexes.has(keyOf(a, b)) && this.apexes.has(keyOf(b, a));
  }

  /** Adds the next point, in the middle of an inner edge. */
  split(a: number, b: number, middle: Vec3): void {
    const [c, d] = this.remove(a, b);
    const added = this.points.push(middle) - 1;
    const around = [
      [b, c],
      [c, a],
      [a, d],
      [d, b],
    ];
    for (const [from, to] of around) this.set(from, to, added);
    this.restore(around);
  }

  private halfEdges(): number[][] {
    return Array.from(this.apexes, ([key, apex]) => [
      Math.floor(key / MOST_POINTS),
      key % MOST_POINTS,
      apex,
    ]);
  }

  private set(a: number, b: number, c: number): void {
    this.apexes.set(keyOf(a, b), c).set(keyOf(b, c), a).set(keyOf(c, a), b);
  }

  private apexesOf(a: number, b: number): number[] {
    return [keyOf(a, b), keyOf(b, a)].map((key) => this.apexes.get(key) ?? -1);
  }

  private remove(a: number, b: number): number[] {
    const apexes = this.apexesOf(a, b);
    this.apexes.delete(keyOf(a, b));
    this.apexes.delete(keyOf(b, a));
    return apexes;
  }

  /** Lawson's flips. Each one widens the angles, and a face that overlaps itself is given up on. */
  private restore(suspects: number[][]): void {
    let left = this.points.length ** 2;
    for (let edge = suspects.pop(); edge && left > 0; edge = suspects.pop()) {
      const [a, b] = edge;
      if (!this.isInner(a, b)) continue;
      const [c, d] = this.apexesOf(a, b);
      if (this.angle(c, a, b) + this.angle(d, a, b) <= Math.PI + COCIRCULAR) continue;
      if (c === d || this.apexes.has(keyOf(c, d)) || this.apexes.has(keyOf(d, c))) continue;
      this.set(c, a, d);
      this.set(d, b, c);
      this.remove(a, b);
      suspects.push([b, c], [c, a], [a, d], [d, b]);
      left--;
    }
  }

  private angle(apex: number, a: number, b: number): number {
    const { x, y } = this.points[apex];
    const [p, q] = [this.points[a], this.points[b]];
    const sine = (p.x - x) * (q.y - y) - (p.y - y) * (q.x - x);
    return Math.atan2(Math.abs(sine), (p.x - x) * (q.x - x) + (p.y - y) * (q.y - y));
  }
}

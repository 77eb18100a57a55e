// A convex polytope in which three edges meet at each vertex, as in Powell and Abel (2015). A cut
// needs only the side that each vertex is on, and leaves a closed surface whatever rounding made of
// those sides. Where more edges should meet, several vertices share a place.
import type { Plane } from './plane.js';

/** Bit k of a corner is its end of axis k. Neighbours list their axes in opposite orders. */
const BOX_TWINS = [
  5, 7, 12, 17, 10, 0, 20, 1, 9, 8, 4, 21, 2, 19, 15, 14, 22, 3, 23, 13, 6, 11, 16, 18,
];

const nextAround = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);
const vertexOf = (edge: number): number => (edge / 3) | 0;

let heights = /* @__PURE__ */ new Float64Array(64);
let marks = /* @__PURE__ */ new Int32Array(192);

/** A part is built in these and then copied, which is the quickest way to make a small array. */
const newPoints = [0.5];
const newTwins = [0];

/** A volume and its first moments, and the area of its surface. */
export interface Measures {
  volume: number;
  x: number;
  y: number;
  z: number;
  area: number;
}

export class Cell {
  /** The least and greatest height of a vertex, as `span` last found them. */
  low = 0;
  high = 0;

  constructor(
    readonly points: number[],
    /** Half-edge 3v + k leaves vertex v. For each, the one that runs back along it. */
    readonly twins: readonly number[],
  ) {}

  /** A box under an affine map. */
  static box(low: readonly number[], high: readonly number[], m: readonly number[]): Cell {
    const points: number[] = [];
    for (let corner = 0; corner < 8; corner++) {
      const x = (corner & 1 ? high : low)[0];
      const y = (corner & 2 ? high : low)[1];
      const z = (corner & 4 ? high : low)[2];
      for (let i = 0; i < 3; i++) points.push(m[i] * x + m[3 + i] * y + m[6 + i] * z + m[9 + i]);
    }
    return new Cell(points, BOX_TWINS);
  }

  span(plane: Plane): this {
    const { points } = this;
    let low = Infinity;
    let high = -Infinity;
    for (let at = 0; at < points.length; at += 3) {
      const height = plane.height(points[at], points[at + 1], points[at + 2]);
      if (height < low) low = height;
      if (height > high) high = height;
    }
    this.low = low;
    this.high = high;
    return this;
  }

  /** The parallel plane that halves its width. */
  halving(plane: Plane): Plane {
    this.span(plane);
    return plane.raised((this.low + this.high) / 2);
  }

  /**
   * What is behind a plane (`side` -1) or in front of it (1), or null if nothing is by more than
   * `slack`. The vertices that the cut makes come last.
   */
  part(plane: Plane, side: number, slack: number): Cell | null {
    const { points, twins } = this;
    const count = points.length / 3;
    if (heights.length < count) heights = new Float64Array(2 * count);
    if (marks.length < count) marks = new Int32Array(6 * count);
    let kept = 0;
    let isCut = false;
    for (let v = 0; v < count; v++) {
      const height = side * plane.height(points[3 * v], points[3 * v + 1], points[3 * v + 2]);
      if (height < -slack) isCut = true;
      heights[v] = Math.abs(height) > slack ? height : 0;
      marks[v] = height > slack ? kept++ : -1;
    }
    if (kept === 0) return null;
    if (!isCut) return this;

    // Each kept vertex has at most three edges that are cut.
    while (newTwins.length < 12 * kept) {
      newPoints.push(0);
      newTwins.push(0);
    }
    let added = 3 * kept;
    for (let v = 0; v < count; v++) {
      if (marks[v] < 0) continue;
      for (let k = 0; k < 3; k++) {
        const edge = 3 * marks[v] + k;
        newPoints[edge] = points[3 * v + k];
        const twin = twins[3 * v + k];
        const w = vertexOf(twin);
        if (marks[w] >= 0) {
          newTwins[edge] = twin + 3 * (marks[w] - w);
          continue;
        }
        // From the far end, so that a vertex on the plane stays exactly where it is.
        const share = heights[w] / (heights[w] - heights[v]);
        for (let i = 0; i < 3; i++) {
          newPoints[added + i] =
            points[3 * w + i] + share * (points[3 * v + i] - points[3 * w + i]);
        }
        newTwins[edge] = added;
        newTwins[added] = edge;
        added += 3;
      }
    }
    // A face that was cut is followed from one new vertex to the next, and closed there.
    for (let start = 3 * kept; start < added; start += 3) {
      let back = newTwins[start];
      while (back < 3 * kept) back = newTwins[nextAround(back)];
      newTwins[start + 2] = back + 1;
      newTwins[back + 1] = start + 2;
    }
    return new Cell(newPoints.slice(0, added), newTwins.slice(0, added));
  }

  /** The polygon in which a plane cuts it, or none. */
  section(plane: Plane): number[] {
    const behind = this.part(plane, -1, 0);
    if (behind === null || behind === this) return [];
    const { points, twins } = behind;
    const polygon: number[] = [];
    // The last vertex is a new one, and the second edge of each of those runs along the cut.
    const start = points.length - 3;
    let at = start;
    do {
      polygon.push(points[at], points[at + 1], points[at + 2]);
      at = twins[at + 1] - 2;
    } while (at !== start);
    return polygon;
  }

  /** The mean of each face's vertices. */
  faceCentres(): number[] {
    const { points, twins } = this;
    const centres: number[] = [];
    const isSeen = twins.map(() => false);
    for (let first = 0; first < twins.length; first++) {
      const sum = [0, 0, 0];
      let count = 0;
      for (let edge = first; !isSeen[edge]; edge = nextAround(twins[edge]), count++) {
        isSeen[edge] = true;
        for (let i = 0; i < 3; i++) sum[i] += points[3 * vertexOf(edge) + i];
      }
      if (count > 0) centres.push(sum[0] / count, sum[1] / count, sum[2] / count);
    }
    return centres;
  }

  /** A point well inside. Uneven weights keep it off the planes of symmetry, where sheets may lie. */
  innerPoint(out: Float64Array): Float64Array {
    const { points } = this;
    // prettier-ignore
    let x = 0, y = 0, z = 0, total = 0;
    for (let at = 0; at < points.length; at += 3) {
      const weight = 1 + 1 / (at + Math.PI);
      x += weight * points[at];
      y += weight * points[at + 1];
      z += weight * points[at + 2];
      total += weight;
    }
    out[0] = x / total;
    out[1] = y / total;
    out[2] = z / total;
    return out;
  }

  /** Sums the tetrahedra between its first vertex and a fan over each face. */
  measure(): Measures {
    const { points: p, twins } = this;
    if (marks.length < twins.length) marks = new Int32Array(2 * twins.length);
    marks.fill(0, 0, twins.length);
    // prettier-ignore
    let sixfold = 0, x = 0, y = 0, z = 0, twiceArea = 0;
    for (let first = 0; first < twins.length; first++) {
      if (marks[first]) continue;
      const a = first - (first % 3);
      // prettier-ignore
      const ax = p[a] - p[0], ay = p[a + 1] - p[1], az = p[a + 2] - p[2];
      // prettier-ignore
      let ux = 0, uy = 0, uz = 0, faceX = 0, faceY = 0, faceZ = 0;
      for (let edge = nextAround(twins[first]); edge !== first; edge = nextAround(twins[edge])) {
        marks[edge] = 1;
        const b = edge - (edge % 3);
        // prettier-ignore
        const vx = p[b] - p[a], vy = p[b + 1] - p[a + 1], vz = p[b + 2] - p[a + 2],
          nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
        const size = ax * nx + ay * ny + az * nz;
        sixfold += size;
        x += size * (3 * ax + ux + vx);
        y += size * (3 * ay + uy + vy);
        z += size * (3 * az + uz + vz);
        faceX += nx;
        faceY += ny;
        faceZ += nz;
        ux = vx;
        uy = vy;
        uz = vz;
      }
      twiceArea += Math.sqrt(faceX * faceX + faceY * faceY + faceZ * faceZ);
    }
    // A mirrored box has its faces the other way round.
    const scale = Math.sign(sixfold) / 24;
    const volume = Math.abs(sixfold) / 6;
    return {
      volume,
      x: x * scale + volume * p[0],
      y: y * scale + volume * p[1],
      z: z * scale + volume * p[2],
      area: twiceArea / 2,
    };
  }
}

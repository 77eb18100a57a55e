import { addScaled, distance, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Face } from './bodies.js';
import type { Geometry } from './geometry.js';

/** Along a side. The quarters find the bulges of an S, whose middle is on its chord. */
const SAMPLES = [0.5, 0.25, 0.75];
/** A cubic that vanishes at both ends peaks within 10% of the largest of these samples. */
const BETWEEN_SAMPLES = 1.1;
/** A sample must pass the worst so far by this factor to be worth an exact answer. */
const SLACK = 1.02;
/** A side belongs to a curve if its ends are this many times nearer to it than its middle is. */
const ON_CURVE = 4;

/** Measures how far triangles are from the faces that they stand for, in the faces' units. */
export class Deviation {
  private ofVertices: number;
  private ofTriangles: number;

  /** Distances up to `noise` are the arithmetic's own. `looseness` is what is known already. */
  constructor(
    private readonly noise: number,
    looseness: number,
  ) {
    this.ofVertices = Math.max(noise, looseness / SLACK);
    this.ofTriangles = noise;
  }

  /** How far vertices are off their faces, as where a file's edges only nearly lie on them. */
  get looseness(): number {
    return this.ofVertices > this.noise ? SLACK * this.ofVertices : 0;
  }

  /** Zero if the triangles lie on their faces. */
  get chordError(): number {
    return this.ofTriangles > this.noise ? SLACK * BETWEEN_SAMPLES * this.ofTriangles : 0;
  }

  /** Returns false if some of the face could not be measured. */
  add({ surface, edges }: Face, positions: number[], triangles: number[]): boolean {
    if (!surface) return false;
    const count = positions.length / 3;
    const vertices = new Set<number>();
    /** The sides that only one triangle has so far, and how far off their middles are. */
    const open = new Map<number, number>();
    for (let i = 0; i < triangles.length; i += 3) {
      const corners = [0, 1, 2].map((k) => vertexAt(positions, triangles[i + k]));
      const bulges = [0, 1, 2].map((k) => {
        const [from, to] = [triangles[i + k], triangles[i + ((k + 1) % 3)]];
        if (!vertices.has(from)) {
          vertices.add(from);
          const gap = surface.distance(corners[k], SLACK * this.ofVertices);
          if (gap > SLACK * this.ofVertices) this.ofVertices = gap;
        }
        const known = open.get(to * count + from);
        if (known !== undefined) {
          open.delete(to * count + from);
          return known;
        }
        const [middle] = along(corners[k], corners[(k + 1) % 3]).map((point) =>
          this.sample(surface, point),
        );
        open.set(from * count + to, middle);
        return middle;
      });
      this.sample(surface, blend(corners, [1, 1, 1]));
      // A quadratic with these bulges peaks where a triangle with these squared sides has its circumcentre.
      const total = bulges[0] + bulges[1] + bulges[2];
      const weights = [1, 2, 0].map((k) => bulges[k] * (total - 2 * bulges[k]));
      if (weights.every((weight) => weight > 0)) this.sample(surface, blend(corners, weights));
    }

    const curves = edges.filter((edge) => edge !== null);
    for (const side of open.keys()) {
      const ends = [Math.floor(side / count), side % count].map((i) => vertexAt(positions, i));
      this.addBorder(curves, ends[0], ends[1]);
    }
    return curves.length === edges.length;
  }

  private sample(surface: Geometry, point: Vec3): number {
    const enough = SLACK * this.ofTriangles;
    const gap = surface.distance(point, enough);
    if (gap > enough) this.ofTriangles = gap;
    return gap;
  }

  /** Measures a side against the edge that fits it best. A seam fits none. Reorders `curves`. */
  private addBorder(curves: Geometry[], from: Vec3, to: Vec3): void {
    const enough = SLACK * this.ofTriangles;
    const limit = distance(from, to);
    let best = Infinity;
    for (const [i, curve] of curves.entries()) {
      const worst = (points: Vec3[], least: number): number =>
        Math.max(...points.map((point) => curve.distance(point, least, limit)));
      if (!(worst([from], enough) < limit)) continue;
      const bulge = worst(along(from, to), enough);
      if (bulge <= enough) {
        // The next side is likely to be on the same edge.
        [curves[0], curves[i]] = [curve, curves[0]];
        return;
      }
      const reach = Math.min(bulge / ON_CURVE, 2 * this.ofVertices);
      if (bulge < best && worst([from, to], reach) <= reach) best = bulge;
    }
    if (best < Infinity) this.ofTriangles = best;
  }
}

function along(from: Vec3, to: Vec3): Vec3[] {
  const side = subtract(to, from);
  return SAMPLES.map((share) => addScaled(from, side, share));
}

function blend([a, b, c]: Vec3[], weights: number[]): Vec3 {
  const total = weights[0] + weights[1] + weights[2];
  const partial = addScaled(a, subtract(b, a), weights[1] / total);
  return addScaled(partial, subtract(c, a), weights[2] / total);
}

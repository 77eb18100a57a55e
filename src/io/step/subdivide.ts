// Refining a shell against its true curves and surfaces. The peer could be asked for a finer mesh,
// but it fills cones and splines with rows of vertices, and its time grows as their square.
import { addScaled, distance, midpoint, subtract, unit, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Geometry } from './geometry.js';
import { keyOf, type Shell, type Side, sidesOf, Triangulation } from './triangulation.js';

/** Each halving of a side quarters its bulge, so more passes than these gain nothing. */
const MOST_PASSES = 8;
/** Along a side. Its middle would miss the bulges of an S. */
const SAMPLES = [1 / 3, 2 / 3];
/** A parabola's height over that at the samples. */
const PEAK = 9 / 8;
/** A flip must leave at most this share of the bulge, so that flipping ends. */
const FLIP_GAIN = 0.9;
/** Times the bulge that is allowed: a point of a shape that is this near is taken as the nearest. */
const SEARCH_RANGE = 8;
/** Of a point's distance from a shape: short of crossing it, and far above rounding. */
const GRADIENT_STEP = 0.01;
const AXES = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

/** What a side stands for, and how far it is from that. */
interface Chord {
  guide: Geometry | null;
  isBorder: boolean;
  bulge: number;
}

/**
 * Flips or halves each side that bulges too far from its edge or its face. Flips come first, so a
 * face that curves one way is divided only that way. Faces share new vertices, so no crack opens.
 */
export class Subdivider {
  private readonly mesh: Triangulation;
  private readonly chords = new Map<number, Chord>();
  private allowed = 0;

  constructor(shell: Shell) {
    this.mesh = new Triangulation(shell);
  }

  get size(): number {
    return this.mesh.triangles.size;
  }

  toShell(): Shell {
    return { positions: this.mesh.positions, triangles: [...this.mesh.triangles] };
  }

  /** Works best if `bulge` is at least a quarter of the last. Stops at `most` triangles. */
  reduceTo(bulge: number, most: number): void {
    const { mesh } = this;
    this.allowed = bulge;
    let sides = [...mesh.triangles].flatMap(sidesOf);
    for (let pass = 0; pass < MOST_PASSES; pass++) {
      const next: Side[] = [];
      const size = this.size;
      for (const [a, b] of this.inOrder(sides)) {
        if (this.size >= most) return;
        this.relax([[a, b]], next);
        if (mesh.leftOf(a, b)) this.relax(this.halve(a, b), next);
      }
      if (this.size === size) return;
      sides = next;
    }
  }

  /** Those that bulge: borders, and then the shortest, which run the way that the face curves. */
  private inOrder(sides: Side[]): Side[] {
    const { mesh } = this;
    const found = new Map<number, { side: Side; rank: number; length: number }>();
    for (const [a, b] of sides) {
      if (!mesh.leftOf(a, b)) continue;
      const { bulge, isBorder } = this.chordOf(a, b);
      if (!(bulge > this.allowed)) continue;
      const length = distance(mesh.at(a), mesh.at(b));
      found.set(keyOf(a, b), { side: [a, b], rank: isBorder ? 0 : 1, length });
    }
    return [...found.values()]
      .sort((p, q) => p.rank - q.rank || p.length - q.length)
      .map(({ side }) => side);
  }

  /** Flips what it can of `pending` and what that exposes, and lists the rest that bulge. */
  private relax(pending: Side[], bulging: Side[]): void {
    const { mesh } = this;
    for (let side = pending.pop(); side; side = pending.pop()) {
      const [a, b] = side;
      if (!mesh.leftOf(a, b)) continue;
      const { guide, isBorder, bulge } = this.chordOf(a, b);
      if (!(bulge > this.allowed)) continue;
      const diagonal = isBorder ? undefined : mesh.diagonalOf(a, b);
      const chord = diagonal && this.measure(...diagonal, guide, false);
      if (!diagonal || !chord || !(chord.bulge < FLIP_GAIN * bulge)) {
        bulging.push(side);
        continue;
      }
      const [c, d] = diagonal;
      mesh.flip(a, b, diagonal);
      this.chords.delete(keyOf(a, b));
      this.chords.set(keyOf(c, d), chord);
      pending.push([a, d], [d, b], [b, c], [c, a], diagonal);
    }
  }

  /** Returns the sides of the new triangles. */
  private halve(a: number, b: number): Side[] {
    const { mesh, chords } = this;
    const { guide, isBorder, bulge } = this.chordOf(a, b);
    const ends = [mesh.at(a), mesh.at(b)];
    if (!guide || !(2 * bulge < distance(ends[0], ends[1]))) return [];
    // A side can be no nearer than its ends, which a loose file leaves off the surface.
    if (ends.some((end) => guide.distance(end, bulge / 2) > bulge / 2)) return [];
    const point = nearestOn(guide, midpoint(ends[0], ends[1]), SEARCH_RANGE * this.allowed);
    const fan = mesh.split(a, b, point);
    if (fan.length === 0) return [];
    const [vertex] = fan[0].corners;
    chords.delete(keyOf(a, b));
    for (const end of [a, b]) {
      chords.set(keyOf(end, vertex), this.measure(end, vertex, guide, isBorder));
    }
    return fan.flatMap(sidesOf);
  }

  private chordOf(a: number, b: number): Chord {
    let chord = this.chords.get(keyOf(a, b));
    if (chord) return chord;
    const [left, right] = [this.mesh.leftOf(a, b), this.mesh.leftOf(b, a)];
    const isBorder = !right || left?.face !== right.face;
    const faces = (right ? [left, right] : [left]).map((triangle) => triangle?.face);
    const [face] = faces.sort((p, q) => (p?.edges.length ?? 0) - (q?.edges.length ?? 0));
    // A polygon's edges are straight, and a surface that is given without edges ends at its own.
    let guide = face && !faces.includes(undefined) ? face.surface : null;
    if (isBorder && guide && face?.edges.length) guide = this.edgeOf(a, b, face.edges);
    chord = this.measure(a, b, guide, isBorder);
    this.chords.set(keyOf(a, b), chord);
    return chord;
  }

  /** The curve that a side fits best. Its ends count double, as they lie on the right one. */
  private edgeOf(a: number, b: number, edges: (Geometry | null)[]): Geometry | null {
    const [from, to] = [this.mesh.at(a), this.mesh.at(b)];
    let [best, least] = [null as Geometry | null, distance(from, to)];
    for (const edge of edges) {
      if (!edge) continue;
      let misfit = 0;
      for (const point of [from, from, to, to, midpoint(from, to)]) {
        if (misfit < least) misfit += edge.distance(point, 0, least);
      }
      if (misfit < least) [best, least] = [edge, misfit];
    }
    return best;
  }

  private measure(a: number, b: number, guide: Geometry | null, isBorder: boolean): Chord {
    if (!guide || guide.isLinear) return { guide, isBorder, bulge: 0 };
    const from = this.mesh.at(a);
    const along = subtract(this.mesh.at(b), from);
    const gaps = SAMPLES.map((share) =>
      guide.localDistance(addScaled(from, along, share), SEARCH_RANGE * this.allowed),
    );
    return { guide, isBorder, bulge: PEAK * Math.max(...gaps) };
  }
}

function nearestOn(guide: Geometry, start: Vec3, range: number): Vec3 {
  const gapAt = (point: Vec3): number => guide.localDistance(point, range);
  const descend = (point: Vec3): Vec3 => {
    const gap = gapAt(point);
    if (guide.lastNearest) return guide.lastNearest();
    const step = GRADIENT_STEP * gap;
    const [x, y, z] = AXES.map(
      (axis) => gapAt(addScaled(point, axis, step)) - gapAt(addScaled(point, axis, -step)),
    );
    const away = unit(vec3(x, y, z));
    return away ? addScaled(point, away, -gap) : point;
  };
  // The second step removes the error of the first one's differences.
  return descend(descend(start));
}

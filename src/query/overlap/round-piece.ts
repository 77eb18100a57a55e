// A sphere, capsule, cylinder or cone. Cells are halved until its side is nearly flat within each,
// and there it is replaced by the plane that leaves as much volume out as it takes in.
import { columnsOf, inverse } from '../../math/affine.js';
import { determinantOf } from '../../math/frames.js';
import type { Cell } from './cell.js';
import type { Halves, Piece, Workspace } from './piece.js';
import { Plane, planeFromLocal, planeOf } from './plane.js';
import type { RoundForm } from './round-forms.js';
import { cuttingPlanes, Walls } from './walls.js';

/** A side that curves one way is held to this share of the flatness, for about as many cells. */
const RULED_FLATNESS = 1 / 256;

/** More than a few flat faces, which may leave none of it to divide. */
const ROUND_WEIGHT = 32;

const centre = /* @__PURE__ */ new Float64Array(3);
const normal = /* @__PURE__ */ new Float64Array(3);
const gradient = /* @__PURE__ */ new Float64Array(3);

/** A round form under a pose. */
export class Round {
  readonly toLocal: Float64Array;
  readonly caps: readonly Plane[];
  readonly seams: readonly Plane[];

  constructor(
    readonly form: RoundForm,
    readonly pose: Float64Array,
  ) {
    this.toLocal = inverse(pose);
    this.caps = form.caps.map((way) => planeFromLocal(this.toLocal, 0, way, 0, 1));
    this.seams = form.seams.map((y) => planeFromLocal(this.toLocal, 0, 1, 0, y));
  }

  get volume(): number {
    return this.form.volume * Math.abs(determinantOf(columnsOf(this.pose)));
  }

  /** The greatest height of its points over a plane (`side` 1), or depth under it (-1). */
  reach(plane: Plane, side: number): number {
    const m = this.pose;
    // prettier-ignore
    const x = side * plane.x, y = side * plane.y, z = side * plane.z;
    const extent = this.form.support(
      m[0] * x + m[1] * y + m[2] * z,
      m[3] * x + m[4] * y + m[5] * z,
      m[6] * x + m[7] * y + m[8] * z,
    );
    return extent + side * plane.height(m[9], m[10], m[11]);
  }

  /** As the form's, of a point in the working frame. */
  distance(x: number, y: number, z: number, out: Float64Array): number {
    const m = this.toLocal;
    return this.form.distance(
      m[0] * x + m[3] * y + m[6] * z + m[9],
      m[1] * x + m[4] * y + m[7] * z + m[10],
      m[2] * x + m[5] * y + m[8] * z + m[11],
      out,
    );
  }
}

/** The distance from a round side to first order, about a point: `slope` times the plane's height. */
function tangentAt(round: Round, point: Float64Array): { plane: Plane; slope: number } {
  const distance = round.distance(point[0], point[1], point[2], normal);
  const m = round.toLocal;
  const x = m[0] * normal[0] + m[1] * normal[1] + m[2] * normal[2];
  const y = m[3] * normal[0] + m[4] * normal[1] + m[5] * normal[2];
  const z = m[6] * normal[0] + m[7] * normal[1] + m[8] * normal[2];
  const plane = planeOf(x, y, z, x * point[0] + y * point[1] + z * point[2] - distance);
  return { plane, slope: Math.sqrt(x * x + y * y + z * z) };
}

/**
 * The mean depth of the side under its tangent plane, over a polygon parallel to that, and the
 * polygon's area. The depth is nearly quadratic, which the middles of a triangle's edges sum exactly.
 */
function meanDepth(
  round: Round,
  tangent: Plane,
  slope: number,
  p: readonly number[],
): { depth: number; area: number } {
  const depthBetween = (a: number, b: number): number => {
    for (let i = 0; i < 3; i++) centre[i] = (p[a + i] + p[b + i]) / 2;
    const distance = round.distance(centre[0], centre[1], centre[2], gradient);
    return distance / slope - tangent.heightOf(centre, 0);
  };
  let sum = 0;
  let area = 0;
  for (let b = 3, c = 6; c < p.length; b = c, c += 3) {
    // prettier-ignore
    const ux = p[b] - p[0], uy = p[b + 1] - p[1], uz = p[b + 2] - p[2],
      vx = p[c] - p[0], vy = p[c + 1] - p[1], vz = p[c + 2] - p[2],
      nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx;
    const size = Math.sqrt(nx * nx + ny * ny + nz * nz) / 2;
    sum += (size * (depthBetween(0, b) + depthBetween(b, c) + depthBetween(c, 0))) / 3;
    area += size;
  }
  return { depth: area > 0 ? sum / area : 0, area };
}

export class RoundPiece implements Piece {
  readonly weight = ROUND_WEIGHT;

  constructor(
    readonly round: Round,
    /** Whether all of it is in the cell. */
    readonly isWhole: boolean,
    private readonly caps = round.caps,
    /** A seam, or else across the way in which its side bends most within the cell. */
    private readonly bend: Plane | null = null,
    /** A tangent plane that much of the cell is in front of. */
    private readonly trim: Plane | null = null,
    /** Whether the cell was just cut by one, so that it must be halved next. */
    private readonly isTrimmed = false,
  ) {}

  within(cell: Cell, space: Workspace): Piece | boolean {
    const { slack, flatness } = space;
    const { round } = this;
    const caps = cuttingPlanes(this.caps, cell, slack);
    if (caps === null) return false;
    const { plane: tangent, slope } = tangentAt(round, cell.innerPoint(centre));
    if (cell.span(tangent).low >= -slack) return false;

    const { points } = cell;
    let furthest = -Infinity;
    let deviation = -Infinity;
    let worst = 0;
    for (let at = 0; at < points.length; at += 3) {
      const distance = round.distance(points[at], points[at + 1], points[at + 2], gradient);
      furthest = Math.max(furthest, distance);
      const gap = distance - slope * tangent.height(points[at], points[at + 1], points[at + 2]);
      if (gap <= deviation) continue;
      deviation = gap;
      worst = at;
    }
    if (furthest <= 0) return new Walls(caps).within(cell, space);

    const allowed = flatness * (round.form.isRuled ? RULED_FLATNESS : 1);
    if (deviation > Math.max(allowed, 4 * slope * slack)) {
      round.distance(points[worst], points[worst + 1], points[worst + 2], gradient);
      // prettier-ignore
      const x = gradient[0] - normal[0], y = gradient[1] - normal[1], z = gradient[2] - normal[2];
      // The gap is not zero, so the two gradients differ.
      const bend = planeFromLocal(round.toLocal, x, y, z, 0);
      // Raised, to leave room for the corners of the planes that will stand for the side.
      const room = deviation / slope;
      const trim = !this.isTrimmed && cell.high > 2 * room ? tangent.raised(room / 2) : null;
      const seam = round.seams.find((each) => cell.span(each).low < -slack && cell.high > slack);
      const next = seam ?? cell.halving(new Plane(bend.x, bend.y, bend.z, 0));
      return new RoundPiece(round, this.isWhole, caps, next, trim);
    }

    // Where the side will be found, but within the cell even if the side only grazes it.
    const { low, high } = cell;
    const margin = (high - low) / 64;
    const level = Math.max(low + margin, Math.min(-deviation / slope / 4, high - margin));
    const { depth, area } = meanDepth(round, tangent, slope, cell.section(tangent.raised(level)));
    return new Walls([...caps, tangent.raised(-depth)], depth * area);
  }

  divider(_cell: Cell, _space: Workspace, rival: Piece | null): Plane {
    // Halving alone would follow two sides that face each other all along their gap.
    return this.caps[0] ?? (rival && this.trim) ?? (this.bend as Plane);
  }

  split(plane: Plane, { slack }: Workspace): Halves {
    const { round } = this;
    if (this.caps.includes(plane)) {
      const others = this.caps.filter((cap) => cap !== plane);
      return [new RoundPiece(round, this.isWhole, others), null];
    }
    if (plane === this.trim) {
      return [new RoundPiece(round, this.isWhole, this.caps, null, null, true), null];
    }
    if (round.reach(plane, 1) <= slack) return [this, null];
    if (round.reach(plane, -1) <= slack) return [null, this];
    const part = this.isWhole ? new RoundPiece(round, false, this.caps) : this;
    return [part, part];
  }
}

/** Across the line between two round solids, if that parts them. */
export function planeBetween(a: Round, b: Round): Plane | null {
  const [x, y, z] = [b.pose[9] - a.pose[9], b.pose[10] - a.pose[10], b.pose[11] - a.pose[11]];
  if (!(x * x + y * y + z * z > 0)) return null;
  const across = planeOf(x, y, z, 0);
  const [top, bottom] = [a.reach(across, 1), -b.reach(across, -1)];
  return top <= bottom ? across.raised((top + bottom) / 2) : null;
}

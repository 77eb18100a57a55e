// What is left of a mesh's triangles within a cell, and which plane best divides them.
import { type Plane, planeThrough } from './plane.js';

/** A convex polygon, with the plane of the triangle that it was cut from. */
export interface Facet {
  readonly points: readonly number[];
  readonly plane: Plane;
}

const BEHIND = 1;
const IN_FRONT = 2;
const ACROSS = BEHIND | IN_FRONT;

/** Up to this many facets are simply taken one after another. */
const FEW_FACETS = 4;

/** A plane is chosen from the faces and edges of this many facets, by how it divides a sample. */
const CANDIDATES = 3;
const SAMPLES = 16;

/** 0 if it lies in the plane. */
function sidesOf(facet: Facet, plane: Plane, slack: number): number {
  if (facet.plane === plane) return 0;
  const { points } = facet;
  let sides = 0;
  for (let at = 0; at < points.length; at += 3) {
    const height = plane.heightOf(points, at);
    if (height > slack) sides |= IN_FRONT;
    else if (height < -slack) sides |= BEHIND;
  }
  return sides;
}

function cut(facet: Facet, plane: Plane, side: number, slack: number): Facet {
  const { points: p } = facet;
  const points: number[] = [];
  let from = p.length - 3;
  let before = side * plane.heightOf(p, from);
  for (let to = 0; to < p.length; from = to, to += 3) {
    const height = side * plane.heightOf(p, to);
    if ((before > slack && height < -slack) || (before < -slack && height > slack)) {
      const share = before / (before - height);
      for (let i = 0; i < 3; i++) points.push(p[from + i] + share * (p[to + i] - p[from + i]));
    }
    if (height >= -slack) points.push(p[to], p[to + 1], p[to + 2]);
    before = height;
  }
  return { points, plane: facet.plane };
}

/** Those behind a plane, and those in front. One that lies in it is in the inside of neither part. */
export function splitFacets(
  facets: readonly Facet[],
  plane: Plane,
  slack: number,
): [behind: Facet[], inFront: Facet[]] {
  const behind: Facet[] = [];
  const inFront: Facet[] = [];
  for (const facet of facets) {
    const sides = sidesOf(facet, plane, slack);
    if (sides & BEHIND) behind.push(sides === ACROSS ? cut(facet, plane, -1, slack) : facet);
    if (sides & IN_FRONT) inFront.push(sides === ACROSS ? cut(facet, plane, 1, slack) : facet);
  }
  return [behind, inFront];
}

/** What is behind all the planes, if anything. */
export function clipFacet(whole: Facet, planes: readonly Plane[], slack: number): Facet | null {
  let facet = whole;
  for (const plane of planes) {
    const sides = sidesOf(facet, plane, slack);
    if (!(sides & BEHIND)) return null;
    if (sides === ACROSS) facet = cut(facet, plane, -1, slack);
  }
  return facet;
}

/** Upright on a facet, through its longest edge. */
function edgePlane({ points: p, plane: n }: Facet): Plane | null {
  // prettier-ignore
  let x = 0, y = 0, z = 0, at = 0;
  for (let from = p.length - 3, to = 0; to < p.length; from = to, to += 3) {
    // prettier-ignore
    const dx = p[to] - p[from], dy = p[to + 1] - p[from + 1], dz = p[to + 2] - p[from + 2];
    if (dx * dx + dy * dy + dz * dz <= x * x + y * y + z * z) continue;
    x = dx;
    y = dy;
    z = dz;
    at = to;
  }
  return planeThrough(y * n.z - z * n.y, z * n.x - x * n.z, x * n.y - y * n.x, p, at);
}

/** The work that a split leaves, as if it grew with the square of the facets on each side. */
function costOf(facets: readonly Facet[], plane: Plane, slack: number): number {
  const step = Math.ceil(facets.length / SAMPLES);
  let behind = 0;
  let inFront = 0;
  for (let i = 0; i < facets.length; i += step) {
    const sides = sidesOf(facets[i], plane, slack);
    behind += sides & BEHIND;
    inFront += sides >> 1;
  }
  return behind * behind + inFront * inFront;
}

/**
 * A facet's own plane takes that facet away, but on a convex surface no other, so the planes through
 * edges, which halve such a surface, compete with it.
 */
export function choosePlane(facets: readonly Facet[], slack: number): Plane {
  let best = facets[0].plane;
  if (facets.length <= FEW_FACETS) return best;
  let least = Infinity;
  for (let i = 0; i < 2 * CANDIDATES; i++) {
    const facet = facets[Math.floor((((i >> 1) + 0.5) * facets.length) / CANDIDATES)];
    const plane = i & 1 ? edgePlane(facet) : facet.plane;
    if (plane === null) continue;
    const cost = costOf(facets, plane, slack);
    if (cost >= least) continue;
    best = plane;
    least = cost;
  }
  return best;
}

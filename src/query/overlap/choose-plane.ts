// Which plane best divides the facets in a cell. The choice changes the time, and never the answer.
import { BEHIND, type Facet, IN_FRONT, sidesOf } from './facet.js';
import { type Plane, planeThrough } from './plane.js';

/** Up to this many facets are simply taken one after another. */
const FEW_FACETS = 4;

/** Each mesh offers the faces and edges of this many facets, and is judged by a sample of the rest. */
const CANDIDATES = 2;
const SAMPLES = 12;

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
function costOf(meshes: readonly (readonly Facet[])[], plane: Plane, slack: number): number {
  let behind = 0;
  let inFront = 0;
  for (const facets of meshes) {
    const step = Math.ceil(facets.length / SAMPLES);
    for (let i = step >> 1; i < facets.length; i += step) {
      const sides = sidesOf(facets[i], plane, slack);
      if (sides & BEHIND) behind += step;
      if (sides & IN_FRONT) inFront += step;
    }
  }
  return behind * behind + inFront * inFront;
}

/**
 * A facet's own plane takes that facet away, but on a convex surface no other, so the planes through
 * edges, which halve such a surface, compete with it. The other solid's facets count too, or the
 * strips of one pipe would each be cut by all those of a pipe that crosses it.
 */
export function choosePlane(own: readonly Facet[], others: readonly Facet[], slack: number): Plane {
  let best = own[0].plane;
  if (own.length <= FEW_FACETS) return best;
  const meshes = others.length > 0 ? [own, others] : [own];
  let least = Infinity;
  for (const facets of meshes) {
    for (let i = 0; i < 2 * CANDIDATES; i++) {
      const facet = facets[Math.floor((((i >> 1) + 1) * facets.length) / (CANDIDATES + 1))];
      const plane = i & 1 ? edgePlane(facet) : facet.plane;
      if (plane === null) continue;
      const cost = costOf(meshes, plane, slack);
      if (cost >= least) continue;
      best = plane;
      least = cost;
    }
  }
  return best;
}

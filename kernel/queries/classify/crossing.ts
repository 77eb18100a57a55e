// How far two meshes cross, where one has no inside to measure depth in. From a point of their cut,
// each is walked to both sides of the other, and the least of those four heights counts.
import { cutFoundPair, meshPairSearch, startMeshPair } from '../../midphase/mesh-mesh/mesh-pair';
import { foundPairs, PAIR_BATCH } from '../../midphase/mesh-mesh/pair-search';
import { lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { summit } from './summit';
import { crossingsBetween, findNormal, reachPastPlane, walkAcross } from './surface-walk';
import { isThickAt, wallParts } from './thin-wall';

/** The first pairs are all walked. After them, one in this many, and those that plainly cross. */
const WALKED_PAIRS = 32;

/** Once one walk has passed the tolerance, this many more look for a deeper crossing. */
const REFINING_WALKS = 4;

/** Triangles nearer than this to parallel, in radians, have no cut to start from. */
const PARALLEL: f64 = 1e-9;

const normalA = Static.of<Vec3>();
const normalB = Static.of<Vec3>();
const cutStart = Static.of<Vec3>();
const cutEnd = Static.of<Vec3>();
const origin = Static.of<Vec3>();
const deepest = Static.of<Vec3>();
const low = Static.of<Vec3>();
const high = Static.of<Vec3>();
const above = Static.of<Vec3>();
const below = Static.of<Vec3>();

/** `normal` is the other mesh's at the origin. It ends turned round. */
function crossingOf(walked: PosedShape, triangle: i32, other: PosedShape, normal: Vec3): f64 {
  const up = walkAcross(walked, triangle, other, origin, normal, above);
  if (up <= summit.tolerance) return 0;
  const down = walkAcross(walked, triangle, other, origin, normal.scale(normal, -1), below);
  if (down <= summit.tolerance) return 0;
  // Edges that merely touch also reach both sides of a plane, but not of the surface.
  const isParted = other.mesh.solid
    ? wallParts(other, walked, above, below)
    : (crossingsBetween(other, above, below) & 1) == 1;
  return isParted ? lesser(up, down) : 0;
}

function plainlyCross(a: PosedShape, triangleA: i32, b: PosedShape, triangleB: i32): bool {
  const reachA = reachPastPlane(a, triangleA, origin, normalB);
  return lesser(reachA, reachPastPlane(b, triangleB, origin, normalA)) > summit.tolerance / 4;
}

/** Offers the summit the depth of the crossing, at a point of the cut. */
export function searchCrossing(a: PosedShape, b: PosedShape): void {
  if (!startMeshPair(a.mesh, a, b.mesh, b)) return;
  low.set(Infinity, Infinity, Infinity);
  high.scale(low, -1);
  let depth: f64 = 0;
  let seen = 0;
  let refinements = REFINING_WALKS;
  while (!meshPairSearch.isFinished && summit.samplesLeft >= 0) {
    const count = meshPairSearch.advance(PAIR_BATCH, PAIR_BATCH);
    summit.samplesLeft -= <f64>count / WALKED_PAIRS;
    for (let i = 0; i < count; i++) {
      const triangleA = foundPairs.get(2 * i);
      const triangleB = foundPairs.get(2 * i + 1);
      cutFoundPair(i, cutStart, cutEnd);
      low.min(low.min(low, cutStart), cutEnd);
      high.max(high.max(high, cutStart), cutEnd);
      if (refinements == 0 || summit.samplesLeft < 0) continue;
      if (!findNormal(normalA, a, triangleA) || !findNormal(normalB, b, triangleB)) continue;
      if (origin.cross(normalA, normalB).length() < PARALLEL) continue;
      origin.lerp(cutStart, cutEnd, 0.5);
      const isDue = seen++ < WALKED_PAIRS || seen % WALKED_PAIRS == 0;
      if (!isDue && !plainlyCross(a, triangleA, b, triangleB)) continue;
      if (isThickAt(a, origin, normalA) || isThickAt(b, origin, normalB)) continue;
      let found = crossingOf(a, triangleA, b, normalB);
      if (found > depth) found = lesser(found, crossingOf(b, triangleB, a, normalA));
      if (found > depth) {
        depth = found;
        deepest.copy(origin);
      }
      if (depth > 0) refinements--;
    }
  }
  // Sheets whose rims barely overlap part by a move as short as their cut.
  if (depth > 0) summit.offer(deepest, lesser(depth, low.distanceTo(high)));
}

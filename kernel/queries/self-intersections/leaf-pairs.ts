// Tests a packet of pairs of leaves. Each stage takes the whole packet and passes its survivors on,
// with few jumps that depend on its outcome, so that the processor can overlap them.
import { Mesh } from '../../bvh/mesh';
import { lanesWhere } from '../../math/simd';
import { Triangle } from '../../math/triangle';
import { Static, Structs, Values } from '../../memory/pointers';
import { WIDEST_PACKET } from '../../midphase/mesh-mesh/packet';
import { meetBeyondShared } from '../../predicates/neighbours';
import { DISTINCT_PAIRS, Group, Member } from './groups';
import { areApartAlongCentres, areApartAlongNormals } from './separating-axes';
import { Point } from './stars';

/** Two groups for each. */
export const leafPairs = changetype<Values<Group>>(memory.data(8 * (WIDEST_PACKET + 1), 16));
const lanePairs = changetype<Values<i32>>(memory.data(4 * WIDEST_PACKET, 16));
/** Two triangles for each. */
const candidates = changetype<Values<i32>>(memory.data(8 * 16 * WIDEST_PACKET, 16));

const triangleA = Static.of<Triangle>();
const triangleB = Static.of<Triangle>();

/** A bit for each of the leaf's triangles whose box meets this one's, and with no star in common. */
function strangersNear(leaf: Group, triangle: Member): i32 {
  const either = v128.or(leaf.inStar(triangle.star(0)), leaf.inStar(triangle.star(1)));
  const neighbours = v128.or(either, leaf.inStar(triangle.star(2)));
  return lanesWhere(v128.andnot(leaf.overlapping(triangle), neighbours));
}

/** Of the first `count` of `leafPairs`. Returns how many pairs of triangles are left to test. */
export function findCandidates(count: i32): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const a = leafPairs.get(2 * i);
    const b = leafPairs.get(2 * i + 1);
    const pairs =
      (inline.always(strangersNear(b, a.member(0))) |
        (inline.always(strangersNear(b, a.member(1))) << 4) |
        (inline.always(strangersNear(b, a.member(2))) << 8) |
        (inline.always(strangersNear(b, a.member(3))) << 12)) &
      select(DISTINCT_PAIRS, -1, a == b);
    leafPairs.set(2 * kept, a);
    leafPairs.set(2 * kept + 1, b);
    lanePairs.set(kept, pairs);
    kept += i32(pairs != 0);
  }
  let listed = 0;
  for (let i = 0; i < kept; listed++) {
    const pairs = lanePairs.get(i);
    const rest = pairs & (pairs - 1);
    candidates.set(
      2 * listed,
      leafPairs
        .get(2 * i)
        .member(ctz(pairs) >> 2)
        .child<i32>(),
    );
    candidates.set(
      2 * listed + 1,
      leafPairs
        .get(2 * i + 1)
        .member(ctz(pairs) & 3)
        .child<i32>(),
    );
    lanePairs.set(i, rest);
    i += i32(rest == 0);
  }
  return listed;
}

/** Drops the candidates that float32 shows to be apart, and returns how many are left. */
export function filterCandidates(count: i32, corners: Values<i32>, points: Structs<Point>): i32 {
  let near = 0;
  for (let i = 0; i < count; i++) {
    const a = corners.from(3 * candidates.get(2 * i));
    const b = corners.from(3 * candidates.get(2 * i + 1));
    copyCandidate(near, i);
    near += i32(!inline.always(areApartAlongCentres(points, a, b)));
  }
  let kept = 0;
  for (let i = 0; i < near; i++) {
    const a = corners.from(3 * candidates.get(2 * i));
    const b = corners.from(3 * candidates.get(2 * i + 1));
    if (!areApartAlongNormals(points, a, b) && !areApartAlongNormals(points, b, a)) {
      copyCandidate(kept++, i);
    }
  }
  return kept;
}

function copyCandidate(to: i32, from: i32): void {
  const pairs = changetype<Values<i64>>(candidates);
  pairs.set(to, pairs.get(from));
}

/** Writes the candidates that do meet, the lower index first, and returns how many they are. */
export function judgeCandidates(count: i32, mesh: Mesh, out: Values<i32>): i32 {
  let found = 0;
  for (let i = 0; i < count; i++) {
    const a = candidates.get(2 * i);
    const b = candidates.get(2 * i + 1);
    if (!meetBeyondShared(readTriangle(triangleA, mesh, a), readTriangle(triangleB, mesh, b)))
      continue;
    out.set(2 * found, min(a, b));
    out.set(2 * found++ + 1, max(a, b));
  }
  return found;
}

export function readTriangle(out: Triangle, mesh: Mesh, index: i32): Triangle {
  for (let corner = 0; corner < 3; corner++) out.corner(corner).copy(mesh.corner(index, corner));
  return out;
}

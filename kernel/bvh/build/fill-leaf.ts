// Copies a leaf's triangles from the mesh.
import {
  add4,
  dot4,
  greatestLane,
  interleaveFronts,
  joinBacks,
  joinFronts,
  max4,
  mul4,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  xyOf,
} from '../../math/simd';
import { Static } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { Mesh } from '../mesh';

/** Keeps every corner within the reach once packed, and every packed number from overflowing. */
const REACH_MARGIN: f32 = 1.00001;

const triangles = Static.of<Triangle4>();

/** The origin is the middle of the triangles' box, which keeps the reach, and so each error, small. */
export function fillLeaf(leaf: Leaf, mesh: Mesh): void {
  const anchor = gatherTriangles(leaf, mesh);
  const origin = add4(anchor, mul4(add4(triangles.low, triangles.high), splat(0.5)));
  const shift = sub4(origin, anchor);
  let furthest = splat(0);
  for (let corner = 0; corner < 3; corner++) {
    const p = triangles.corner(corner);
    const x = sub4(p.x, splatX(shift));
    const y = sub4(p.y, splatY(shift));
    const z = sub4(p.z, splatZ(shift));
    p.set(x, y, z);
    furthest = max4(furthest, dot4(x, y, z, x, y, z));
  }
  // The smallest normal float32 stands in for squares that underflow.
  const reach = REACH_MARGIN * sqrt(greatestLane(furthest) + f32.MIN_NORMAL_VALUE);
  leaf.originRow = f32x4.replace_lane(origin, 3, reach);
  leaf.pack(triangles);
}

/** Sets `triangles`, about the nearest float32 point to their first corner, which it returns. */
function gatherTriangles(leaf: Leaf, mesh: Mesh): v128 {
  const first = leaf.triangles.get(0);
  const corners = mesh.corners;
  const centreXy = xyOf(mesh.centre);
  const centreZ = f64x2.splat(mesh.centre.z);
  const perUnit = f64x2.splat(mesh.perUnit);
  const anchor = mesh.corner(first, 0);
  const anchorXy = toLeafSpace(xyOf(anchor), centreXy, perUnit, f64x2.splat(0));
  const anchorZ = toLeafSpace(f64x2.splat(anchor.z), centreZ, perUnit, f64x2.splat(0));
  const originXy = f64x2.promote_low_f32x4(anchorXy);
  const originZ = f64x2.promote_low_f32x4(anchorZ);
  const lanes = v128.bitselect(
    i32x4.splat(first),
    leaf.triangleRow,
    i32x4.shr_s(leaf.triangleRow, 31),
  );
  for (let corner = 0; corner < 3; corner++) {
    const p = corners.get(3 * first + corner);
    const q = corners.get(3 * i32x4.extract_lane(lanes, 1) + corner);
    const r = corners.get(3 * i32x4.extract_lane(lanes, 2) + corner);
    const s = corners.get(3 * i32x4.extract_lane(lanes, 3) + corner);
    const xyP = toLeafSpace(mesh.pairOf(p, 0), centreXy, perUnit, originXy);
    const xyQ = toLeafSpace(mesh.pairOf(q, 0), centreXy, perUnit, originXy);
    const xyR = toLeafSpace(mesh.pairOf(r, 0), centreXy, perUnit, originXy);
    const xyS = toLeafSpace(mesh.pairOf(s, 0), centreXy, perUnit, originXy);
    const zPq = toLeafSpace(
      joinBacks(mesh.pairOf(p, 1), mesh.pairOf(q, 1)),
      centreZ,
      perUnit,
      originZ,
    );
    const zRs = toLeafSpace(
      joinBacks(mesh.pairOf(r, 1), mesh.pairOf(s, 1)),
      centreZ,
      perUnit,
      originZ,
    );
    const xyPq = interleaveFronts(xyP, xyQ);
    const xyRs = interleaveFronts(xyR, xyS);
    triangles
      .corner(corner)
      .set(joinFronts(xyPq, xyRs), joinBacks(xyPq, xyRs), joinFronts(zPq, zRs));
  }
  return v128.shuffle<f32>(anchorXy, anchorZ, 0, 1, 4, 4);
}

/** Two float64 coordinates, by the same steps as `toTreeSpace`, into the two low float32 lanes. */
function toLeafSpace(pair: v128, centre: v128, perUnit: v128, leafOrigin: v128): v128 {
  return f32x4.demote_f64x2_zero(
    f64x2.sub(f64x2.mul(f64x2.sub(pair, centre), perUnit), leafOrigin),
  );
}

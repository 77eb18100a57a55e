import { add4, dot4, greatestLane, max4, splat, xyOf } from '../../math/simd';
import { Leaf } from '../leaf';
import { Mesh } from '../mesh';

/** Copies the triangles' corners from the mesh. */
export function fillLeaf(leaf: Leaf, mesh: Mesh): void {
  const first = leaf.triangles.get(0);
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
  let furthest = splat(0);
  for (let corner = 0; corner < 3; corner++) {
    const p = mesh.corner(first, corner);
    const q = mesh.corner(i32x4.extract_lane(lanes, 1), corner);
    const r = mesh.corner(i32x4.extract_lane(lanes, 2), corner);
    const s = mesh.corner(i32x4.extract_lane(lanes, 3), corner);
    const xyP = toLeafSpace(xyOf(p), centreXy, perUnit, originXy);
    const xyQ = toLeafSpace(xyOf(q), centreXy, perUnit, originXy);
    const xyR = toLeafSpace(xyOf(r), centreXy, perUnit, originXy);
    const xyS = toLeafSpace(xyOf(s), centreXy, perUnit, originXy);
    const zPq = toLeafSpace(f64x2(p.z, q.z), centreZ, perUnit, originZ);
    const zRs = toLeafSpace(f64x2(r.z, s.z), centreZ, perUnit, originZ);
    const xyPq = v128.shuffle<f32>(xyP, xyQ, 0, 4, 1, 5);
    const xyRs = v128.shuffle<f32>(xyR, xyS, 0, 4, 1, 5);
    const x = v128.shuffle<f32>(xyPq, xyRs, 0, 1, 4, 5);
    const y = v128.shuffle<f32>(xyPq, xyRs, 2, 3, 6, 7);
    const z = v128.shuffle<f32>(zPq, zRs, 0, 1, 4, 5);
    const rows = leaf.corner(corner);
    rows.x = x;
    rows.y = y;
    rows.z = z;
    furthest = max4(furthest, dot4(x, y, z, x, y, z));
  }
  // The smallest normal float32 stands in for squares that underflow.
  const reach = sqrt(greatestLane(add4(furthest, splat(f32.MIN_NORMAL_VALUE))));
  leaf.originRow = f32x4.replace_lane(v128.shuffle<f32>(anchorXy, anchorZ, 0, 1, 4, 4), 3, reach);
}

/** Two float64 coordinates, by the same steps as `toTreeSpace`, into the two low float32 lanes. */
function toLeafSpace(pair: v128, centre: v128, perUnit: v128, leafOrigin: v128): v128 {
  return f32x4.demote_f64x2_zero(
    f64x2.sub(f64x2.mul(f64x2.sub(pair, centre), perUnit), leafOrigin),
  );
}

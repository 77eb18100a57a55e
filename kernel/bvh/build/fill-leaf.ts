// Copies a leaf's triangles from the mesh.
import {
  add4,
  dot4,
  greatestLane,
  interleaveBacks,
  interleaveFronts,
  joinBacks,
  joinFronts,
  max4,
  mul4,
  narrow,
  splat,
  splatX,
  splatY,
  splatZ,
  sub4,
  xOf,
  xyOf,
  yOf,
  zOf,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { keep } from '../../memory/prefetch';
import { Static, Structs } from '../../memory/pointers';
import { Leaf, LEAF_CAPACITY, Triangle4 } from '../leaf';
import { Mesh } from '../mesh';

/** Keeps every corner within the reach once packed, and every packed number from overflowing. */
const REACH_MARGIN: f32 = 1.00001;

/** A leaf's triangles are scattered through the mesh, so their cache misses are made to overlap. */
const LEAVES_FETCHED_TOGETHER = 32;

/** Within this, neither a difference of vertices nor the scale into tree space overflows float32. */
const MOST_FLOAT32_SCALE: f64 = 1e30;

const triangles = Static.of<Triangle4>();
const point = Static.of<Vec3>();

export function fillLeaves(leaves: Structs<Leaf>, count: i32, mesh: Mesh): void {
  for (let start = 0; start < count; start += LEAVES_FETCHED_TOGETHER) {
    const end = min(start + LEAVES_FETCHED_TOGETHER, count);
    let touched = 0;
    for (let i = start; i < end; i++) {
      for (let lane = 0; lane < LEAF_CAPACITY; lane++) {
        touched ^= mesh.corners.get(3 * max(leaves.at(i).triangles.get(lane), 0));
      }
    }
    keep(touched);
    for (let i = start; i < end; i++) fillLeaf(leaves.at(i), mesh);
  }
}

/** The origin is the middle of the triangles' box, which keeps the reach, and so each error, small. */
function fillLeaf(leaf: Leaf, mesh: Mesh): void {
  const staysNarrow = mesh.isFloat32 && max(mesh.unit, mesh.perUnit) < MOST_FLOAT32_SCALE;
  const anchor = staysNarrow ? gatherInFloat32(leaf, mesh) : gatherInFloat64(leaf, mesh);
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
function gatherInFloat64(leaf: Leaf, mesh: Mesh): v128 {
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
  const lanes = trianglesOfLanes(leaf);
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

/** The same. A difference of two float32 vertices rounds by a share of itself, however small. */
function gatherInFloat32(leaf: Leaf, mesh: Mesh): v128 {
  const first = leaf.triangles.get(0);
  const anchor = narrow(mesh.toTreeSpace(point, mesh.corner(first, 0)));
  const lost = f32x4(
    <f32>(point.x - <f64>xOf(anchor)),
    <f32>(point.y - <f64>yOf(anchor)),
    <f32>(point.z - <f64>zOf(anchor)),
    0,
  );
  const base = mesh.cornerRow(first, 0);
  const perUnit = splat(<f32>mesh.perUnit);
  const lanes = trianglesOfLanes(leaf);
  for (let corner = 0; corner < 3; corner++) {
    const p = mesh.cornerRow(first, corner);
    const q = mesh.cornerRow(i32x4.extract_lane(lanes, 1), corner);
    const r = mesh.cornerRow(i32x4.extract_lane(lanes, 2), corner);
    const s = mesh.cornerRow(i32x4.extract_lane(lanes, 3), corner);
    const xyPq = interleaveFronts(p, q);
    const xyRs = interleaveFronts(r, s);
    const x = sub4(joinFronts(xyPq, xyRs), splatX(base));
    const y = sub4(joinBacks(xyPq, xyRs), splatY(base));
    const z = sub4(joinFronts(interleaveBacks(p, q), interleaveBacks(r, s)), splatZ(base));
    triangles
      .corner(corner)
      .set(
        add4(mul4(x, perUnit), splatX(lost)),
        add4(mul4(y, perUnit), splatY(lost)),
        add4(mul4(z, perUnit), splatZ(lost)),
      );
  }
  return anchor;
}

/** Unused lanes repeat the first triangle. */
function trianglesOfLanes(leaf: Leaf): v128 {
  const row = leaf.triangleRow;
  return v128.bitselect(splatX(row), row, i32x4.shr_s(row, 31));
}

/** Two float64 coordinates, by the same steps as `toTreeSpace`, into the two low float32 lanes. */
function toLeafSpace(pair: v128, centre: v128, perUnit: v128, leafOrigin: v128): v128 {
  return f32x4.demote_f64x2_zero(
    f64x2.sub(f64x2.mul(f64x2.sub(pair, centre), perUnit), leafOrigin),
  );
}

// Float32 lower bounds of the distances between the triangles of two leaves. The gap between two
// triangles' projections on any unit direction is one, however that direction was rounded.
import { Leaf, Triangle4 } from '../bvh/leaf';
import { RelativeFrame } from '../bvh/relative-frame';
import { UNDERFLOW_PADDING, VOLUME_PADDING } from '../math/bounds';
import {
  add4,
  differenceOfProducts,
  div4,
  dot4,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3Lane,
  Vec3x4,
  xOf,
} from '../math/simd';
import { next3, Vec3 } from '../math/vec3';
import { addressOf, Static, structAt, Values } from '../memory/pointers';

/** The longest edges of four triangles: their directions, which this extends, and their starts. */
@unmanaged
class LongestEdges extends Vec3x4 {
  private startX: v128;
  private startY: v128;
  private startZ: v128;

  get starts(): Vec3x4 {
    return structAt<Vec3x4, LongestEdges>(this, offsetof<LongestEdges>('startX'));
  }

  find(triangles: Triangle4): void {
    let longest = splat(-1);
    for (let edge = 0; edge < 3; edge++) {
      const from = triangles.corner(edge);
      const to = triangles.corner(next3(edge));
      const x = sub4(to.x, from.x);
      const y = sub4(to.y, from.y);
      const z = sub4(to.z, from.z);
      const squared = dot4(x, y, z, x, y, z);
      const isLonger = f32x4.gt(squared, longest);
      longest = max4(longest, squared);
      this.setWhere(isLonger, x, y, z);
      this.starts.setWhere(isLonger, from.x, from.y, from.z);
    }
  }
}

const own = Static.of<Triangle4>();
/** B's triangles about A's origin. */
const moved = Static.of<Triangle4>();
const edgesA = Static.of<LongestEdges>();
const edgesB = Static.of<LongestEdges>();
const normalsA = Static.of<Vec3x4>();
const normalsB = Static.of<Vec3x4>();
const lines = Static.of<Vec3x4>();
const offset = Static.of<Vec3>();

/** The gap between one of A's triangles and each of B's, along a direction for each. */
function gapsAlong(lane: i32, x: v128, y: v128, z: v128): v128 {
  const p = own.corner(0).lane(lane).dot(x, y, z);
  const q = own.corner(1).lane(lane).dot(x, y, z);
  const r = own.corner(2).lane(lane).dot(x, y, z);
  const u = moved.corner(0).dot(x, y, z);
  const v = moved.corner(1).dot(x, y, z);
  const w = moved.corner(2).dot(x, y, z);
  const ahead = sub4(min4(min4(u, v), w), max4(max4(p, q), r));
  const behind = sub4(min4(min4(p, q), r), max4(max4(u, v), w));
  const length = f32x4.sqrt(add4(dot4(x, y, z, x, y, z), splat(UNDERFLOW_PADDING)));
  return div4(max4(ahead, behind), length);
}

/** From 0 to 1, and 0 for 0 / 0. */
function clampedShare(part: v128, whole: v128): v128 {
  return min4(max4(splat(0), div4(part, whole)), splat(1));
}

/** The shortest lines from one segment to each of four. A segment is a start and a vector. */
export function findShortestLines(
  out: Vec3x4,
  from: Vec3Lane,
  edge: Vec3Lane,
  starts: Vec3x4,
  edges: Vec3x4,
): void {
  const ux = edge.splatX;
  const uy = edge.splatY;
  const uz = edge.splatZ;
  const x = sub4(starts.x, from.splatX);
  const y = sub4(starts.y, from.splatY);
  const z = sub4(starts.z, from.splatZ);
  const uu = dot4(ux, uy, uz, ux, uy, uz);
  const uv = edges.dot(ux, uy, uz);
  const vv = edges.dot(edges.x, edges.y, edges.z);
  const alongU = dot4(ux, uy, uz, x, y, z);
  const alongV = edges.dot(x, y, z);
  const first = clampedShare(
    differenceOfProducts(alongU, vv, alongV, uv),
    differenceOfProducts(uu, vv, uv, uv),
  );
  const t = clampedShare(sub4(mul4(first, uv), alongV), vv);
  const s = clampedShare(add4(mul4(t, uv), alongU), uu);
  out.set(
    add4(x, differenceOfProducts(t, edges.x, s, ux)),
    add4(y, differenceOfProducts(t, edges.y, s, uy)),
    add4(z, differenceOfProducts(t, edges.z, s, uz)),
  );
}

/** Along the shortest line between the longest edges, which suits long and small triangles alike. */
function gapsBetweenEdges(lane: i32): v128 {
  findShortestLines(lines, edgesA.starts.lane(lane), edgesA.lane(lane), edgesB.starts, edgesB);
  return gapsAlong(lane, lines.x, lines.y, lines.z);
}

function gapsAcrossFaces(lane: i32): v128 {
  const normal = normalsA.lane(lane);
  const acrossA = gapsAlong(lane, normal.splatX, normal.splatY, normal.splatZ);
  return max4(acrossA, gapsAlong(lane, normalsB.x, normalsB.y, normalsB.z));
}

/** Returns the rounding that the bounds must allow for: under 64u of the magnitude. */
function moveLeaf(a: Leaf, b: Leaf, frame: RelativeFrame): f32 {
  frame.turnTriangles(moved, b);
  frame.mapPoint(offset, b.widenOrigin(offset));
  const x = <f32>(offset.x - <f64>a.originX);
  const y = <f32>(offset.y - <f64>a.originY);
  const z = <f32>(offset.z - <f64>a.originZ);
  for (let corner = 0; corner < 3; corner++) {
    const p = moved.corner(corner);
    p.set(add4(p.x, splat(x)), add4(p.y, splat(y)), add4(p.z, splat(z)));
  }
  const magnitude = a.reach + b.reach * xOf(frame.scale) + abs(x) + abs(y) + abs(z);
  return (VOLUME_PADDING / 3) * magnitude + xOf(frame.slack);
}

/**
 * Entry 4i + j of `out` is for A's triangle i and B's triangle j, in A's tree space. Returns a bit for
 * each pair within the limit. The frame must keep angles.
 */
export function boundLeafPairs(
  out: Values<f32>,
  a: Leaf,
  b: Leaf,
  frame: RelativeFrame,
  limit: f32,
): i32 {
  const rounding = splat(moveLeaf(a, b, frame));
  edgesA.find(a.unpack(own));
  edgesB.find(moved);
  own.findNormals(normalsA);
  moved.findNormals(normalsB);
  let pairs = 0;
  for (let lane = a.count - 1; lane >= 0; lane--) {
    let gaps = sub4(max4(splat(0), gapsBetweenEdges(lane)), rounding);
    if (v128.any_true(f32x4.le(gaps, splat(limit)))) {
      gaps = max4(gaps, sub4(gapsAcrossFaces(lane), rounding));
    }
    v128.store(addressOf(out.from(4 * lane)), gaps);
    pairs = (pairs << 4) | (b.occupied & i32x4.bitmask(f32x4.le(gaps, splat(limit))));
  }
  return pairs;
}

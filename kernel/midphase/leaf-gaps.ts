// Float32 lower bounds of the distances between the triangles of two leaves. The gap between two
// triangles' projections on any unit direction is one, however that direction was rounded.
import { Leaf, Triangle4 } from '../bvh/leaf';
import { RelativeFrame } from '../bvh/relative-frame';
import { UNDERFLOW_PADDING, VOLUME_PADDING } from '../math/bounds';
import { add4, div4, dot4, max4, min4, splat, sub4, Vec3x4, xOf } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, Static, Values } from '../memory/pointers';
import { Segment4 } from './shortest-lines';

/** Of the three corners of four triangles, along a direction for each. */
@unmanaged
class Heights extends Vec3x4 {
  get lowest(): v128 {
    return min4(min4(this.x, this.y), this.z);
  }

  get highest(): v128 {
    return max4(max4(this.x, this.y), this.z);
  }

  @inline
  project(triangles: Triangle4, x: v128, y: v128, z: v128): void {
    this.x = triangles.corner(0).dot(x, y, z);
    this.y = triangles.corner(1).dot(x, y, z);
    this.z = triangles.corner(2).dot(x, y, z);
  }
}

const own = Static.of<Triangle4>();
/** B's triangles about A's origin. */
const moved = Static.of<Triangle4>();
/** One of A's triangles, in every lane. */
const repeated = Static.of<Triangle4>();
/** Of those, along the direction that was tried last. */
const heightsA = Static.of<Heights>();
const heightsB = Static.of<Heights>();
/** Of both whole leaves, along the line between their origins. */
const firstHeightsA = Static.of<Heights>();
const firstHeightsB = Static.of<Heights>();
const edgesA = Static.of<Segment4>();
const edgesB = Static.of<Segment4>();
const directions = Static.of<Vec3x4>();
const originA = Static.of<Vec3>();
const offset = Static.of<Vec3>();

function paddedLength(x: v128, y: v128, z: v128): v128 {
  return f32x4.sqrt(add4(dot4(x, y, z, x, y, z), splat(UNDERFLOW_PADDING)));
}

/** The gap between the repeated triangle and each of B's, along `directions`. */
function measureGaps(): v128 {
  const x = directions.x;
  const y = directions.y;
  const z = directions.z;
  heightsA.project(repeated, x, y, z);
  heightsB.project(moved, x, y, z);
  const ahead = sub4(heightsB.lowest, heightsA.highest);
  const behind = sub4(heightsA.lowest, heightsB.highest);
  return div4(max4(ahead, behind), paddedLength(x, y, z));
}

/** Along the shortest line between the edges opposite the corners with these heights. */
function gapsBetweenEdges(chosenA: v128, chosenB: v128): v128 {
  edgesA.setOpposite(repeated, heightsA, chosenA);
  edgesB.setOpposite(moved, heightsB, chosenB);
  edgesA.findLinesTo(directions, edgesB.starts, edgesB);
  return measureGaps();
}

function squaredLengths(from: Vec3x4, to: Vec3x4): v128 {
  const x = sub4(to.x, from.x);
  const y = sub4(to.y, from.y);
  const z = sub4(to.z, from.z);
  return dot4(x, y, z, x, y, z);
}

/** Gives each corner the squared length of the edge opposite it. */
function measureEdges(out: Heights, triangles: Triangle4): void {
  out.x = squaredLengths(triangles.corner(1), triangles.corner(2));
  out.y = squaredLengths(triangles.corner(2), triangles.corner(0));
  out.z = squaredLengths(triangles.corner(0), triangles.corner(1));
}

function gapsAcrossFaces(): v128 {
  repeated.findNormals(directions);
  const acrossA = measureGaps();
  moved.findNormals(directions);
  return max4(acrossA, measureGaps());
}

function isAnyWithin(gaps: v128, limit: v128): bool {
  return v128.any_true(f32x4.le(gaps, limit));
}

/** Raises the gaps from one of A's triangles until all are past the limit, or nearly exact. */
function tighten(gaps: v128, lane: i32, limit: v128): v128 {
  for (let corner = 0; corner < 3; corner++) {
    const p = own.corner(corner).lane(lane);
    repeated.corner(corner).set(p.splatX, p.splatY, p.splatZ);
  }
  // The longest edges suit slivers. Then, as in GJK, each direction shows which edges are in front.
  measureEdges(heightsA, repeated);
  measureEdges(heightsB, moved);
  gaps = max4(gaps, gapsBetweenEdges(heightsA.highest, heightsB.highest));
  if (!isAnyWithin(gaps, limit)) return gaps;
  gaps = max4(gaps, gapsBetweenEdges(heightsA.lowest, heightsB.highest));
  if (!isAnyWithin(gaps, limit)) return gaps;
  return max4(gaps, gapsAcrossFaces());
}

/**
 * Leaves B's origin in `offset`. Returns the rounding that the bounds must allow for: under 64u of the
 * magnitude.
 */
function moveLeaf(a: Leaf, b: Leaf, frame: RelativeFrame): f32 {
  frame.turnTriangles(moved, b);
  frame.mapPoint(offset, b.widenOrigin(offset)).subtract(offset, a.widenOrigin(originA));
  const x = <f32>offset.x;
  const y = <f32>offset.y;
  const z = <f32>offset.z;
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
  const x = splat(<f32>offset.x);
  const y = splat(<f32>offset.y);
  const z = splat(<f32>offset.z);
  firstHeightsA.project(a.unpack(own), x, y, z);
  firstHeightsB.project(moved, x, y, z);
  const length = paddedLength(x, y, z);
  const widened = add4(splat(limit), rounding);
  let pairs = 0;
  for (let lane = a.count - 1; lane >= 0; lane--) {
    const heights = firstHeightsA.lane(lane);
    const front = max4(max4(heights.splatX, heights.splatY), heights.splatZ);
    let gaps = max4(splat(0), div4(sub4(firstHeightsB.lowest, front), length));
    if (isAnyWithin(gaps, widened)) gaps = tighten(gaps, lane, widened);
    gaps = sub4(gaps, rounding);
    v128.store(addressOf(out.from(4 * lane)), gaps);
    pairs = (pairs << 4) | (b.occupied & i32x4.bitmask(f32x4.le(gaps, splat(limit))));
  }
  return pairs;
}

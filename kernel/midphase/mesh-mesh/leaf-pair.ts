// Sorts the sixteen triangle pairs of two leaves into misses, hits and doubts, in float32.
import { Leaf, Triangle4 } from '../../bvh/leaf';
import { RelativeFrame } from '../../bvh/relative-frame';
import { testCounts } from '../../bvh/test-counts';
import { Affine } from '../../math/affine';
import { LEAF_NOISE_FACTOR, LEAF_ROUNDING, UNDERFLOW_PADDING } from '../../math/bounds';
import { absBy, add4, magnitudeMask, min4, splat, sub4, Vec3x4, xOf } from '../../math/simd';
import { ORIGIN, Vec3 } from '../../math/vec3';
import { addressOf, Static, Values } from '../../memory/pointers';
import { side } from '../../predicates/orientation';
import { CutOverlap } from './cut-overlap';

/** The planes of four triangles: normal . point = level. */
@unmanaged
class Plane4 extends Vec3x4 {
  level: v128;

  /** The triangles are moved by (shiftX, shiftY, shiftZ) first. */
  @inline
  through(t: Triangle4, shiftX: f32, shiftY: f32, shiftZ: f32): void {
    t.findNormals(this);
    const shift = this.dot(splat(shiftX), splat(shiftY), splat(shiftZ));
    this.level = add4(this.dot(t.ax, t.ay, t.az), shift);
  }

  /** How four triangles lie about one plane: the bits described at IN_DOUBT, negated. */
  @inline
  sidesOf(t: Triangle4, plane: i32, error: v128, mask: v128): v128 {
    const normal = this.lane(plane);
    const level = v128.load32_splat(addressOf(normal), offsetof<Plane4>('level'));
    const x = normal.splatX;
    const y = normal.splatY;
    const z = normal.splatZ;
    const a = sub4(t.corner(0).dot(x, y, z), level);
    const b = sub4(t.corner(1).dot(x, y, z), level);
    const c = sub4(t.corner(2).dot(x, y, z), level);
    const nearest = min4(min4(absBy(mask, a), absBy(mask, b)), absBy(mask, c));
    return withSign(withSign(withSign(f32x4.le(nearest, error), c), b), a);
  }
}

const own = Static.of<Triangle4>();
/** B's triangles along A's axes, still about their own origin. */
const turned = Static.of<Triangle4>();
const planes = Static.of<Plane4>();
const offset = Static.of<Vec3>();

// How a triangle's corners lie about a plane: a bit for each corner that is behind it, and this
// bit when rounding leaves any of them in doubt.
const IN_DOUBT = 8;
const SURELY_IN_FRONT: i8 = 0;
const SURELY_BEHIND: i8 = 7;

/** For each pair, how A's triangle lies about B's plane, and B's about A's. */
const sidesOfA = changetype<Values<u8>>(memory.data(16, 16));
const sidesOfB = changetype<Values<u8>>(memory.data(16, 16));
/** For each of four planes, how four triangles lie about it, negated. */
const sidesByPlane = changetype<Values<v128>>(memory.data(4 * 16, 16));

@unmanaged
class Relation extends CutOverlap {
  /** Error bounds of a height above one of A's planes, and above one of B's. */
  errorA: f32;
  errorB: f32;
}
const relation = Static.of<Relation>();

function errorBound(reach: f32, otherReach: f32, span: f32, noise: f32): f32 {
  const rounding = LEAF_ROUNDING * reach * otherReach;
  return (rounding + LEAF_NOISE_FACTOR * noise * (reach + otherReach)) * span + UNDERFLOW_PADDING;
}

function relate(a: Leaf, b: Leaf, frame: RelativeFrame): void {
  frame.mapPoint(offset, b.widenOrigin(offset));
  const x = (relation.x = <f32>(offset.x - <f64>a.originX));
  const y = (relation.y = <f32>(offset.y - <f64>a.originY));
  const z = (relation.z = <f32>(offset.z - <f64>a.originZ));
  const noise = frame.noise;
  const reachA = a.reach + noise;
  const reachB = b.reach * xOf(frame.scale) + noise;
  const span = reachA + reachB + abs(x) + abs(y) + abs(z);
  relation.errorA = errorBound(reachA, reachA, span, noise);
  relation.errorB = errorBound(reachB, reachB, span, noise);
  relation.error = errorBound(reachA, reachB, span, noise);
}

/** Packs four rows into sixteen bytes. Each lane must fit in one. */
function packRows(a: v128, b: v128, c: v128, d: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
}

/** Appends each lane's sign bit to a negated number. */
function withSign(negated: v128, row: v128): v128 {
  return i32x4.add(i32x4.add(negated, negated), i32x4.shr_s(row, 31));
}

/** Byte 4 * plane + triangle says how that triangle lies about that plane. */
function sidesAboutPlanes(t: Triangle4, bound: f32): v128 {
  const error = splat(bound);
  const mask = magnitudeMask();
  const rows = sidesByPlane;
  rows.set(0, planes.sidesOf(t, 0, error, mask));
  rows.set(1, planes.sidesOf(t, 1, error, mask));
  rows.set(2, planes.sidesOf(t, 2, error, mask));
  rows.set(3, planes.sidesOf(t, 3, error, mask));
  return i8x16.neg(packRows(rows.get(0), rows.get(1), rows.get(2), rows.get(3)));
}

function lying(sides: v128, how: i8): v128 {
  return i8x16.eq(sides, i8x16.splat(how));
}

/** A bit for each pair whose triangle is surely all in front of the plane, or all behind it. */
function clearOfPlane(sides: v128): i32 {
  return i8x16.bitmask(v128.or(lying(sides, SURELY_IN_FRONT), lying(sides, SURELY_BEHIND)));
}

function outsideA(sides: v128): i32 {
  return pairsOutsideA(i8x16.bitmask(lying(sides, SURELY_IN_FRONT)));
}

function outsideB(sides: v128, convexity: Convexity): i32 {
  const outside = convexity == Convexity.MirroredPatches ? SURELY_BEHIND : SURELY_IN_FRONT;
  return pairsOutsideB(i8x16.bitmask(lying(sides, outside)));
}

/** Bit 4i + j is set when A's triangle i and B's triangle j may each reach the other's plane. */
export function candidatePairs(a: Leaf, b: Leaf, bIntoA: RelativeFrame, convexity: Convexity): i32 {
  relate(a, b, bIntoA);
  bIntoA.turnTriangles(turned, b);
  const present = a.pairsWith(b);

  planes.through(a.unpack(own), -relation.x, -relation.y, -relation.z);
  const aboutA = sidesAboutPlanes(turned, relation.errorA);
  let pairs = present & ~clearOfPlane(aboutA);
  // A count keeps these pairs for now, to learn which of them only convexity would have dropped.
  if (convexity != Convexity.None && !testCounts.isOn) pairs &= ~outsideA(aboutA);
  if (pairs == 0) return 0;
  v128.store(addressOf(sidesOfB), aboutA);

  planes.through(turned, relation.x, relation.y, relation.z);
  const byPlane = sidesAboutPlanes(own, relation.errorB);
  // prettier-ignore
  const aboutB = i8x16.shuffle(byPlane, byPlane, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
  v128.store(addressOf(sidesOfA), aboutB);
  pairs &= ~clearOfPlane(aboutB);
  if (convexity == Convexity.None) return pairs;

  let outside = outsideB(byPlane, convexity);
  if (testCounts.isOn) {
    outside |= outsideA(v128.load(addressOf(sidesOfB)));
    testCounts.savedByConvexity += <f64>popcnt(pairs & outside);
  }
  return pairs & ~outside;
}

/** A bit for each of the last `candidatePairs` that float32 finds to meet, and 16 up, for a doubt. */
export function judgePairs(pairs: i32, oneIsEnough: bool): i32 {
  const sides = v128.or(v128.load(addressOf(sidesOfA)), v128.load(addressOf(sidesOfB)));
  let doubts = pairs & i8x16.bitmask(i16x8.shl(sides, 7 - ctz(IN_DOUBT)));
  let hits = 0;
  for (let rest = pairs & ~doubts; rest != 0;) {
    const first = ctz(rest) & 12;
    const row = rest & (15 << first);
    rest ^= row;
    relation.judge(own, first >> 2, turned, sidesOfA.from(first), sidesOfB.from(first));
    hits |= row & (relation.hits << first);
    if (oneIsEnough && hits != 0) return hits;
    doubts |= row & ~((relation.hits | relation.misses) << first);
  }
  return hits | (doubts << 16);
}

// Patch against patch. A convex patch lies behind every one of its planes, so a triangle that is
// wholly in front of any one of them misses all of the patch.
//
// A patch is exactly convex in its mesh's own coordinates, and so under a pose in exact arithmetic,
// but its rounded world vertices may not be. Suppose two rounded triangles meet. Their common point
// is within one mesh's rounding of the one ideal triangle, and within the other's of the other. So
// shifting either ideal triangle by both roundings makes it meet the other ideal patch, and puts a
// corner of it on or behind each plane of that patch. That moves no corner further than the frame's
// `noise` from where the leaf test took it to be, and a sure sign of that test survives any such
// move (LEAF_NOISE_FACTOR). Hence a triangle surely in front meets no rounded triangle of the patch.

/** What is known of the leaves that a search compares. */
export enum Convexity {
  None,
  Patches,
  /** B is mirrored in A's frame, so normals found from its corners there point into its patches. */
  MirroredPatches,
}

/** Only the benchmark's build can clear it. In the one that ships, the optimiser folds it away. */
let usesConvexity: bool = true;

export function setUsesConvexity(uses: bool): void {
  usesConvexity = uses;
}

function handedness(pose: Affine): i32 {
  return side(ORIGIN, pose.column(0), pose.column(1), pose.column(2));
}

/** The signs are exact, however flat a pose is. */
export function convexityUnder(poseA: Affine, poseB: Affine): Convexity {
  if (!usesConvexity) return Convexity.None;
  return handedness(poseA) == handedness(poseB) ? Convexity.Patches : Convexity.MirroredPatches;
}

/** From a bit 4 * plane + triangle, a bit for each triangle that has one for any plane. */
function forAnyPlane(bits: i32): i32 {
  const halves = bits | (bits >> 8);
  return (halves | (halves >> 4)) & 15;
}

/** The pairs of B's triangles that are outside a plane of A's patch. */
function pairsOutsideA(outside: i32): i32 {
  return forAnyPlane(outside) * 0x1111;
}

/** The pairs of A's triangles that are outside a plane of B's patch. */
function pairsOutsideB(outside: i32): i32 {
  const triangles = forAnyPlane(outside);
  const halves = triangles | (triangles << 6);
  // Bit i has moved to bit 4i, and is spread over that nibble.
  return (((halves & 0x0303) * 9) & 0x1111) * 15;
}

// Sorts the sixteen triangle pairs of two leaves into misses, hits and doubts, in float32.
import { LEAF_NOISE_FACTOR, LEAF_ROUNDING, UNDERFLOW_PADDING } from '../math/bounds';
import { absBy, add4, magnitudeMask, min4, splat, sub4, Vec3Lane, Vec3x4, xOf } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { addressOf, Static, Values } from '../memory/pointers';
import { Leaf, Triangle4 } from '../tree/leaf';
import { Convexity, pairsOutsideA, pairsOutsideB } from './patch-pair';
import { RelativeFrame } from './relative-frame';
import { testCounts } from './test-counts';

export enum Verdict {
  Miss,
  Hit,
  Doubt,
}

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

/** B's triangles along A's axes, still about their own origin. */
const turned = Static.of<Triangle4>();
const planes = Static.of<Plane4>();
const offset = Static.of<Vec3>();

// How a triangle's corners lie about a plane: a bit for each corner that is behind it, and this
// bit when rounding leaves any of them in doubt.
const IN_DOUBT = 8;
const ALL_IN_FRONT: i8 = 0;
const ALL_BEHIND: i8 = 7;

/** For each pair, how A's triangle lies about B's plane, and B's about A's. */
const sidesOfA = changetype<Values<u8>>(memory.data(16, 16));
const sidesOfB = changetype<Values<u8>>(memory.data(16, 16));
/** For each of four planes, how four triangles lie about it, negated. */
const sidesByPlane = changetype<Values<v128>>(memory.data(4 * 16, 16));

@unmanaged
class Relation {
  /** From A's origin to B's. It is kept out of the corners, so that it cannot blur their edges. */
  x: f32;
  y: f32;
  z: f32;
  /** Error bounds: of a height above one of A's planes, above one of B's, and of `passing`. */
  errorA: f32;
  errorB: f32;
  errorEdges: f32;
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
  relation.errorEdges = errorBound(reachA, reachB, span, noise);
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
  return i8x16.bitmask(v128.or(lying(sides, ALL_IN_FRONT), lying(sides, ALL_BEHIND)));
}

function outsideA(sides: v128): i32 {
  return pairsOutsideA(i8x16.bitmask(lying(sides, ALL_IN_FRONT)));
}

function outsideB(sides: v128, convexity: Convexity): i32 {
  const outside = convexity == Convexity.MirroredPatches ? ALL_BEHIND : ALL_IN_FRONT;
  return pairsOutsideB(i8x16.bitmask(lying(sides, outside)));
}

/** Bit 4i + j is set when A's triangle i and B's triangle j may each reach the other's plane. */
export function candidatePairs(a: Leaf, b: Leaf, bIntoA: RelativeFrame, convexity: Convexity): i32 {
  relate(a, b, bIntoA);
  bIntoA.turnTriangles(turned, b);
  // Lanes fill from the first, so A's make a run of whole nibbles.
  const present = (b.occupied * 0x1111) & ((1 << (4 * popcnt(a.occupied))) - 1);

  planes.through(a, -relation.x, -relation.y, -relation.z);
  const aboutA = sidesAboutPlanes(turned, relation.errorA);
  let pairs = present & ~clearOfPlane(aboutA);
  // A count keeps these pairs for now, to learn which of them only convexity would have dropped.
  if (convexity != Convexity.None && !testCounts.isOn) pairs &= ~outsideA(aboutA);
  if (pairs == 0) return 0;
  v128.store(addressOf(sidesOfB), aboutA);

  planes.through(turned, relation.x, relation.y, relation.z);
  const byPlane = sidesAboutPlanes(a, relation.errorB);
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

/**
 * For each set of corners behind a plane, the apex, which is alone on its side, then the corners
 * after it. The second half is wound the other way.
 */
// prettier-ignore
const CORNER_ORDERS = changetype<Values<u8>>(memory.data<u8>([
  0, 0, 0, 0,  0, 1, 2, 0,  1, 2, 0, 0,  2, 0, 1, 0,  2, 0, 1, 0,  1, 2, 0, 0,  0, 1, 2, 0,  0, 0, 0, 0,
  0, 0, 0, 0,  0, 2, 1, 0,  1, 0, 2, 0,  2, 1, 0, 0,  2, 1, 0, 0,  1, 0, 2, 0,  0, 2, 1, 0,  0, 0, 0, 0,
]));

/** A triangle is rewound when the other's apex, being the only corner there, is behind it. */
function cornerOrder(sides: i32, otherSides: i32): Values<u8> {
  return CORNER_ORDERS.from(4 * (sides + 8 * (popcnt(otherSides) & 1)));
}

/** The signed volume of the tetrahedron p, r, q, s: how edge pr passes edge qs. */
function passing(p: Vec3Lane, r: Vec3Lane, q: Vec3Lane, s: Vec3Lane): f32 {
  const ux = r.x - p.x;
  const uy = r.y - p.y;
  const uz = r.z - p.z;
  const vx = s.x - q.x;
  const vy = s.y - q.y;
  const vz = s.z - q.z;
  return (
    (q.x - p.x + relation.x) * (vy * uz - vz * uy) +
    (q.y - p.y + relation.y) * (vz * ux - vx * uz) +
    (q.z - p.z + relation.z) * (vx * uy - vy * ux)
  );
}

/** Decides one of the last `candidatePairs`, as `cutsOverlap` does but only from sure signs. */
export function judgePair(a: Leaf, pair: i32): Verdict {
  const sidesA = <i32>sidesOfA.get(pair);
  const sidesB = <i32>sidesOfB.get(pair);
  if ((sidesA | sidesB) & IN_DOUBT) return Verdict.Doubt;

  const orderA = cornerOrder(sidesA, sidesB);
  const orderB = cornerOrder(sidesB, sidesA);
  const laneA = pair >> 2;
  const laneB = pair & 3;
  const p = a.corner(orderA.get(0)).lane(laneA);
  const q = turned.corner(orderB.get(0)).lane(laneB);
  const first = passing(
    p,
    a.corner(orderA.get(1)).lane(laneA),
    q,
    turned.corner(orderB.get(1)).lane(laneB),
  );
  const last = passing(
    p,
    a.corner(orderA.get(2)).lane(laneA),
    q,
    turned.corner(orderB.get(2)).lane(laneB),
  );
  const error = relation.errorEdges;
  const hits = i32(first < -error) & i32(last > error);
  const misses = i32(first > error) | i32(last < -error);
  return hits | misses ? select(Verdict.Hit, Verdict.Miss, hits) : Verdict.Doubt;
}

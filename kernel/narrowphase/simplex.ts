// Up to four points of the Minkowski difference B - A, and the point of their hull that is nearest the origin.
import { FLOAT64_UNDERFLOW } from '../math/bounds';
import { greater, ORIGIN, SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { Static, structAt, structsAfter, Values } from '../memory/pointers';
import { shareOfHeight, side, signOf } from '../predicates/orientation';
import { Convex } from '../shapes/convex';

const opposite = Static.of<Vec3>();
const onB = Static.of<Vec3>();

/** A point of B's core minus A's, which this extends, and where it came from. */
@unmanaged
export class MinkowskiPoint extends Vec3 {
  private onAX: f64;
  private onAY: f64;
  private onAZ: f64;
  vertexA: i32;
  vertexB: i32;

  /** From A's anchor. */
  get onA(): Vec3 {
    return structAt<Vec3, MinkowskiPoint>(this, offsetof<MinkowskiPoint>('onAX'));
  }

  assign(other: MinkowskiPoint): void {
    this.copy(other);
    this.onA.copy(other.onA);
    this.vertexA = other.vertexA;
    this.vertexB = other.vertexB;
  }

  /** The point with the least extent along a direction from A to B. */
  setLowest(a: Convex, b: Convex, direction: Vec3): MinkowskiPoint {
    this.vertexA = a.support(this.onA, direction);
    this.vertexB = b.support(onB, opposite.scale(direction, -1));
    return this.finish(a, b);
  }

  setVertices(a: Convex, vertexA: i32, b: Convex, vertexB: i32): MinkowskiPoint {
    a.vertex(this.onA, (this.vertexA = vertexA));
    b.vertex(onB, (this.vertexB = vertexB));
    return this.finish(a, b);
  }

  private finish(a: Convex, b: Convex): MinkowskiPoint {
    this.add(this.subtract(b.anchor, a.anchor), onB.subtract(onB, this.onA));
    return this;
  }
}

/** The squared sine from which a plain cross product is as good a normal as a careful one. */
const WIDE_ANGLE: f64 = 1.0 / 16;

/**
 * Each term of a triple product is rounded five times, and three more in a sum of four products.
 * The terms' magnitudes add up to less than the product of the three taxicab lengths.
 */
const TRIPLE_ROUNDING: f64 = 5 * f64.EPSILON;

const edge = Static.of<Vec3>();
const otherEdge = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const scratch = Static.of<Vec3>();

export const SIMPLEX_BYTES = <i32>(offsetof<Simplex>() + 4 * (offsetof<MinkowskiPoint>() + 8));

/** The state of GJK. Its own coordinates are the nearest point, and its points and their weights follow it. */
@unmanaged
export class Simplex extends Vec3 {
  squaredDistance: f64;
  /** After a search, the cores are surely at least this far apart. It may be negative. */
  lowerBound: f64;
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  count: i32;
  /** A bit for each point of the nearest feature so far. */
  private used: i32;

  /** Unit, from A to B: the direction that has proven the widest gap. */
  get normal(): Vec3 {
    return structAt<Vec3, Simplex>(this, offsetof<Simplex>('normalX'));
  }

  private get weights(): Values<f64> {
    return changetype<Values<f64>>(this.point(4));
  }

  point(index: i32): MinkowskiPoint {
    return structsAfter<MinkowskiPoint, Simplex>(this).at(index);
  }

  /** Finds the nearest point, and drops the points that it does not need. Four remain only when they enclose the origin. */
  reduce(): void {
    this.squaredDistance = Infinity;
    if (this.count == 1) this.tryPoint(0);
    else if (this.count == 2) this.tryEdge(0, 1);
    else if (this.count == 3) this.tryTriangle(0, 1, 2);
    else this.tryTetrahedron();

    this.count = 0;
    for (let used = this.used; used != 0; used &= used - 1, this.count++) {
      const kept = ctz(used);
      if (kept == this.count) continue;
      this.point(this.count).assign(this.point(kept));
      this.weights.set(this.count, this.weights.get(kept));
    }
  }

  holds(point: Vec3): bool {
    for (let i = 0; i < this.count; i++) if (this.point(i).equals(point)) return true;
    return false;
  }

  /** The point of A's core that the nearest point came from, from A's anchor. */
  witnessOnA(out: Vec3): Vec3 {
    if (this.count == 4) this.weighEnclosing();
    // Offsets from one point keep a coordinate that all of them share exact.
    const first = this.point(0).onA;
    out.copy(first);
    for (let i = 1; i < this.count; i++) {
      out.addScaled(out, scratch.subtract(this.point(i).onA, first), this.weights.get(i));
    }
    return out;
  }

  private accept(nearest: Vec3, used: i32): bool {
    const squared = nearest.dot(nearest);
    if (!(squared < this.squaredDistance)) return false;
    this.squaredDistance = squared;
    this.used = used;
    this.copy(nearest);
    return true;
  }

  private tryPoint(i: i32): void {
    if (this.accept(this.point(i), 1 << i)) this.weights.set(i, 1);
  }

  private tryEdge(i: i32, j: i32): void {
    const from = this.point(i);
    edge.subtract(this.point(j), from);
    const before = -from.dot(edge);
    const after = this.point(j).dot(edge);
    if (before <= 0) return this.tryPoint(i);
    if (after <= 0) return this.tryPoint(j);
    const perSquare = 1 / (before + after);
    scratch.addScaled(from, edge, before * perSquare);
    // Close to the origin that sum has cancelled, and must be squared up to give a direction.
    scratch.addScaled(scratch, edge, -scratch.dot(edge) * perSquare);
    if (!this.accept(scratch, (1 << i) | (1 << j))) return;
    this.weights.set(i, after * perSquare);
    this.weights.set(j, before * perSquare);
  }

  private tryTriangle(i: i32, j: i32, k: i32): void {
    findUnitNormal(normal, this.point(i), this.point(j), this.point(k));
    const areaI = areaWithOrigin(this.point(j), this.point(k));
    const areaJ = areaWithOrigin(this.point(k), this.point(i));
    const areaK = areaWithOrigin(this.point(i), this.point(j));
    if (!(areaI > 0)) this.tryEdge(j, k);
    if (!(areaJ > 0)) this.tryEdge(k, i);
    if (!(areaK > 0)) this.tryEdge(i, j);
    if (!(areaI > 0 && areaJ > 0 && areaK > 0)) return;

    const perArea = 1 / (areaI + areaJ + areaK);
    scratch.scale(this.point(i), areaI * perArea);
    scratch.addScaled(scratch, this.point(j), areaJ * perArea);
    scratch.addScaled(scratch, this.point(k), areaK * perArea);
    // The normal gives the direction even where that sum has cancelled.
    if (!this.accept(scratch.scale(normal, scratch.dot(normal)), (1 << i) | (1 << j) | (1 << k)))
      return;
    this.weights.set(i, areaI * perArea);
    this.weights.set(j, areaJ * perArea);
    this.weights.set(k, areaK * perArea);
  }

  private tryTetrahedron(): void {
    const a = this.point(0);
    const b = this.point(1);
    const c = this.point(2);
    const d = this.point(3);
    // Exact signs, so that a flat tetrahedron is never taken to enclose anything.
    const reach = greater(greater(a.taxicab(), b.taxicab()), greater(c.taxicab(), d.taxicab()));
    const doubt = TRIPLE_ROUNDING * reach * reach * reach + FLOAT64_UNDERFLOW;
    const volumeA = -b.dot(edge.cross(c, d));
    const volumeB = a.dot(edge);
    const volumeC = -d.dot(edge.cross(a, b));
    const volumeD = c.dot(edge);
    const whole = -(volumeA + volumeB + volumeC + volumeD);
    const winding = abs(whole) > 4 * doubt ? signOf(whole) : side(a, b, c, d);
    const seesA = (abs(volumeA) > doubt ? signOf(volumeA) : side(b, c, d, ORIGIN)) * winding >= 0;
    const seesB = (abs(volumeB) > doubt ? signOf(volumeB) : side(a, d, c, ORIGIN)) * winding >= 0;
    const seesC = (abs(volumeC) > doubt ? signOf(volumeC) : side(a, b, d, ORIGIN)) * winding >= 0;
    const seesD = (abs(volumeD) > doubt ? signOf(volumeD) : side(a, c, b, ORIGIN)) * winding >= 0;
    if (seesA) this.tryTriangle(1, 2, 3);
    if (seesB) this.tryTriangle(0, 2, 3);
    if (seesC) this.tryTriangle(0, 1, 3);
    if (seesD) this.tryTriangle(0, 1, 2);
    if (!(seesA || seesB || seesC || seesD)) this.accept(ORIGIN, 15);
  }

  /** Only a witness needs the weights of four points. */
  private weighEnclosing(): void {
    for (let i = 0; i < 4; i++) {
      const b = this.point((i + 1) & 3);
      const c = this.point((i + 2) & 3);
      this.weights.set(i, shareOfHeight(b, c, this.point((i + 3) & 3), ORIGIN, this.point(i)));
    }
  }
}

/** False, with `out` zero, when there is none. A sliver's is kept square to its longest edge. */
export function findUnitNormal(out: Vec3, a: Vec3, b: Vec3, c: Vec3): bool {
  return findPlainNormal(out, a, b, c, WIDE_ANGLE) || findSliverNormal(out, a, b, c);
}

/** False unless the squared sine at `a` is over `least`. Rounding turns it by a few ε over that sine. */
export function findPlainNormal(out: Vec3, a: Vec3, b: Vec3, c: Vec3, least: f64): bool {
  const ux = b.x - a.x;
  const uy = b.y - a.y;
  const uz = b.z - a.z;
  const vx = c.x - a.x;
  const vy = c.y - a.y;
  const vz = c.z - a.z;
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  const squared = x * x + y * y + z * z;
  const perLength = 1 / sqrt(squared);
  out.set(x * perLength, y * perLength, z * perLength);
  const most = (ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz);
  return squared > least * most + SMALLEST_LENGTH * SMALLEST_LENGTH;
}

function findSliverNormal(out: Vec3, a: Vec3, b: Vec3, c: Vec3): bool {
  edge.subtract(b, a);
  otherEdge.subtract(c, a);
  scratch.subtract(c, b);
  const ab = edge.dot(edge);
  const ac = otherEdge.dot(otherEdge);
  const bc = scratch.dot(scratch);
  if (ac >= ab && ac >= bc) out.cross(edge, scratch);
  else if (ab >= bc) out.cross(otherEdge, scratch);
  else out.cross(edge, otherEdge);
  const longest = ac >= ab && ac >= bc ? otherEdge : ab >= bc ? edge : scratch;
  const squared = longest.dot(longest);
  if (squared > 0) out.addScaled(out, longest, -out.dot(longest) / squared);
  const length = out.length();
  out.scale(out, length > SMALLEST_LENGTH ? 1 / length : 0);
  return length > SMALLEST_LENGTH;
}

/** Twice the signed area, about `normal`, of the triangle that an edge makes with the origin. */
function areaWithOrigin(from: Vec3, to: Vec3): f64 {
  return scratch.cross(from, edge.subtract(to, from)).dot(normal);
}

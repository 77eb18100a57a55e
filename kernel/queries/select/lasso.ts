// A closed polygon on the screen, filled by the even-odd rule. Its edges are sorted into horizontal
// bands, so that a test reads only those at its own height, and their boxes four at a time. Rounding
// to float32 keeps the order of two numbers or makes them equal, so only a tie needs a closer look.
// Signs are exact, and z is ignored.
import { FLOAT64_UNDERFLOW, ORIENT2D_ROUNDING } from '../../math/bounds';
import { lanesWhere, splat } from '../../math/simd';
import { LEAST_SIZE } from '../../math/tolerances';
import { Triangle } from '../../math/triangle';
import { greater, lesser, next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, structsAfter, Values } from '../../memory/pointers';
import { signOf, turn } from '../../predicates/orientation';

/** Each edge passes into one band on average, besides those of its two ends. An entry is five words. */
export const LASSO_WORDS_PER_POINT = 16;

const Z = 2;

const low = Static.of<Vec3>();
const high = Static.of<Vec3>();
const middle = Static.of<Vec3>();

/** As `turn`, with its first estimate at hand. */
function turnOf(a: Vec3, b: Vec3, c: Vec3): i32 {
  const left = (b.x - a.x) * (c.y - a.y);
  const right = (b.y - a.y) * (c.x - a.x);
  const error = ORIENT2D_ROUNDING * (abs(left) + abs(right)) + FLOAT64_UNDERFLOW;
  return abs(left - right) > error ? signOf(left - right) : turn(a, b, c, Z);
}

/** Of the four entries from `first`, a bit for each that is before `end`. */
function lanesBefore(first: i32, end: i32): i32 {
  return (1 << min(end - first, 4)) - 1;
}

function rowAt(values: Values<f32>, first: i32): v128 {
  return v128.load(addressOf(values.from(first)));
}

function boxesMeet(p: Vec3, q: Vec3, from: Vec3, to: Vec3): bool {
  if (greater(p.x, q.x) < from.x || lesser(p.x, q.x) > to.x) return false;
  return greater(p.y, q.y) >= from.y && lesser(p.y, q.y) <= to.y;
}

function endAfter(start: Vec3): Vec3 {
  return changetype<Structs<Vec3>>(start).at(1);
}

/**
 * Whether a segment meets a triangle, whose box is from `low` to `high`. With `mustCut`, whether it
 * passes through it and not just along its border.
 */
function segmentMeets(p: Vec3, q: Vec3, triangle: Triangle, mustCut: bool): bool {
  const a = turnOf(p, q, triangle.a);
  const b = turnOf(p, q, triangle.b);
  const c = turnOf(p, q, triangle.c);
  const least = min(a, min(b, c));
  const most = max(a, max(b, c));
  if (mustCut ? least >= 0 || most <= 0 : least > 0 || most < 0) return false;
  if (!boxesMeet(p, q, low, high)) return false;
  // 0 when it is seen edge-on.
  const winding = turnOf(triangle.a, triangle.b, triangle.c);
  for (let edge = 0; edge < 3; edge++) {
    const from = triangle.corner(edge);
    const to = triangle.corner(next3(edge));
    const atP = turnOf(from, to, p);
    const atQ = turnOf(from, to, q);
    if (winding == 0 ? atP * atQ > 0 : max(atP * winding, atQ * winding) < i32(mustCut))
      return false;
  }
  return true;
}

/** Its points follow it, with the first again at the end, and then the room for its bands. */
@unmanaged
export class Lasso {
  private bottom: f64;
  private top: f64;
  private bandsPerUnit: f64;
  private bandCount: i32;
  /** Where each band's entries start. */
  private starts: Values<i32>;
  // For each entry, an edge and its box.
  private lefts: Values<f32>;
  private rights: Values<f32>;
  private bottoms: Values<f32>;
  private tops: Values<f32>;
  private edges: Values<i32>;
  pointCount: i32;

  get points(): Structs<Vec3> {
    return structsAfter<Vec3, Lasso>(this);
  }

  sortEdges(): void {
    const count = this.pointCount;
    const points = this.points;
    let travel: f64 = 0;
    this.bottom = this.top = points.at(0).y;
    for (let i = 0; i < count; i++) {
      travel += abs(points.at(i + 1).y - points.at(i).y);
      this.bottom = lesser(this.bottom, points.at(i).y);
      this.top = greater(this.top, points.at(i).y);
    }
    const height = this.top - this.bottom + LEAST_SIZE;
    this.bandCount = max(1, <i32>((<f64>count * height) / greater(travel, 2 * height)));
    this.bandsPerUnit = <f64>this.bandCount / height;
    const starts = (this.starts = changetype<Values<i32>>(points.from(count + 1)));

    // A counting sort, in which each band fills from its end.
    memory.fill(addressOf(starts), 0, 4 * <usize>(this.bandCount + 1));
    for (let edge = 0; edge < count; edge++) this.enter(edge, false);
    for (let band = 0; band < this.bandCount; band++)
      starts.set(band + 1, starts.get(band + 1) + starts.get(band));
    const entryCount = starts.get(this.bandCount);
    this.lefts = changetype<Values<f32>>(starts.from(this.bandCount + 1));
    this.rights = this.lefts.from(entryCount);
    this.bottoms = this.rights.from(entryCount);
    this.tops = this.bottoms.from(entryCount);
    this.edges = changetype<Values<i32>>(this.tops.from(entryCount));
    for (let edge = 0; edge < count; edge++) this.enter(edge, true);
  }

  /** Inside, or on an edge. */
  holds(point: Vec3): bool {
    if (point.y < this.bottom || point.y > this.top) return false;
    const band = this.bandAt(point.y);
    const x = splat(<f32>point.x);
    const y = splat(<f32>point.y);
    let crossings = 0;
    for (let i = this.starts.get(band), end = this.starts.get(band + 1); i < end; i += 4) {
      const bottoms = rowAt(this.bottoms, i);
      const tops = rowAt(this.tops, i);
      const isLevel = v128.and(f32x4.le(bottoms, y), f32x4.ge(tops, y));
      const isAcross = v128.and(f32x4.lt(bottoms, y), f32x4.gt(tops, y));
      const mayCross = v128.and(isLevel, f32x4.ge(rowAt(this.rights, i), x));
      const lanes = lanesWhere(mayCross) & lanesBefore(i, end);
      const sure = lanesWhere(v128.and(isAcross, f32x4.gt(rowAt(this.lefts, i), x))) & lanes;
      crossings += popcnt(sure);
      for (let unsure = lanes ^ sure; unsure != 0; unsure &= unsure - 1) {
        const p = this.startOf(i + ctz(unsure));
        const q = endAfter(p);
        const side = turnOf(p, q, point);
        if (side == 0 && boxesMeet(p, q, point, point)) return true;
        crossings += i32(p.y > point.y != q.y > point.y) & i32(side > 0 == q.y > p.y);
      }
    }
    return (crossings & 1) != 0;
  }

  /** Whether an edge may meet a rectangle. If none does, one point speaks for all of it. */
  mayCross(centre: Vec3, halfX: f64, halfY: f64): bool {
    low.set(centre.x - halfX, centre.y - halfY, 0);
    high.set(centre.x + halfX, centre.y + halfY, 0);
    for (let i = this.firstEntry, end = this.endOfEntries; i < end; i += 4) {
      for (let lanes = this.lanesNear(i, end); lanes != 0; lanes &= lanes - 1) {
        const p = this.startOf(i + ctz(lanes));
        const x = endAfter(p).x - p.x;
        const y = endAfter(p).y - p.y;
        const left = x * (centre.y - p.y);
        const right = y * (centre.x - p.x);
        const rounding = 2 * ORIENT2D_ROUNDING * (abs(left) + abs(right));
        if (abs(left - right) <= abs(x) * halfY + abs(y) * halfX + rounding) return true;
      }
    }
    return false;
  }

  touches(triangle: Triangle): bool {
    return this.holds(triangle.a) || this.edgeMeets(triangle, false);
  }

  contains(triangle: Triangle): bool {
    for (let i = 0; i < 3; i++) if (!this.holds(triangle.corner(i))) return false;
    if (this.edgeMeets(triangle, true)) return false;
    // With its corners on the edges, it may still fill a notch.
    middle.scale(middle.add(middle.add(triangle.a, triangle.b), triangle.c), 1.0 / 3);
    return this.holds(middle) || turnOf(triangle.a, triangle.b, triangle.c) == 0;
  }

  private edgeMeets(triangle: Triangle, mustCut: bool): bool {
    low.min(low.min(triangle.a, triangle.b), triangle.c);
    high.max(high.max(triangle.a, triangle.b), triangle.c);
    for (let i = this.firstEntry, end = this.endOfEntries; i < end; i += 4) {
      for (let lanes = this.lanesNear(i, end); lanes != 0; lanes &= lanes - 1) {
        const p = this.startOf(i + ctz(lanes));
        if (segmentMeets(p, endAfter(p), triangle, mustCut)) return true;
      }
    }
    return false;
  }

  private startOf(entry: i32): Vec3 {
    return this.points.at(this.edges.get(entry));
  }

  /** Of four entries, a bit for each whose box may meet that from `low` to `high`. */
  @inline
  private lanesNear(first: i32, end: i32): i32 {
    const alongX = v128.and(
      f32x4.le(rowAt(this.lefts, first), splat(<f32>high.x)),
      f32x4.ge(rowAt(this.rights, first), splat(<f32>low.x)),
    );
    const alongY = v128.and(
      f32x4.le(rowAt(this.bottoms, first), splat(<f32>high.y)),
      f32x4.ge(rowAt(this.tops, first), splat(<f32>low.y)),
    );
    return lanesWhere(v128.and(alongX, alongY)) & lanesBefore(first, end);
  }

  /** Of the bands from `low` to `high`. */
  private get firstEntry(): i32 {
    return this.starts.get(this.bandAt(low.y));
  }

  private get endOfEntries(): i32 {
    return this.starts.get(this.bandAt(high.y) + 1);
  }

  private bandAt(y: f64): i32 {
    const band = (y - this.bottom) * this.bandsPerUnit;
    return band > 0 ? <i32>lesser(band, <f64>(this.bandCount - 1)) : 0;
  }

  private enter(edge: i32, isCounted: bool): void {
    low.min(this.points.at(edge), this.points.at(edge + 1));
    high.max(this.points.at(edge), this.points.at(edge + 1));
    for (let band = this.bandAt(low.y); band <= this.bandAt(high.y); band++) {
      const at = this.starts.get(band) + (isCounted ? -1 : 1);
      this.starts.set(band, at);
      if (!isCounted) continue;
      this.edges.set(at, edge);
      this.lefts.set(at, <f32>low.x);
      this.rights.set(at, <f32>high.x);
      this.bottoms.set(at, <f32>low.y);
      this.tops.set(at, <f32>high.y);
    }
  }
}

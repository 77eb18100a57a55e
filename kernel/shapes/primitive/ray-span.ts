// The times between which a line is inside a convex primitive, in the primitive's own frame.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';

/** What bounds a span: 0, 1 or 2 for a plane across that axis, or one of these. */
export const CURVED_FACE = 3;
export const NO_FACE = -1;

/** From more of its own sizes away than this, a cone's quadratic would cancel noticeably. */
const FAR_FROM_CONE: f64 = 16;

/** The line is origin + time * direction. */
export const origin = Static.of<Vec3>();
export const direction = Static.of<Vec3>();

const offset = Static.of<Vec3>();
const moment = Static.of<Vec3>();
const flat = Static.of<Vec3>();

@unmanaged
export class Span {
  entry: f64;
  exit: f64;
  entryFace: i32;
  exitFace: i32;
  /** A face that the line lies in. */
  grazedFace: i32;

  get isEmpty(): bool {
    return !(this.entry <= this.exit);
  }

  reset(): Span {
    this.entry = -Infinity;
    this.exit = Infinity;
    this.entryFace = this.exitFace = this.grazedFace = NO_FACE;
    return this;
  }

  /** Grows to cover another span, of a set whose union with this one's is convex. */
  include(other: Span): void {
    if (other.isEmpty) return;
    const wasEmpty = this.isEmpty;
    this.entry = wasEmpty ? other.entry : lesser(this.entry, other.entry);
    this.exit = wasEmpty ? other.exit : greater(this.exit, other.exit);
  }

  clipToSlab(axis: i32, low: f64, high: f64): void {
    const at = origin.get(axis);
    const speed = direction.get(axis);
    if (speed == 0) this.runAlong(greater(low - at, at - high), axis);
    else this.clip((low - at) / speed, (high - at) / speed, axis);
  }

  /** To a ball centred on the y axis. */
  clipToBall(level: f64, radius: f64): void {
    this.clipToRound(offset.set(origin.x, origin.y - level, origin.z), direction, radius);
  }

  /** To an endless cylinder about the y axis. */
  clipToTube(radius: f64): void {
    this.clipToRound(
      offset.set(origin.x, 0, origin.z),
      flat.set(direction.x, 0, direction.z),
      radius,
    );
  }

  /** To the side of a cone, once the span is clipped to its height. Neither size is 0. */
  clipToCone(radius: f64, halfHeight: f64): void {
    const p = offset.set(origin.x, origin.y - halfHeight, origin.z);
    const d = direction;
    const isFar = p.taxicab() > FAR_FROM_CONE * (radius + halfHeight);
    const start = isFar ? -p.dot(d) / d.dot(d) : 0;
    p.addScaled(p, d, start);
    const slope = radius / (2 * halfHeight);
    const flare = slope * slope;
    const a = d.x * d.x + d.z * d.z - flare * d.y * d.y;
    const b = p.x * d.x + p.z * d.z - flare * p.y * d.y;
    const c = p.x * p.x + p.z * p.z - flare * p.y * p.y;
    if (a == 0) {
      if (b == 0) this.runAlong(c, CURVED_FACE);
      else this.clip(start - c / (2 * b), copysign(Infinity, -b), CURVED_FACE);
      return;
    }
    const m = moment.cross(p, d);
    const discriminant = flare * (m.x * m.x + m.z * m.z) - m.y * m.y;
    if (a > 0 && discriminant < 0) return this.clear();
    const q = -b - copysign(sqrt(greater(discriminant, 0)), b);
    const first = start + q / a;
    const second = q == 0 ? first : start + c / q;
    // A line steeper than the side runs through both halves of the double cone; the lower is ours.
    if (a > 0) this.clip(first, second, CURVED_FACE);
    else if (d.y < 0) this.clip(greater(first, second), Infinity, CURVED_FACE);
    else this.clip(-Infinity, lesser(first, second), CURVED_FACE);
  }

  /** Keeps the times at which |p + time * d| <= radius. */
  private clipToRound(p: Vec3, d: Vec3, radius: f64): void {
    const a = d.dot(d);
    const c = p.dot(p) - radius * radius;
    if (a == 0) return this.runAlong(c, CURVED_FACE);
    // This form of b^2 - ac does not cancel when the origin is far away.
    const discriminant = a * radius * radius - moment.cross(p, d).dot(moment);
    if (discriminant < 0 && c > 0) return this.clear();
    const b = p.dot(d);
    const q = -b - copysign(sqrt(greater(discriminant, 0)), b);
    this.clip(q / a, q == 0 ? 0 : c / q, CURVED_FACE);
  }

  /** For a line parallel to a face, and this far outside it. */
  private runAlong(height: f64, face: i32): void {
    if (height > 0) this.clear();
    else if (height == 0) this.grazedFace = face;
  }

  private clear(): void {
    this.entry = Infinity;
    this.exit = -Infinity;
  }

  /** The times may come in either order. */
  private clip(first: f64, second: f64, face: i32): void {
    if (lesser(first, second) > this.entry) {
      this.entry = lesser(first, second);
      this.entryFace = face;
    }
    if (greater(first, second) < this.exit) {
      this.exit = greater(first, second);
      this.exitFace = face;
    }
  }
}

// The times between which a line is inside a convex primitive, in the primitive's own frame.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';

/** What bounds a span: 0, 1 or 2 for a plane across that axis, or one of these. */
export const CURVED_FACE = 3;
export const NO_FACE = -1;

const offset = Static.of<Vec3>();
const moment = Static.of<Vec3>();
const flat = Static.of<Vec3>();

@unmanaged
export class Span {
  /** The line is origin + time * direction. */
  origin: Vec3;
  direction: Vec3;
  entry: f64;
  exit: f64;
  entryFace: i32;
  exitFace: i32;
  /** A face that the line lies in. */
  grazedFace: i32;

  get isEmpty(): bool {
    return !(this.entry <= this.exit);
  }

  reset(origin: Vec3, direction: Vec3): Span {
    this.origin = origin;
    this.direction = direction;
    this.entry = -Infinity;
    this.exit = Infinity;
    this.entryFace = this.exitFace = this.grazedFace = NO_FACE;
    return this;
  }

  clipToSlab(axis: i32, low: f64, high: f64): void {
    const at = this.origin.get(axis);
    const speed = this.direction.get(axis);
    if (speed == 0) this.runAlong(greater(low - at, at - high), axis);
    else this.clip((low - at) / speed, (high - at) / speed, axis);
  }

  /** To a ball centred on the y axis. */
  clipToBall(level: f64, radius: f64): void {
    offset.set(this.origin.x, this.origin.y - level, this.origin.z);
    this.clipToRound(offset, this.direction, radius);
  }

  /** To an endless cylinder about the y axis. */
  clipToTube(radius: f64): void {
    offset.set(this.origin.x, 0, this.origin.z);
    this.clipToRound(offset, flat.set(this.direction.x, 0, this.direction.z), radius);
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
  runAlong(height: f64, face: i32): void {
    if (height > 0) this.clear();
    else if (height == 0) this.grazedFace = face;
  }

  clear(): void {
    this.entry = Infinity;
    this.exit = -Infinity;
  }

  /** The times may come in either order. */
  clip(first: f64, second: f64, face: i32): void {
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

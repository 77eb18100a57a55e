// The boxes that cull a robot's pairs, and lower bounds of the gaps between them.
import { Affine } from '../math/affine';
import { BOUND_PLACE_SHARE, BOUND_SIZE_SHARE } from '../math/tolerances';
import { clampWithin, greater, SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';

const relative = Static.of<Affine>();
const onA = Static.of<Vec3>();
const onB = Static.of<Vec3>();
const line = Static.of<Vec3>();

/** An oriented box grown by a ball. The map that this extends has its unit axes and its centre. */
@unmanaged
export class Bound extends Affine {
  private halfX: f64;
  private halfY: f64;
  private halfZ: f64;
  rounding: f64;

  get centre(): Vec3 {
    return this.translation;
  }

  get halves(): Vec3 {
    return structAt<Vec3, Bound>(this, offsetof<Bound>('halfX'));
  }

  /** Fits it around the image of the cube from -1 to 1, grown by a ball. `pose` lends it its axes. */
  enclose(cube: Affine, rounding: f64, pose: Affine): void {
    const x = this.column(0).normalise(pose.column(0));
    const z = this.column(2).cross(x, line.normalise(pose.column(1)));
    // The second product restores the right angle that nearly parallel columns lose.
    const y = this.column(1).cross(z, x);
    if (y.length() > SMALLEST_LENGTH) y.normalise(y);
    else y.perpendicularTo(x);
    z.cross(x, y);
    for (let axis = 0; axis < 3; axis++) {
      this.halves.setAxis(axis, cube.pullBack(line, this.column(axis)).taxicab());
    }
    this.centre.copy(cube.translation);
    this.rounding =
      rounding +
      BOUND_SIZE_SHARE * (this.halves.taxicab() + rounding) +
      BOUND_PLACE_SHARE * (this.centre.taxicab() + pose.translation.taxicab());
  }

  /** How far it goes past its centre along a unit direction. */
  extentAlong(direction: Vec3): f64 {
    return spanOf(this.pullBack(line, direction), this.halves) + this.rounding;
  }

  /** Negative within the rounding. */
  gapTo(point: Vec3): f64 {
    const local = this.pullBack(line, line.subtract(point, this.centre));
    const halves = this.halves;
    const x = abs(local.x) - halves.x;
    return sqrt(squaredExcess(x, abs(local.y) - halves.y, abs(local.z) - halves.z)) - this.rounding;
  }
}

function spanOf(direction: Vec3, halves: Vec3): f64 {
  return spanAlong(direction.x, direction.y, direction.z, halves);
}

function spanAlong(x: f64, y: f64, z: f64, halves: Vec3): f64 {
  return abs(x) * halves.x + abs(y) * halves.y + abs(z) * halves.z;
}

/** Twice a number's positive part is its sum with its magnitude. */
function squaredExcess(x: f64, y: f64, z: f64): f64 {
  const a = x + abs(x);
  const b = y + abs(y);
  const c = z + abs(z);
  return 0.25 * (a * a + b * b + c * c);
}

function clampTo(out: Vec3, point: Vec3, halves: Vec3): Vec3 {
  const x = clampWithin(point.x, halves.x);
  return out.set(x, clampWithin(point.y, halves.y), clampWithin(point.z, halves.z));
}

/** From each box to the box along its own axes that holds the other. */
function gapByFaces(a: Vec3, b: Vec3): f64 {
  const m = relative;
  const fromA = squaredExcess(
    abs(m.tx) - a.x - spanAlong(m.xx, m.yx, m.zx, b),
    abs(m.ty) - a.y - spanAlong(m.xy, m.yy, m.zy, b),
    abs(m.tz) - a.z - spanAlong(m.xz, m.yz, m.zz, b),
  );
  const offset = m.pullBack(line, m.translation);
  const fromB = squaredExcess(
    abs(offset.x) - b.x - spanOf(m.column(0), a),
    abs(offset.y) - b.y - spanOf(m.column(1), a),
    abs(offset.z) - b.z - spanOf(m.column(2), a),
  );
  return sqrt(greater(fromA, fromB));
}

/** Along the line between two points that alternating projections bring near each other. */
function gapByProjections(a: Vec3, b: Vec3): f64 {
  const m = relative;
  onB.copy(m.translation);
  for (let round = 0; round < 2; round++) {
    clampTo(onA, onB, a);
    m.mapPoint(onB, clampTo(onB, m.pullBack(onB, onB.subtract(onA, m.translation)), b));
  }
  const length = line.subtract(onB, onA).length();
  if (!(length > SMALLEST_LENGTH)) return 0;
  return (line.dot(m.translation) - spanOf(line, a) - spanOf(m.pullBack(onB, line), b)) / length;
}

/** At most the distance between two bounds. It tries no harder once that is over `enough`. */
export function gapBetween(a: Bound, b: Bound, enough: f64): f64 {
  for (let axis = 0; axis < 3; axis++) a.pullBack(relative.column(axis), b.column(axis));
  a.pullBack(relative.translation, line.subtract(b.centre, a.centre));
  const rounding = a.rounding + b.rounding;
  const gap = gapByFaces(a.halves, b.halves) - rounding;
  return gap > enough ? gap : greater(gap, gapByProjections(a.halves, b.halves) - rounding);
}

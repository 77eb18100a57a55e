// Planes that each keep B's move out of one obstacle, and the nearest move that respects them all:
// a quadratic programme in three unknowns, solved a plane at a time (Seidel, 1991).
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { NO_LINE_SQUARED_SINE, PLANE_SLACK } from '../../math/tolerances';

const MOST_PLANES = 64;

/** Admits the moves whose dot product with its own unit vector is at least `offset`. */
@unmanaged
export class Plane extends Vec3 {
  offset: f64;

  /** Negative for a move that it does not admit. */
  clearance(move: Vec3): f64 {
    return this.dot(move) - this.offset;
  }
}

const planes = changetype<Structs<Plane>>(memory.data(MOST_PLANES * <i32>offsetof<Plane>(), 16));
const target = Static.of<Vec3>();
const across = Static.of<Vec3>();
const line = Static.of<Vec3>();

/** Its own coordinates are the admitted move that is nearest the target. One is solved at a time. */
@unmanaged
export class QuadraticProgram extends Vec3 {
  private count: i32;

  start(wanted: Vec3): void {
    this.copy(target.copy(wanted));
    this.count = 0;
  }

  /** False when there is no room for the plane, or no move left. */
  addPlane(plane: Plane): bool {
    if (this.count == MOST_PLANES) return false;
    const index = this.count++;
    planes.at(index).copy(plane);
    planes.at(index).offset = plane.offset;
    if (this.respects(plane)) return true;
    // The answer is on the new plane, and on any earlier one that it would otherwise cross.
    this.addScaled(target, plane, -plane.clearance(target));
    for (let i = 0; i < index; i++) {
      if (!this.respects(planes.at(i)) && !this.settleOnLine(plane, i)) return false;
    }
    return true;
  }

  private respects(plane: Plane): bool {
    return plane.clearance(this) >= -PLANE_SLACK * this.taxicab();
  }

  /** Goes from a point of `plane` to the best one that is also on plane `index`. */
  private settleOnLine(plane: Plane, index: i32): bool {
    const other = planes.at(index);
    const squaredSine = line.cross(plane, other).dot(line);
    if (squaredSine < NO_LINE_SQUARED_SINE) return false;
    this.addScaled(this, across.cross(line, plane), -other.clearance(this) / squaredSine);
    line.normalise(line);
    let low = -Infinity;
    let high = Infinity;
    for (let i = 0; i < index; i++) {
      const rate = planes.at(i).dot(line);
      const room = planes.at(i).clearance(this) + PLANE_SLACK * this.taxicab();
      if (rate * rate < NO_LINE_SQUARED_SINE) {
        if (room < 0) return false;
      } else if (rate > 0) {
        low = greater(low, -room / rate);
      } else {
        high = lesser(high, -room / rate);
      }
    }
    const wanted = across.subtract(target, this).dot(line);
    this.addScaled(this, line, lesser(greater(wanted, low), high));
    return low <= high;
  }
}

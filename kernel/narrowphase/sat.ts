// The separating axes of a box and another box or a triangle, which take a fraction of EPA's time.
import { Convex } from '../shapes/convex';
import { greater, lesser, next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { NO_AXIS_SQUARED_SINE } from '../math/tolerances';

const offset = Static.of<Vec3>();
const thirdEdge = Static.of<Vec3>();

/** Not unit. */
@unmanaged
class Axis extends Vec3 {
  @inline
  extentOf(box: Convex): f64 {
    return (
      abs(box.column(0).dot(this)) + abs(box.column(1).dot(this)) + abs(box.column(2).dot(this))
    );
  }

  /** Makes it square to two edges. Returns its length, or 0 if they are parallel. */
  @inline
  span(first: Vec3, second: Vec3): f64 {
    const squared = this.cross(first, second).dot(this);
    return squared > NO_AXIS_SQUARED_SINE * first.dot(first) * second.dot(second)
      ? sqrt(squared)
      : 0;
  }

  /** Likewise, and returns the overlap of two boxes along it, or Infinity. */
  @inline
  depthAcross(a: Convex, b: Convex, first: Vec3, second: Vec3): f64 {
    const length = this.span(first, second);
    if (length == 0) return Infinity;
    return (this.extentOf(a) + this.extentOf(b) - abs(offset.dot(this))) / length;
  }
}

const axis = Static.of<Axis>();

/**
 * The least overlap of two boxes along an axis, which is written from A to B to `normal`. Edges must
 * part them sooner than faces by over `doubt`. A negative one is no wider than the gap, and is
 * returned at once if it is under `enough`. Infinity if either box is too flat to have faces.
 */
export function leastDepthOfBoxes(
  a: Convex,
  b: Convex,
  doubt: f64,
  enough: f64,
  normal: Vec3,
): f64 {
  offset.subtract(b.anchor, a.anchor);
  let least = Infinity;
  for (let face = 0; face < 6; face++) {
    const box = face < 3 ? a : b;
    const edge = face < 3 ? face : face - 3;
    const depth = axis.depthAcross(a, b, box.column(edge), box.column(next3(edge)));
    if (depth == Infinity) return Infinity;
    if (depth >= least) continue;
    least = depth;
    normal.copy(axis);
  }
  for (let i = 0; i < 3 && least >= enough; i++) {
    for (let j = 0; j < 3; j++) {
      const depth = axis.depthAcross(a, b, a.column(i), b.column(j));
      if (depth >= least - doubt) continue;
      least = depth;
      normal.copy(axis);
    }
  }
  normal.normalise(normal.scale(normal, copysign(1.0, normal.dot(offset))));
  return least;
}

/** Takes the axis that is square to two edges if it parts the pair by under `least - doubt`. */
function tryAxis(
  triangle: Convex,
  box: Convex,
  first: Vec3,
  second: Vec3,
  least: f64,
  doubt: f64,
  normal: Vec3,
): f64 {
  const length = axis.span(first, second);
  if (length == 0) return least;
  const p = triangle.column(0).dot(axis);
  const q = triangle.column(1).dot(axis);
  const middle = offset.dot(axis);
  const forwards = greater(greater(p, q), 0) - middle;
  const backwards = middle - lesser(lesser(p, q), 0);
  const depth = (lesser(forwards, backwards) + axis.extentOf(box)) / length;
  if (depth >= least - doubt) return least;
  normal.scale(axis, (forwards <= backwards ? 1 : -1) / length);
  return depth;
}

/** Likewise from a triangle to a box, which must have faces. It stops at any gap. */
export function leastDepthOfTriangle(triangle: Convex, box: Convex, doubt: f64, normal: Vec3): f64 {
  offset.subtract(box.anchor, triangle.anchor);
  const ab = triangle.column(0);
  const ac = triangle.column(1);
  let least = tryAxis(triangle, box, ab, ac, Infinity, 0, normal);
  for (let i = 0; i < 3; i++) {
    least = tryAxis(triangle, box, box.column(i), box.column(next3(i)), least, 0, normal);
  }
  thirdEdge.subtract(ac, ab);
  for (let i = 0; i < 3 && least > 0; i++) {
    least = tryAxis(triangle, box, ab, box.column(i), least, doubt, normal);
    least = tryAxis(triangle, box, ac, box.column(i), least, doubt, normal);
    least = tryAxis(triangle, box, thirdEdge, box.column(i), least, doubt, normal);
  }
  return least;
}

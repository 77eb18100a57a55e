// Boxes mostly rest face on face, which the separating axes settle in a fraction of EPA's time.
import { Convex } from '../shapes/convex';
import { next3, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { NO_AXIS_SQUARED_SINE } from '../math/tolerances';

const axis = Static.of<Vec3>();
const offset = Static.of<Vec3>();

function extentAlongAxis(box: Convex): f64 {
  return abs(box.column(0).dot(axis)) + abs(box.column(1).dot(axis)) + abs(box.column(2).dot(axis));
}

/** The overlap along the axis that is square to two edges; Infinity if they are parallel. */
function depthAcross(a: Convex, b: Convex, first: Vec3, second: Vec3): f64 {
  const squared = axis.cross(first, second).dot(axis);
  if (squared <= NO_AXIS_SQUARED_SINE * first.dot(first) * second.dot(second)) return Infinity;
  return (extentAlongAxis(a) + extentAlongAxis(b) - abs(offset.dot(axis))) / sqrt(squared);
}

/**
 * The least overlap of two boxes along a face normal, written from A to B to `faceAxis`; negative
 * for a gap. Infinity if two edges part them sooner by over `doubt`, or either is too flat to have faces.
 */
export function leastFaceDepth(a: Convex, b: Convex, doubt: f64, faceAxis: Vec3): f64 {
  offset.subtract(b.anchor, a.anchor);
  let least = Infinity;
  for (let face = 0; face < 6; face++) {
    const box = face < 3 ? a : b;
    const edge = face < 3 ? face : face - 3;
    const depth = depthAcross(a, b, box.column(edge), box.column(next3(edge)));
    if (depth == Infinity) return Infinity;
    if (depth >= least) continue;
    least = depth;
    faceAxis.copy(axis);
  }
  for (let i = 0; i < 3 && least > 0; i++) {
    for (let j = 0; j < 3; j++) {
      if (depthAcross(a, b, a.column(i), b.column(j)) < least - doubt) return Infinity;
    }
  }
  faceAxis.normalise(faceAxis.scale(faceAxis, copysign(1.0, faceAxis.dot(offset))));
  return least;
}

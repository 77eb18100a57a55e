// The nearest point of a primitive's surface, measured in the world under any pose.
import { Convex, Core } from '../../shapes/convex';
import { heightAbove } from '../../narrowphase/half-space';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Affine } from '../../math/affine';
import { clampWithin, greater, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, Trait } from '../../shapes/shape';
import { clampToPrimitive, listFaceNormals } from '../../shapes/primitive/dispatch';
import { Projection } from './projection';
import { normalFromOutside, setQuadric } from '../../math/quadric';
import { FaceNormals, NORMALS_BYTES } from '../../shapes/primitive/face-normals';
import { ROTATION_DISTORTION } from '../../math/tolerances';

const convex = Static.of<Convex>();
const target = Static.of<Convex>();
const proximity = Static.of<Proximity>();
const inverse = Static.of<Affine>();
/** From the primitive's centre to the point, in the world. */
const offset = Static.of<Vec3>();
const local = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const normals = changetype<FaceNormals>(memory.data(NORMALS_BYTES, 16));

/** How far the point is below the supporting plane with this unit normal. */
function depthBelow(unit: Vec3): f64 {
  return convex.extentAlong(unit) - offset.dot(unit);
}

/** For a sphere or capsule that its pose keeps round. */
function normalFromCore(): Vec3 {
  const axis = convex.column(1);
  const squared = axis.dot(axis);
  if (squared == 0) return normal.normalise(offset);
  const along = offset.dot(axis) / squared;
  if (abs(along) > 1)
    return normal.normalise(normal.addScaled(offset, axis, -copysign(1.0, along)));
  // Unlike a difference, this is square to the axis however close to it the point is.
  normal.cross(axis, normal.cross(offset, axis)).scale(normal, 1 / squared);
  return normal.length() > SMALLEST_LENGTH
    ? normal.normalise(normal)
    : normal.perpendicularTo(axis);
}

/** Inside a convex set, the nearest point of the surface is on the nearest supporting plane. */
function projectFromInside(posed: PosedShape, point: Vec3, out: Projection): void {
  const shape = changetype<Primitive>(posed.shape);
  const isFlat = shape.halfY == 0 && !shape.is(Trait.Rounded);
  if (isFlat || shape.halfX == 0 || shape.halfZ == 0) return out.set(0, point, 0);
  normals.pose = posed;
  normals.inverse = inverse;
  normals.offset = offset;
  normals.count = 0;
  listFaceNormals(normals, shape);
  for (let i = 0, least = Infinity; i < normals.count; i++) {
    const depth = depthBelow(normals.at(i));
    if (!(depth < least)) continue;
    least = depth;
    out.distance = greater(depth, 0);
    out.set(out.distance, local.addScaled(point, normals.at(i), out.distance), 0);
  }
}

function projectFromOutside(posed: PosedShape, point: Vec3, out: Projection): void {
  const shape = changetype<Primitive>(posed.shape);
  if (!shape.is(Trait.Rounded) && posed.distortion() <= ROTATION_DISTORTION) {
    posed.mapVector(local, clampToPrimitive(inverse.mapVector(local, offset), shape));
  } else if (shape.is(Trait.Rounded) && shape.halfY == 0 && shape.halfX > 0) {
    setQuadric(inverse, 1, shape.halfX);
    convex.support(local, normalFromOutside(normal, offset));
    // Where the surface is flat, its point is far more sensitive to the normal than its plane is.
    local.addScaled(offset, normal, local.subtract(local, offset).dot(normal));
  } else {
    separate(convex, target.setPoint(point), Infinity, 0, NO_CACHE, proximity);
    return out.set(proximity.distance, proximity.pointA, 0);
  }
  out.distance = local.distanceTo(offset);
  out.point.add(local, posed.translation);
}

/** `isInside` says whether the primitive holds the point. */
export function projectOnPrimitive(
  posed: PosedShape,
  point: Vec3,
  isInside: bool,
  out: Projection,
): void {
  if (convex.setShape(posed).isHalfSpace) {
    const height = heightAbove(convex, point);
    return out.set(abs(height), local.addScaled(point, convex.normal, -height), 0);
  }
  offset.subtract(point, posed.translation);
  if (convex.isRound) {
    const depth = depthBelow(normalFromCore());
    convex.support(local, normal);
    const along =
      convex.core == Core.Point ? 0 : clampWithin(offset.dot(local) / local.dot(local), 1);
    local.addScaled(local.scale(local, along), normal, convex.rounding);
    return out.set(abs(depth), local.add(local, posed.translation), 0);
  }
  inverse.setAdjugate(posed, 1 / posed.determinant());
  if (isInside) projectFromInside(posed, point, out);
  else projectFromOutside(posed, point, out);
}

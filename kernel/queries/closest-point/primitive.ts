// The nearest point of a primitive's surface, measured in the world under any pose.
import { Convex, Core } from '../../shapes/convex';
import { heightAbove } from '../../narrowphase/half-space';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Affine } from '../../math/affine';
import { greater, lesser, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, ShapeKind } from '../../shapes/shape';
import { Projection } from './projection';
import {
  normalAtFarSide,
  normalFromInside,
  normalFromOutside,
  setQuadric,
} from '../../math/quadric';

/** A float64 rotation is this far from keeping angles. */
const ROTATION_DISTORTION: f64 = 32 * f64.EPSILON;

const convex = Static.of<Convex>();
const probe = Static.of<Convex>();
const proximity = Static.of<Proximity>();
const inverse = Static.of<Affine>();
/** From the primitive's centre to the point, in the world. */
const offset = Static.of<Vec3>();
const local = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const bestNormal = Static.of<Vec3>();

let leastDepth: f64 = 0;

/** Inside a convex set, the nearest point of the surface is on the nearest supporting plane. */
function tryPlane(unit: Vec3): void {
  const depth = convex.extentAlong(unit) - offset.dot(unit);
  if (!(depth < leastDepth)) return;
  leastDepth = depth;
  bestNormal.copy(unit);
}

function tryFacesAcross(axis: i32): void {
  normal.set(0, 0, 0).setAxis(axis, 1);
  tryPlane(normal.normalise(inverse.pullBack(normal, normal)));
  tryPlane(normal.scale(normal, -1));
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

function tryCurvedSide(shape: Primitive, pose: Affine): void {
  if (shape.kind == ShapeKind.Cone) {
    const slope = shape.halfX / (2 * shape.halfY);
    setQuadric(inverse, -slope * slope, 0);
    return tryPlane(
      normalFromInside(normal, local.addScaled(offset, pose.column(1), -shape.halfY)),
    );
  }
  if (shape.halfY > 0) {
    setQuadric(inverse, 0, shape.halfX);
    tryPlane(normalFromInside(normal, offset));
  }
  if (shape.kind == ShapeKind.Cylinder) return;
  setQuadric(inverse, 1, shape.halfX);
  if (shape.halfY == 0) return tryPlane(normalFromInside(normal, offset));
  for (let end = -1; end <= 1; end += 2) {
    local.addScaled(offset, pose.column(1), <f64>end * shape.halfY);
    tryPlane(normalFromInside(normal, local));
    // The nearest point of a cap's ellipsoid may be on the half that is within the capsule.
    tryPlane(normalAtFarSide(normal, local));
  }
}

function findLeastDepth(shape: Primitive, pose: Affine): void {
  const isRound = shape.kind == ShapeKind.Sphere || shape.kind == ShapeKind.Capsule;
  if (shape.halfX == 0 || shape.halfZ == 0 || (shape.halfY == 0 && !isRound)) {
    leastDepth = 0;
    return;
  }
  if (!isRound) tryFacesAcross(1);
  if (shape.kind != ShapeKind.Box) return tryCurvedSide(shape, pose);
  tryFacesAcross(0);
  tryFacesAcross(2);
}

function clamp(value: f64, half: f64): f64 {
  return greater(-half, lesser(value, half));
}

/** Moves a point outside a box, cylinder or cone to the nearest point of it, in its own frame. */
function clampToShape(shape: Primitive, p: Vec3): Vec3 {
  const radius = shape.halfX;
  const half = shape.halfY;
  if (shape.kind == ShapeKind.Box) {
    return p.set(clamp(p.x, radius), clamp(p.y, half), clamp(p.z, shape.halfZ));
  }
  const across = sqrt(p.x * p.x + p.z * p.z);
  let kept = lesser(across, radius);
  if (shape.kind == ShapeKind.Cone && half > 0 && p.y > -half) {
    const slant = (across * radius + (half - p.y) * 2 * half) / (radius * radius + 4 * half * half);
    const share = greater(0, lesser(slant, 1));
    kept = share * radius;
    p.y = half - 2 * half * share;
  }
  if (kept < across) p.set((p.x / across) * kept, p.y, (p.z / across) * kept);
  return p.set(p.x, clamp(p.y, half), p.z);
}

function projectFromOutside(posed: PosedShape, point: Vec3, out: Projection): void {
  const shape = changetype<Primitive>(posed.shape);
  if (convex.core != Core.SkewedCapsule && posed.distortion() <= ROTATION_DISTORTION) {
    posed.mapVector(local, clampToShape(shape, inverse.mapVector(local, offset)));
  } else if (shape.kind == ShapeKind.Sphere && shape.halfX > 0) {
    setQuadric(inverse, 1, shape.halfX);
    convex.support(local, normalFromOutside(normal, offset));
    // Where the surface is flat, its point is far more sensitive to the normal than its plane is.
    local.addScaled(offset, normal, local.subtract(local, offset).dot(normal));
  } else {
    separate(convex, probe.setPoint(point), Infinity, 0, NO_CACHE, proximity);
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
  leastDepth = Infinity;
  if (convex.core <= Core.Segment) {
    tryPlane(normalFromCore());
    convex.support(local, normal);
    const along = convex.core == Core.Point ? 0 : clamp(offset.dot(local) / local.dot(local), 1);
    local.addScaled(local.scale(local, along), normal, convex.rounding);
    return out.set(abs(leastDepth), local.add(local, posed.translation), 0);
  }
  inverse.setAdjugate(posed, 1 / posed.determinant());
  if (!isInside) return projectFromOutside(posed, point, out);
  findLeastDepth(changetype<Primitive>(posed.shape), posed);
  const depth = greater(leastDepth, 0);
  out.set(depth, local.addScaled(point, bestNormal, depth), 0);
}

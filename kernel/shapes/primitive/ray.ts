// A ray against a primitive, in closed form. An affine map keeps times, so any pose will do.
import { Affine } from '../../math/affine';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Primitive, ShapeKind } from '../shape';
import { Ray, RayHit } from '../ray';
import { CURVED_FACE, direction, NO_FACE, origin, Span } from './ray-span';

const inverse = Static.of<Affine>();
const span = Static.of<Span>();
const cap = Static.of<Span>();
const local = Static.of<Vec3>();

/** A cone with no radius or no height is the same segment or disc as such a cylinder. */
function tapers(shape: Primitive): bool {
  return shape.kind == ShapeKind.Cone && shape.halfX > 0 && shape.halfY > 0;
}

function findSpan(shape: Primitive): void {
  span.reset();
  if (shape.kind == ShapeKind.HalfSpace) return span.clipToSlab(1, -Infinity, 0);
  if (shape.kind == ShapeKind.Sphere) return span.clipToBall(0, shape.halfX);
  span.clipToSlab(1, -shape.halfY, shape.halfY);
  if (shape.kind == ShapeKind.Box) {
    span.clipToSlab(0, -shape.halfX, shape.halfX);
    span.clipToSlab(2, -shape.halfZ, shape.halfZ);
  } else if (tapers(shape)) span.clipToCone(shape.halfX, shape.halfY);
  else span.clipToTube(shape.halfX);
  if (shape.kind != ShapeKind.Capsule) return;

  for (let end = -1; end <= 1; end += 2) {
    cap.reset().clipToBall(<f64>end * shape.halfY, shape.halfX);
    span.include(cap);
  }
  span.entryFace = span.exitFace = CURVED_FACE;
  if (span.grazedFace != CURVED_FACE) span.grazedFace = NO_FACE;
}

/** Turns a point of the curved face into an outward vector; zero where there is no radius. */
function curvedNormal(shape: Primitive, point: Vec3): Vec3 {
  if (shape.halfX == 0) return point.set(0, 0, 0);
  if (shape.kind == ShapeKind.Sphere || shape.kind == ShapeKind.Capsule) {
    point.y -= greater(-shape.halfY, lesser(point.y, shape.halfY));
    return point;
  }
  point.y = 0;
  if (!tapers(shape)) return point;
  const across = point.length();
  point.y = across == 0 ? 1 : (across * shape.halfX) / (2 * shape.halfY);
  return point;
}

/** The first surface crossed, at any distance. */
export function castAtPrimitive(shape: Primitive, pose: Affine, ray: Ray, hit: RayHit): bool {
  inverse.setAdjugate(pose, 1 / pose.determinant());
  inverse.mapVector(origin, origin.subtract(ray.origin, pose.translation));
  inverse.mapVector(direction, ray.direction);
  findSpan(shape);
  if (span.isEmpty || span.exit < 0) return false;

  const slides = span.entry < 0 && span.grazedFace != NO_FACE;
  hit.isExit = span.entry < 0 && !slides;
  const time = slides ? 0 : hit.isExit ? span.exit : span.entry;
  const face = slides ? span.grazedFace : hit.isExit ? span.exitFace : span.entryFace;
  hit.distance = time * ray.speed;
  hit.part = 0;
  if (time == Infinity) return true;

  hit.point.addScaled(ray.origin, ray.direction, time);
  if (face == CURVED_FACE) curvedNormal(shape, local.addScaled(origin, direction, time));
  else {
    const way = slides ? origin.get(face) : hit.isExit ? direction.get(face) : -direction.get(face);
    local.set(0, 0, 0).setAxis(face, way < 0 ? -1 : 1);
  }
  const size = local.taxicab();
  if (size < f64.MIN_NORMAL_VALUE) ray.backward(hit.normal);
  else hit.normal.normalise(inverse.pullBack(local, local.scale(local, 1 / size)));
  return true;
}

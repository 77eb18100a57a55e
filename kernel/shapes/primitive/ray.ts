// A ray against a primitive, in closed form. An affine map keeps times, so any pose will do.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Primitive } from '../shape';
import { Ray, RayHit } from '../ray';
import { CURVED_FACE, NO_FACE, Span } from './ray-span';
import { clipToPrimitive, curvedNormal } from './dispatch';

const inverse = Static.of<Affine>();
const span = Static.of<Span>();
const origin = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const local = Static.of<Vec3>();

/** The first surface crossed, at any distance. */
export function castAtPrimitive(shape: Primitive, pose: Affine, ray: Ray, hit: RayHit): bool {
  inverse.setAdjugate(pose, 1 / pose.determinant());
  inverse.mapVector(origin, origin.subtract(ray.origin, pose.translation));
  inverse.mapVector(direction, ray.direction);
  clipToPrimitive(span.reset(origin, direction), shape);
  if (span.isEmpty || span.exit < 0) return false;

  const slides = span.entry < 0 && span.grazedFace != NO_FACE;
  describe(shape, ray, span.entry < 0 && !slides, slides, hit);
  return true;
}

/** After `castAtPrimitive` has found a hit, the ray's way out of the same shape. */
export function leavePrimitive(shape: Primitive, ray: Ray, hit: RayHit): void {
  describe(shape, ray, true, false, hit);
}

function describe(shape: Primitive, ray: Ray, isExit: bool, slides: bool, hit: RayHit): void {
  hit.isExit = isExit;
  const time = slides ? 0 : hit.isExit ? span.exit : span.entry;
  const face = slides ? span.grazedFace : hit.isExit ? span.exitFace : span.entryFace;
  hit.distance = time * ray.speed;
  hit.part = 0;
  if (time == Infinity) return;

  hit.point.addScaled(ray.origin, ray.direction, time);
  if (face == CURVED_FACE) curvedNormal(local.addScaled(origin, direction, time), shape);
  else {
    const way = slides ? origin.get(face) : hit.isExit ? direction.get(face) : -direction.get(face);
    local.set(0, 0, 0).setAxis(face, way < 0 ? -1 : 1);
  }
  const size = local.taxicab();
  if (size < f64.MIN_NORMAL_VALUE) ray.backward(hit.normal);
  else hit.normal.normalise(inverse.pullBack(local, local.scale(local, 1 / size)));
}

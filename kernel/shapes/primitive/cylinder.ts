import { FaceNormals } from './face-normals';
import { Primitive } from '../shape';
import { clampWithin, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Span } from './ray-span';

/** Turns a direction into the furthest point of the unit disc at this height. */
export function discSupport(v: Vec3, level: f64): Vec3 {
  const across = sqrt(v.x * v.x + v.z * v.z);
  return across < SMALLEST_LENGTH ? v.set(0, level, 0) : v.set(v.x / across, level, v.z / across);
}

export function cylinderSupport(v: Vec3): Vec3 {
  return discSupport(v, copysign(1.0, v.y));
}

export function clipToCylinder(span: Span, cylinder: Primitive): void {
  span.clipToSlab(1, -cylinder.halfY, cylinder.halfY);
  span.clipToTube(cylinder.halfX);
}

export function cylinderNormal(p: Vec3): Vec3 {
  return p.set(p.x, 0, p.z);
}

export function clampToCylinder(p: Vec3, radius: f64, halfHeight: f64): Vec3 {
  const across = sqrt(p.x * p.x + p.z * p.z);
  if (radius < across) p.set((p.x / across) * radius, p.y, (p.z / across) * radius);
  return p.set(p.x, clampWithin(p.y, halfHeight), p.z);
}

export function listCylinderNormals(out: FaceNormals, cylinder: Primitive): void {
  out.appendFlatsAcross(1);
  out.appendRound(0, cylinder.halfX);
}

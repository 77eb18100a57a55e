import { CURVED_FACE, Span } from './ray-span';
import { FaceNormals } from './face-normals';
import { Primitive } from '../shape';
import { Static } from '../../memory/pointers';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { clampToCylinder, clipToCylinder, cylinderNormal, discSupport } from './cylinder';
import { normalFromInside, setQuadric } from '../../math/quadric';

/** From more of its own sizes away than this, a cone's quadratic would cancel noticeably. */
const FAR_FROM_CONE: f64 = 16;

const offset = Static.of<Vec3>();
const moment = Static.of<Vec3>();

export function coneSupport(v: Vec3): Vec3 {
  return 2 * v.y >= sqrt(v.x * v.x + v.z * v.z) ? v.set(0, 1, 0) : discSupport(v, -1);
}

export function clipToCone(span: Span, cone: Primitive): void {
  const radius = cone.halfX;
  const halfHeight = cone.halfY;
  // With no radius or no height, it is the same segment or disc as such a cylinder.
  if (radius == 0 || halfHeight == 0) return clipToCylinder(span, cone);
  span.clipToSlab(1, -halfHeight, halfHeight);
  const p = offset.set(span.origin.x, span.origin.y - halfHeight, span.origin.z);
  const d = span.direction;
  const isFar = p.taxicab() > FAR_FROM_CONE * (radius + halfHeight);
  const start = isFar ? -p.dot(d) / d.dot(d) : 0;
  p.addScaled(p, d, start);
  const slope = radius / (2 * halfHeight);
  const flare = slope * slope;
  const a = d.x * d.x + d.z * d.z - flare * d.y * d.y;
  const b = p.x * d.x + p.z * d.z - flare * p.y * d.y;
  const c = p.x * p.x + p.z * p.z - flare * p.y * p.y;
  if (a == 0) {
    if (b == 0) span.runAlong(c, CURVED_FACE);
    else span.clip(start - c / (2 * b), copysign(Infinity, -b), CURVED_FACE);
    return;
  }
  const m = moment.cross(p, d);
  const discriminant = flare * (m.x * m.x + m.z * m.z) - m.y * m.y;
  if (a > 0 && discriminant < 0) return span.clear();
  const q = -b - copysign(sqrt(greater(discriminant, 0)), b);
  const first = start + q / a;
  const second = q == 0 ? first : start + c / q;
  // A line steeper than the side runs through both halves of the double cone; the lower is ours.
  if (a > 0) span.clip(first, second, CURVED_FACE);
  else if (d.y < 0) span.clip(greater(first, second), Infinity, CURVED_FACE);
  else span.clip(-Infinity, lesser(first, second), CURVED_FACE);
}

export function coneNormal(p: Vec3, cone: Primitive): Vec3 {
  const across = cylinderNormal(p).length();
  if (cone.halfY > 0) p.y = across == 0 ? 1 : (across * cone.halfX) / (2 * cone.halfY);
  return p;
}

export function clampToCone(p: Vec3, radius: f64, half: f64): Vec3 {
  if (half == 0 || p.y <= -half) return clampToCylinder(p, radius, half);
  const across = sqrt(p.x * p.x + p.z * p.z);
  const slant = (across * radius + (half - p.y) * 2 * half) / (radius * radius + 4 * half * half);
  const share = greater(0, lesser(slant, 1));
  p.y = half - 2 * half * share;
  return clampToCylinder(p, share * radius, half);
}

export function listConeNormals(out: FaceNormals, cone: Primitive): void {
  out.appendFlatsAcross(1);
  const slope = cone.halfX / (2 * cone.halfY);
  setQuadric(out.inverse, -slope * slope, 0);
  normalFromInside(out.append(), offset.addScaled(out.offset, out.pose.column(1), -cone.halfY));
}

// Capsules, and spheres as capsules with no straight part.
import { CURVED_FACE, NO_FACE, Span } from './ray-span';
import { FaceNormals } from './face-normals';
import { Primitive } from '../shape';
import { Static } from '../../memory/pointers';
import { clampWithin, greater, lesser, Vec3 } from '../../math/vec3';
import { clipToCylinder } from './cylinder';
import { normalAtFarSide, normalFromInside, setQuadric } from '../../math/quadric';

const cap = Static.of<Span>();
const fromEnd = Static.of<Vec3>();

export function capsuleSupport(v: Vec3, radius: f64, halfHeight: f64): Vec3 {
  const level = copysign(halfHeight, v.y);
  v.scale(v.normalise(v), radius);
  return v.set(v.x, v.y + level, v.z);
}

export function clipToCapsule(span: Span, capsule: Primitive): void {
  clipToCylinder(span, capsule);
  for (let end = -1; end <= 1; end += 2) {
    cap.reset(span.origin, span.direction).clipToBall(<f64>end * capsule.halfY, capsule.halfX);
    if (cap.isEmpty) continue;
    const wasEmpty = span.isEmpty;
    span.entry = wasEmpty ? cap.entry : lesser(span.entry, cap.entry);
    span.exit = wasEmpty ? cap.exit : greater(span.exit, cap.exit);
  }
  span.entryFace = span.exitFace = CURVED_FACE;
  if (span.grazedFace != CURVED_FACE) span.grazedFace = NO_FACE;
}

export function capsuleNormal(p: Vec3, capsule: Primitive): Vec3 {
  return p.set(p.x, p.y - clampWithin(p.y, capsule.halfY), p.z);
}

export function listCapsuleNormals(out: FaceNormals, capsule: Primitive): void {
  if (capsule.halfY == 0) return out.appendRound(1, capsule.halfX);
  out.appendRound(0, capsule.halfX);
  setQuadric(out.inverse, 1, capsule.halfX);
  for (let end = -1; end <= 1; end += 2) {
    fromEnd.addScaled(out.offset, out.pose.column(1), <f64>end * capsule.halfY);
    normalFromInside(out.append(), fromEnd);
    // The nearest point of a cap's ellipsoid may be on the half that is within the capsule.
    normalAtFarSide(out.append(), fromEnd);
  }
}

// The questions that each primitive answers in its own frame. Its support is chosen in ../convex.ts.
import { FaceNormals } from './face-normals';
import { Primitive, PrimitiveKind } from '../shape';
import { Span } from './ray-span';
import { Vec3 } from '../../math/vec3';
import { capsuleNormal, clipToCapsule, listCapsuleNormals } from './capsule';
import { clampToBox, clipToBox, listBoxNormals } from './box';
import { clampToCone, clipToCone, coneNormal, listConeNormals } from './cone';
import { clampToCylinder, clipToCylinder, cylinderNormal, listCylinderNormals } from './cylinder';
import { clipToHalfSpace } from './half-space';

/** Keeps the part of a line that is inside. */
export function clipToPrimitive(span: Span, shape: Primitive): void {
  switch (shape.form) {
    case PrimitiveKind.Sphere:
      return span.clipToBall(0, shape.halfX);
    case PrimitiveKind.Box:
      return clipToBox(span, shape);
    case PrimitiveKind.Capsule:
      return clipToCapsule(span, shape);
    case PrimitiveKind.Cylinder:
      return clipToCylinder(span, shape);
    case PrimitiveKind.Cone:
      return clipToCone(span, shape);
    case PrimitiveKind.HalfSpace:
      return clipToHalfSpace(span);
  }
}

/** Turns a point of the curved face into an outward vector; zero where there is no radius. */
export function curvedNormal(point: Vec3, shape: Primitive): Vec3 {
  if (shape.halfX == 0) return point.set(0, 0, 0);
  switch (shape.form) {
    case PrimitiveKind.Sphere:
    case PrimitiveKind.Capsule:
      return capsuleNormal(point, shape);
    case PrimitiveKind.Cylinder:
      return cylinderNormal(point);
    case PrimitiveKind.Cone:
      return coneNormal(point, shape);
    case PrimitiveKind.Box:
    case PrimitiveKind.HalfSpace:
  }
  return unreachable();
}

/** Moves a point outside to the nearest point of the shape, which is bounded and not rounded. */
export function clampToPrimitive(point: Vec3, shape: Primitive): Vec3 {
  switch (shape.form) {
    case PrimitiveKind.Box:
      return clampToBox(point, shape);
    case PrimitiveKind.Cylinder:
      return clampToCylinder(point, shape.halfX, shape.halfY);
    case PrimitiveKind.Cone:
      return clampToCone(point, shape.halfX, shape.halfY);
    case PrimitiveKind.Sphere:
    case PrimitiveKind.Capsule:
    case PrimitiveKind.HalfSpace:
  }
  return unreachable();
}

/** The shape is bounded and has volume. */
export function listFaceNormals(out: FaceNormals, shape: Primitive): void {
  switch (shape.form) {
    case PrimitiveKind.Sphere:
    case PrimitiveKind.Capsule:
      return listCapsuleNormals(out, shape);
    case PrimitiveKind.Box:
      return listBoxNormals(out);
    case PrimitiveKind.Cylinder:
      return listCylinderNormals(out, shape);
    case PrimitiveKind.Cone:
      return listConeNormals(out, shape);
    case PrimitiveKind.HalfSpace:
      unreachable();
  }
}

import { Affine } from '../../math/affine';
import { Mesh } from '../../bvh/mesh';
import { Primitive, Shape, ShapeKind } from '../../shapes/shape';
import { castAtMesh } from '../../shapes/mesh/ray';
import { castAtPrimitive } from '../../shapes/primitive/ray';
import { Ray, RayHit } from '../../shapes/ray';
import { surfaceOf } from '../../shapes/posed-shape';

/** The first surface crossed within `limit`, of any shape but a compound. */
export function castAtChild(shape: Shape, pose: Affine, ray: Ray, limit: f64, hit: RayHit): bool {
  const mesh = changetype<Mesh>(surfaceOf(shape));
  switch (shape.kind) {
    case ShapeKind.Mesh:
      return castAtMesh(mesh, pose, mesh.fillsInverted, ray, limit, hit);
    case ShapeKind.Primitive:
      return castAtPrimitive(changetype<Primitive>(shape), pose, ray, hit) && hit.distance <= limit;
    case ShapeKind.Hull:
      if (!castAtMesh(mesh, pose, false, ray, limit, hit)) return false;
      hit.part = 0;
      return true;
    case ShapeKind.Compound:
  }
  return unreachable();
}

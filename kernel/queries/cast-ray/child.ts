import { Affine } from '../../math/affine';
import { Mesh } from '../../bvh/mesh';
import { Hull } from '../../shapes/hull/hull';
import { Primitive, Shape, ShapeKind } from '../../shapes/shape';
import { castAtMesh } from '../../shapes/mesh/ray';
import { castAtPrimitive } from '../../shapes/primitive/ray';
import { Ray, RayHit } from '../../shapes/ray';

/** The first surface crossed within `limit`, of any shape but a compound. */
export function castAtChild(shape: Shape, pose: Affine, ray: Ray, limit: f64, hit: RayHit): bool {
  if (shape.kind == ShapeKind.Mesh) {
    const mesh = changetype<Mesh>(shape);
    return castAtMesh(mesh, pose, mesh.fillsInverted, ray, limit, hit);
  }
  if (shape.kind != ShapeKind.Hull) {
    return castAtPrimitive(changetype<Primitive>(shape), pose, ray, hit) && hit.distance <= limit;
  }
  const isHit = castAtMesh(
    changetype<Mesh>(changetype<Hull>(shape).surface),
    pose,
    false,
    ray,
    limit,
    hit,
  );
  hit.part = 0;
  return isHit;
}

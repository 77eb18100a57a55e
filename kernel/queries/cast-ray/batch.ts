// Many rays at a shape of any kind.
import { Mesh } from '../../bvh/mesh';
import { Static } from '../../memory/pointers';
import { castAllAtMesh } from '../../shapes/mesh/ray-stream';
import { PosedShape, surfaceOf } from '../../shapes/posed-shape';
import { Ray, RayHit } from '../../shapes/ray';
import { RayBatch } from '../../shapes/ray-batch';
import { ShapeKind } from '../../shapes/shape';
import { castAtChild } from './child';
import { castAtCompound } from './compound';

const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();

/** Answers the first `count` rays of a batch. */
export function castAll(posed: PosedShape, batch: RayBatch, count: i32, limit: f64): void {
  const shape = posed.shape;
  switch (shape.kind) {
    case ShapeKind.Mesh:
    case ShapeKind.Hull:
      return castAllAtMesh(
        changetype<Mesh>(surfaceOf(shape)),
        posed,
        shape.isMesh,
        batch,
        count,
        limit,
      );
    case ShapeKind.Primitive:
    case ShapeKind.Compound:
  }
  for (let i = 0; i < count; i++) {
    batch.read(i, ray);
    const isHit = shape.isCompound
      ? castAtCompound(posed, ray, limit, hit)
      : castAtChild(shape, posed, ray, limit, hit);
    batch.answer(i, isHit ? hit.distance : Infinity, hit.part);
  }
}

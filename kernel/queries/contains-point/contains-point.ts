import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedMesh } from '../../bvh/posed-mesh';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { Convex } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { PosedShape, WHOLE } from '../../shapes/posed-shape';
import { Primitive, PrimitiveKind, ShapeKind } from '../../shapes/shape';
import { meshHolds } from '../../shapes/mesh/winding';

const mesh = Static.of<PosedMesh>();
const convex = Static.of<Convex>();
const target = Static.of<Convex>();
const unused = Static.of<Proximity>();
const pointShape = Static.of<Primitive>();
const posedPoint = Static.of<PosedShape>();

/** A point as a shape: a sphere with no radius. It lasts until the next call. */
export function pointAsShape(point: Vec3): PosedShape {
  posedPoint.setIdentity();
  posedPoint.translation.copy(point);
  posedPoint.shape = pointShape.set(PrimitiveKind.Sphere, 0, 0, 0);
  posedPoint.child = WHOLE;
  return posedPoint;
}

/** Any shape but a compound. A mesh may have any tree readied. */
export function childHolds(child: PosedShape, point: Vec3): bool {
  switch (child.shape.kind) {
    case ShapeKind.Mesh:
      return meshHolds(mesh.place(child.mesh, child).invert(), point);
    case ShapeKind.Primitive:
    case ShapeKind.Hull:
      return separate(convex.setShape(child), target.setPoint(point), 0, 0, NO_CACHE, unused);
    case ShapeKind.Compound:
  }
  return unreachable();
}

function testChild(child: PosedShape, point: PosedShape): void {
  if (childHolds(child, point.translation)) cutoff.stop();
}

export function shapeHolds(shape: PosedShape, point: Vec3): bool {
  cutoff.distance = 0;
  forEachChildPair(shape, pointAsShape(point), testChild);
  return cutoff.isStopped;
}

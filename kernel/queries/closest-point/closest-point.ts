// The nearest point of any shape's surface. Meshes must have their OBB trees readied.
import { findFieldExit } from './field-exit';
import { projectOnPrimitive } from './primitive';
import { Projection } from './projection';
import { findUnionExit } from './union-exit';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { MeshPoint, nearestOnMesh } from '../../midphase/nearest-on-mesh';
import { fieldOf } from '../../shapes/height-field/nodes';
import { PosedShape, surfaceOf, WHOLE } from '../../shapes/posed-shape';
import { ShapeKind } from '../../shapes/shape';
import { childHolds, pointAsShape } from '../contains-point/contains-point';

let best = changetype<Projection>(0);

const trial = Static.of<Projection>();
const surface = Static.of<PosedShape>();
const onMesh = Static.of<MeshPoint>();

function project(child: PosedShape, point: Vec3, isInside: bool): void {
  let triangle = 0;
  switch (child.shape.kind) {
    case ShapeKind.Primitive:
      projectOnPrimitive(child, point, isInside, trial);
      break;
    case ShapeKind.Mesh:
    case ShapeKind.Hull:
      triangle = nearestOnMesh(
        onMesh,
        surface.place(surfaceOf(child.shape), child),
        point,
      ).triangle;
      trial.set(onMesh.distance, onMesh, 0);
      break;
    case ShapeKind.Compound:
      unreachable();
  }
  trial.part = child.partOf(triangle);
}

/** Keeps the nearest child or, once any holds the point, the one that holds it deepest. */
function visitChild(child: PosedShape, point: PosedShape): void {
  const isInside = childHolds(child, point.translation);
  if (best.inside && !isInside) return;
  project(child, point.translation, isInside);
  const isBetter = isInside
    ? !best.inside || trial.distance > best.distance
    : trial.distance < best.distance;
  if (!isBetter) return;
  best.set(trial.distance, trial.point, trial.part);
  best.inside = i32(isInside);
  cutoff.distance = isInside ? 0 : trial.distance;
}

function findExit(whole: PosedShape, point: Vec3): void {
  const root = whole.compound.nodes.at(0);
  if (!root.isImplicit) return findUnionExit(whole, point, best);
  findFieldExit(fieldOf(root), surface.placeNode(whole, root), point, best);
  if (root.part != WHOLE) best.part = root.part;
}

/** The distance is Infinity for a compound that has no surface. */
export function findClosestPoint(shape: PosedShape, point: Vec3, out: Projection): Projection {
  best = out;
  best.inside = 0;
  cutoff.distance = best.distance = Infinity;
  forEachChildPair(shape, pointAsShape(point), visitChild);
  if (best.inside && shape.isCompound) findExit(shape, point);
  return best;
}

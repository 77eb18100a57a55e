// The nearest point of any shape's surface. Meshes must have their OBB trees readied.
import { projectOnPrimitive } from './primitive';
import { Projection } from './projection';
import { findUnionExit } from './union-exit';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { horizon } from '../../midphase/horizon';
import { MeshPoint, nearestOnMesh } from '../../midphase/nearest-triangle';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape } from '../../shapes/posed-shape';
import { ShapeKind } from '../../shapes/shape';
import { childHolds, pointAsShape } from '../contains-point/contains-point';

const best = Static.of<Projection>();
const trial = Static.of<Projection>();
const surface = Static.of<PosedShape>();
const onMesh = Static.of<MeshPoint>();

function project(child: PosedShape, point: Vec3, isInside: bool): void {
  let triangle = 0;
  if (child.isMesh || child.shape.kind == ShapeKind.Hull) {
    const mesh = child.isMesh ? child.shape : changetype<Hull>(child.shape).surface;
    triangle = nearestOnMesh(onMesh, surface.place(mesh, child), point).triangle;
    trial.set(onMesh.distance, onMesh, 0);
  } else projectOnPrimitive(child, point, isInside, trial);
  trial.part = child.partOf(triangle);
}

/** Keeps the nearest child or, once any holds the point, the one that holds it deepest. */
function visitChild(child: PosedShape, probe: PosedShape): void {
  const isInside = childHolds(child, probe.translation);
  if (best.inside && !isInside) return;
  project(child, probe.translation, isInside);
  const isBetter = isInside
    ? !best.inside || trial.distance > best.distance
    : trial.distance < best.distance;
  if (!isBetter) return;
  best.set(trial.distance, trial.point, trial.part);
  best.inside = i32(isInside);
  horizon.limit = isInside ? 0 : trial.distance;
}

/** The distance is Infinity for a compound that has no surface. */
export function findClosestPoint(shape: PosedShape, point: Vec3): Projection {
  best.inside = 0;
  horizon.limit = best.distance = Infinity;
  forEachChildPair(shape, pointAsShape(point), visitChild);
  if (best.inside && shape.isCompound) findUnionExit(shape, point, best);
  return best;
}

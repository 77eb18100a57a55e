// Planes around the field. No point is deeper in the field than it is below any of them, so they
// dismiss most flush contacts before anything is sampled.
import { Convex } from '../../shapes/convex';
import { Affine } from '../../math/affine';
import { next3, Vec3 } from '../../math/vec3';
import { Static, Structs, Values } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Patch } from './patch';

/** A mesh's own box and the box at the root of its tree. */
const MOST_PLANES = 12;

const normals = changetype<Structs<Vec3>>(memory.data(MOST_PLANES * <i32>offsetof<Vec3>(), 16));
/** Along each normal, from the origin to the plane. */
const levels = changetype<Values<f64>>(memory.data(MOST_PLANES * 8, 16));
const origin = Static.of<Vec3>();
const bound = Static.of<Convex>();
const scratch = Static.of<Vec3>();

export let planeCount = 0;

function levelOf(set: Convex, normal: Vec3): f64 {
  return set.extentAlong(normal) + scratch.subtract(set.anchor, origin).dot(normal);
}

/** The six supporting planes of `bound` that are parallel to a frame's faces. */
function addPlanesAlong(frame: Affine): void {
  for (let face = 0; face < 6; face++, planeCount++) {
    const axis = face >> 1;
    const normal = normals.at(planeCount).cross(frame.column(axis), frame.column(next3(axis)));
    normal.scale(normal.normalise(normal), face & 1 ? -1 : 1);
    levels.set(planeCount, levelOf(bound, normal));
  }
}

function setMeshBox(posed: PosedShape): void {
  const mesh = posed.mesh;
  for (let axis = 0; axis < 3; axis++) {
    bound.column(axis).scale(posed.column(axis), (mesh.high.get(axis) - mesh.low.get(axis)) / 2);
  }
  posed.mapPoint(bound.anchor, scratch.lerp(mesh.low, mesh.high, 0.5));
  bound.finishBox();
}

export function removeEnclosure(): void {
  planeCount = 0;
}

/** Not for a compound or a hull. */
export function enclose(posed: PosedShape): void {
  planeCount = 0;
  if (posed.isMesh) setMeshBox(posed);
  else bound.setShape(posed);
  origin.copy(bound.anchor);
  if (bound.isHalfSpace) {
    normals.at(0).copy(bound.normal);
    levels.set(planeCount++, 0);
    return;
  }
  addPlanesAlong(posed);
  if (posed.isMesh) addPlanesAlong(shapeBound(bound, posed));
}

/** Whether a bounded set may have a point more than `depth` below every plane. */
export function reachesBelowPlanes(set: Convex, depth: f64): bool {
  for (let i = 0; i < planeCount; i++) {
    const normal = normals.at(i);
    const centre = scratch.subtract(set.anchor, origin).dot(normal);
    if (centre - set.extentAlong(scratch.scale(normal, -1)) >= levels.get(i) - depth) return false;
  }
  return true;
}

/** Moves to `rest` what is less than `depth` below one of the planes. */
export function cutByPlane(patch: Patch, plane: i32, depth: f64, rest: Patch): void {
  patch.cut(origin, normals.at(plane), levels.get(plane) - depth, rest);
}

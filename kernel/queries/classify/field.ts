// The shape that heights are measured from. It is a compound only in a search of the outside.
import { projectOnPrimitive } from '../closest-point/primitive';
import { Projection } from '../closest-point/projection';
import { Convex } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { simplex } from '../../narrowphase/simplex';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { horizon } from '../../midphase/horizon';
import { forEachTriangleNear } from '../../midphase/near-mesh-convex';
import { nearestOnMesh, nearestTriangle } from '../../midphase/nearest-triangle';
import { childHolds, pointAsShape } from '../contains-point/contains-point';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape } from '../../shapes/posed-shape';
import { ShapeKind } from '../../shapes/shape';
import { summit } from './summit';

export enum Side {
  Outside = -1,
  Inside = 1,
}

export const field = Static.of<PosedShape>();
export let side = Side.Inside;

/** After `heightAt`: the child that decided the height, and the nearest point of its surface. */
export const sampledChild = Static.of<PosedShape>();
export const foot = Static.of<Vec3>();

/** After `heightAt` or `findPieceMeeting`: that child's triangle, or the child itself if it is convex. */
export const piece = Static.of<Convex>();

const child = Static.of<PosedShape>();
const projection = Static.of<Projection>();
const proximity = Static.of<Proximity>();

/** How far the sampled point is inside `sampledChild`; negative outside. */
let depth: f64 = 0;
let sampledTriangle = 0;

/** A hull is searched as the mesh of its surface. */
export function placeChild(out: PosedShape, posed: PosedShape): PosedShape {
  const isHull = posed.shape.kind == ShapeKind.Hull;
  return out.place(isHull ? changetype<Hull>(posed.shape).surface : posed.shape, posed);
}

export function setField(shape: PosedShape, wanted: Side): void {
  placeChild(field, shape);
  side = wanted;
}

/** A point this near a mesh is no new summit, so its side and its exact distance are not sought. */
function mootDistance(): f64 {
  return field.isMesh ? lesser(summit.height, summit.tolerance) : -1;
}

function sampleChild(candidate: PosedShape, probe: PosedShape): void {
  const point = probe.translation;
  let triangle = 0;
  if (placeChild(child, candidate).isMesh) {
    triangle = nearestTriangle(child, point, greater(mootDistance(), 0));
    projection.set(nearestOnMesh.distance, nearestOnMesh.pointA, 0);
  }
  const isMoot = child.isMesh && projection.distance <= mootDistance();
  const isInside = isMoot ? side == Side.Inside : childHolds(child, point);
  if (depth > 0 && !isInside) return;
  if (!child.isMesh) projectOnPrimitive(child, point, isInside, projection);
  const signed = isInside ? projection.distance : -projection.distance;
  if (signed <= depth) return;
  depth = signed;
  sampledTriangle = triangle;
  sampledChild.place(child.shape, child);
  foot.copy(projection.point);
  horizon.limit = max(-depth, 0);
}

/**
 * How far a point is from the field's surface: positive on the wanted side, else negative. A height
 * below both the summit and the tolerance is only a bound from above.
 */
export function heightAt(point: Vec3): f64 {
  summit.countSample();
  depth = -Infinity;
  horizon.limit = Infinity;
  forEachChildPair(field, pointAsShape(point), sampleChild);
  if (sampledChild.isMesh) trianglePiece(piece, sampledChild, sampledTriangle);
  else piece.setShape(sampledChild);
  return <f64>side * depth;
}

function keepIfMeeting(triangle: Convex, set: Convex): void {
  if (!separate(triangle, set, horizon.limit, horizon.limit, NO_CACHE, proximity)) return;
  // GJK calls a tiny gap that it cannot prove none, and peeling across it would remove nothing.
  if (horizon.limit > 0 && sqrt(simplex.squaredDistance) > 2 * horizon.limit) return;
  trianglePiece(piece, sampledChild, triangle.triangle);
  horizon.close();
}

/** Whether any triangle of the sampled child, a mesh, is within `margin` of a set. */
export function findPieceMeeting(set: Convex, margin: f64): bool {
  horizon.limit = margin;
  // The triangle nearest the sample is the likeliest.
  keepIfMeeting(piece, set);
  if (!horizon.isClosed) forEachTriangleNear(sampledChild, true, set, keepIfMeeting);
  return horizon.isClosed;
}

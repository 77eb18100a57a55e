// Every touch of a ray on a shape's surface, in no order. The runtime merges those at one point.
import { Mesh } from '../../bvh/mesh';
import { RATIO_ACCURACY } from '../../math/tolerances';
import { Triangle } from '../../math/triangle';
import { greater, Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import {
  below,
  isChild,
  NodeId,
  rootOf,
  storedNode,
  withNode,
} from '../../shapes/compound/node-id';
import { fieldOf } from '../../shapes/height-field/nodes';
import { castAtField } from '../../shapes/height-field/ray';
import { describeHit, placeAgain } from '../../shapes/mesh/ray';
import { RayCursor } from '../../shapes/mesh/ray-cursor';
import { Crossing, edgeOnExit, lineCrossing, timeToTriangle } from '../../shapes/mesh/triangle-ray';
import { PosedShape, surfaceOf, WHOLE } from '../../shapes/posed-shape';
import { castAtPrimitive, leavePrimitive } from '../../shapes/primitive/ray';
import { Ray, RayHit } from '../../shapes/ray';
import { Primitive, ShapeKind } from '../../shapes/shape';
import { shapeHolds } from '../contains-point/contains-point';
import { aimAtCompound, castAtCompound, distanceToNode, seamAt, startFrom } from './compound';

/** In place of the end of a slide, for a ray that does not lie in its triangle. */
const NO_SLIDE: f64 = -1;

/** Two triangles' distances to a point that they share differ by less than this share. */
const SAME_POINT: f64 = 4 * RATIO_ACCURACY;

@unmanaged
export class Touch extends RayHit {
  /** A touch within this length along the ray is at the same point. */
  slack: f64;
  /** The distance at which a ray that lies in the triangle leaves it. Otherwise negative. */
  slideEnd: f64;
}

const cursor = RayCursor.reserve();
const corners = Static.of<Triangle>();
const child = Static.of<PosedShape>();
const probe = Static.of<Vec3>();
/** Takes what there is no room for. */
const overflow = Static.of<Touch>();

let touches = changetype<Structs<Touch>>(0);
let capacity = 0;
let count = 0;

function vacancy(): Touch {
  return count < capacity ? touches.at(count) : overflow;
}

function keep(slack: f64, slideEnd: f64): void {
  const touch = vacancy();
  touch.slack = slack;
  touch.slideEnd = slideEnd;
  count++;
}

function touchMesh(posed: PosedShape, ray: Ray, limit: f64): void {
  const mesh = placeAgain(changetype<Mesh>(surfaceOf(posed.shape)), posed);
  if (!cursor.start(mesh, ray, 0, 0)) return;
  cursor.shorten(ray, limit);
  for (let lanes = cursor.next(); lanes != 0; lanes = cursor.next()) {
    for (; lanes != 0; lanes &= lanes - 1) {
      const triangle = cursor.leaf.triangles.get(ctz(lanes));
      const crossing = lineCrossing(mesh.worldTriangle(corners, triangle), ray);
      if (crossing == Crossing.Miss) continue;
      const distance = timeToTriangle(corners, ray, crossing) * ray.speed;
      if (distance < 0 || distance > limit) continue;
      const touch = vacancy();
      touch.distance = distance;
      touch.part = triangle;
      describeHit(ray, crossing, posed.isMesh && mesh.mesh.fillsInverted, touch);
      if (!posed.isMesh) touch.part = 0;
      if (crossing == Crossing.EdgeOn) {
        // These times are interpolated between the corners', and so are rounded as those are.
        const size = corners.a.distanceTo(corners.b) + corners.a.distanceTo(corners.c);
        keep(SAME_POINT * (distance + size), greater(edgeOnExit * ray.speed, distance));
      } else keep(SAME_POINT * distance, NO_SLIDE);
    }
  }
}

function touchPrimitive(posed: PosedShape, ray: Ray, limit: f64): void {
  const shape = changetype<Primitive>(posed.shape);
  if (!castAtPrimitive(shape, posed, ray, vacancy())) return;
  if (!vacancy().isExit && vacancy().distance <= limit) keep(0, NO_SLIDE);
  leavePrimitive(shape, ray, vacancy());
  if (vacancy().distance <= limit) keep(0, NO_SLIDE);
}

function touchShape(posed: PosedShape, ray: Ray, limit: f64): void {
  switch (posed.shape.kind) {
    case ShapeKind.Mesh:
    case ShapeKind.Hull:
      return touchMesh(posed, ray, limit);
    case ShapeKind.Primitive:
      return touchPrimitive(posed, ray, limit);
    case ShapeKind.Compound:
      return touchCompound(posed, ray, limit);
  }
}

/** From each crossing to the next. */
function touchField(whole: PosedShape, node: NodeId, ray: Ray, limit: f64): void {
  const field = fieldOf(storedNode(node));
  child.placeId(whole, node);
  for (let skipped: f64 = 0; skipped <= limit;) {
    const touch = vacancy();
    const prism = castAtField(field, child, ray, skipped, limit - skipped, touch);
    touch.distance += skipped;
    if (prism == 0 || touch.distance > limit) return;
    if (child.child != WHOLE) touch.part = child.child;
    touch.child = withNode(node, prism);
    skipped = touch.distance + seamAt(whole, touch);
    keep(0, NO_SLIDE);
  }
}

function touchBelow(whole: PosedShape, node: NodeId, ray: Ray, limit: f64): void {
  if (storedNode(node).isImplicit) return touchField(whole, node, ray, limit);
  if (isChild(node)) {
    const first = count;
    touchShape(child.placeId(whole, node), ray, limit);
    for (let i = first; i < min(count, capacity); i++) {
      touches.at(i).part = child.child;
      touches.at(i).child = node;
    }
    return;
  }
  for (let side = 0; side < 2; side++) {
    const next = below(whole.compound, node, side);
    if (distanceToNode(next) <= limit) touchBelow(whole, next, ray, limit);
  }
}

/** The surface is that of the union, so a touch is buried if the ray is inside on both sides of it. */
function touchCompound(whole: PosedShape, ray: Ray, limit: f64): void {
  // A ray that starts along the surface is within the union on both sides too.
  const startsOnSurface = castAtCompound(whole, ray, 0, overflow);
  aimAtCompound(whole, ray);
  startFrom(whole, ray, 0);
  const root = rootOf(whole.compound);
  touchBelow(whole, root, ray, limit);
  if (count > capacity || storedNode(root).isImplicit) return;
  const found = count;
  count = 0;
  for (let i = 0; i < found; i++) {
    const touch = touches.at(i);
    const seam = greater(seamAt(whole, touch), touch.slack);
    const isBuried =
      !(startsOnSurface && touch.distance == 0) &&
      shapeHolds(whole, ray.pointAt(probe, touch.distance - seam)) &&
      shapeHolds(whole, ray.pointAt(probe, touch.distance + seam));
    if (isBuried) continue;
    vacancy().copy(touch);
    keep(seam, touch.slideEnd);
  }
}

/** Returns their number or, if that is more than `room`, how much room the search needs. */
export function findTouches(
  posed: PosedShape,
  ray: Ray,
  limit: f64,
  out: Structs<Touch>,
  room: i32,
): i32 {
  touches = out;
  capacity = room;
  count = 0;
  // What never happens is at an infinite distance.
  touchShape(posed, ray, min(limit, f64.MAX_VALUE));
  return count;
}

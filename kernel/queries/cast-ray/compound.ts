// A ray against the surface of a compound's union. From outside, that is the first child hit. From
// inside, the ray goes from exit to exit until no child holds it.
import { Affine } from '../../math/affine';
import { COMPOSITION_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { childHolds } from '../contains-point/contains-point';
import { CompoundNode } from '../../shapes/compound/compound';
import {
  below,
  cloudNode,
  isChild,
  isWithinCloud,
  NodeId,
  rootOf,
  storedNode,
  withNode,
} from '../../shapes/compound/node-id';
import { fieldOf } from '../../shapes/height-field/nodes';
import { castAtField } from '../../shapes/height-field/ray';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape, WHOLE } from '../../shapes/posed-shape';
import { Primitive, ShapeKind } from '../../shapes/shape';
import { castAtChild } from './child';
import { Ray, RayHit } from '../../shapes/ray';
import { CHILD_SEAM, GRAZING_SINE } from '../../math/tolerances';

/** The part of the ray that is still ahead, in the world and in the compound's frame. */
const rest = Static.of<Ray>();
const origin = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const inverse = Static.of<Affine>();
const offset = Static.of<Vec3>();
const across = Static.of<Vec3>();
const middle = Static.of<Vec3>();
const cloudHalves = Static.of<Vec3>();
const child = Static.of<PosedShape>();
const trial = Static.of<RayHit>();

/** The nearest hit on a child that does not hold the origin, and the furthest on one that does. */
const entry = Static.of<RayHit>();
const exit = Static.of<RayHit>();

/** The ray as it was given, and the length of it that `rest` leaves out. */
let wholeRay = changetype<Ray>(0);
let skipped: f64 = 0;
/** How far ahead a child's bounds may start and still matter. */
let searchLimit: f64 = 0;
/** For each length in the compound's frame, how much of it may be rounding. */
let rounding: f64 = 0;
/** How far rounding can misplace the ray in the compound's frame. */
let slack: f64 = 0;

/** A distance before which the ray is outside a node below the root; Infinity when it always is. */
export function distanceToNode(id: NodeId): f64 {
  const node = storedNode(id);
  if (isWithinCloud(id)) {
    node.cloud.bound(cloudNode(id), middle, cloudHalves);
    for (let axis = 0; axis < 3; axis++) {
      let half = rounding * abs(node.translation.get(axis));
      for (let i = 0; i < 3; i++) half += abs(node.column(i).get(axis)) * cloudHalves.get(i);
      across.setAxis(axis, half);
    }
    return distanceToBox(node.mapPoint(middle, middle), across);
  }
  if (node.isChild || node.isCloud || node.isImplicit || node.isUnbounded) return 0;
  const box = changetype<Primitive>(node.shape);
  return distanceToBox(node.translation, across.set(box.halfX, box.halfY, box.halfZ));
}

/** Likewise for a box along the compound's axes. */
function distanceToBox(centre: Vec3, halves: Vec3): f64 {
  const margin = 4 * (slack + rounding * (centre.taxicab() + halves.taxicab()));
  offset.subtract(centre, origin);
  let first: f64 = 0;
  let last: f64 = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const half = halves.get(axis) + margin;
    const speed = abs(direction.get(axis));
    const ahead = direction.get(axis) < 0 ? -offset.get(axis) : offset.get(axis);
    if (speed > 0) {
      first = greater(first, (ahead - half) / speed);
      last = lesser(last, (ahead + half) / speed);
    } else if (abs(ahead) > half) return Infinity;
  }
  return first <= last ? first * rest.speed : Infinity;
}

function missesRoot(root: CompoundNode): bool {
  if (root.isChild || root.isCloud || root.isImplicit || root.isUnbounded) return false;
  const hull = changetype<Hull>(root.shape);
  const margin = slack + rounding * (hull.centre.taxicab() + hull.radius);
  const radius = hull.radius + margin;
  const speed = direction.length();
  const ahead = offset.subtract(hull.centre, origin).dot(direction) / speed;
  // From the centre to the nearest point of the ray.
  across.subtract(across.scale(direction, greater(ahead, 0) / speed), offset);
  const gap = across.length();
  if (gap > radius) return true;
  // Close to the centre, `across` is too rough a direction to separate along.
  if (gap * gap <= 4 * margin * radius) return false;
  const furthest = hull.vertices.at(hull.furthestVertex(across));
  const reach = offset.subtract(furthest, hull.centre).dot(across);
  return reach + 4 * margin * radius < gap * gap;
}

function castAtLeaf(whole: PosedShape, node: NodeId): void {
  child.placeId(whole, node);
  // A child's exit counts however far it is, since it hides all that comes before.
  if (storedNode(node).isImplicit) {
    const prism = castAtField(
      fieldOf(storedNode(node)),
      child,
      wholeRay,
      skipped,
      searchLimit,
      trial,
    );
    if (prism == 0) return;
    node = withNode(node, prism);
  } else if (!castAtChild(child.shape, child, rest, Infinity, trial)) return;
  if (child.child != WHOLE) trial.part = child.child;
  trial.child = node;
  // Through a hole, a ray can leave a solid that it was never in.
  const isLeaky = child.isMesh && child.mesh.leaky;
  if (trial.isExit && (!isLeaky || childHolds(child, rest.origin))) {
    if (trial.distance <= exit.distance) return;
    exit.copy(trial);
    searchLimit = 0;
  } else if (trial.distance < entry.distance) {
    entry.copy(trial);
    searchLimit = lesser(searchLimit, trial.distance);
  }
}

function descend(whole: PosedShape, node: NodeId): void {
  if (isChild(node) || storedNode(node).isImplicit) return castAtLeaf(whole, node);
  const left = below(whole.compound, node, 0);
  const right = below(whole.compound, node, 1);
  const toLeft = distanceToNode(left);
  const toRight = distanceToNode(right);
  for (let turn = 0; turn < 2; turn++) {
    const isLeft = toLeft <= toRight == (turn == 0);
    const distance = isLeft ? toLeft : toRight;
    if (distance <= searchLimit && distance != Infinity) descend(whole, isLeft ? left : right);
  }
}

/** Takes a ray's direction into the compound's frame. */
export function aimAtCompound(whole: PosedShape, ray: Ray): void {
  inverse.setAdjugate(whole, 1 / whole.determinant());
  inverse.mapVector(direction, ray.direction);
  rounding = COMPOSITION_ROUNDING * inverse.norm() * whole.norm();
}

/** Then its origin, moved this far along it. */
export function startFrom(whole: PosedShape, ray: Ray, start: f64): void {
  rest.set(ray.pointAt(offset, start), ray.direction);
  inverse.mapVector(origin, origin.subtract(rest.origin, whole.translation));
  slack = rounding * inverse.norm() * (rest.origin.taxicab() + whole.translation.taxicab());
}

/** Fills `entry` and `exit` from this far along the ray. Returns whether a child holds that point. */
function castAtChildren(whole: PosedShape, ray: Ray, start: f64, limit: f64): bool {
  startFrom(whole, ray, start);
  searchLimit = limit;
  wholeRay = ray;
  skipped = start;
  entry.distance = Infinity;
  exit.distance = -1;
  const root = rootOf(whole.compound);
  if (!missesRoot(storedNode(root))) descend(whole, root);
  return exit.distance >= 0;
}

/** How long a gap beside a hit may be and still be a seam. Never 0. */
export function seamAt(whole: PosedShape, hit: RayHit): f64 {
  const size = hit.point.distanceTo(child.placeId(whole, hit.child).translation);
  const width =
    COMPOSITION_ROUNDING * (hit.point.taxicab() + child.translation.taxicab() + hit.distance);
  const slope = abs(hit.normal.dot(rest.direction)) / rest.speed;
  const crossing = slope > GRAZING_SINE ? width / slope : width;
  return CHILD_SEAM * lesser(size, radiusOf(child)) + crossing + f64.MIN_NORMAL_VALUE;
}

/** A hull or a mesh may lie far from its own origin, which then says nothing of its size. */
function radiusOf(posed: PosedShape): f64 {
  switch (posed.shape.kind) {
    case ShapeKind.Mesh:
      return posed.stretch() * posed.mesh.radius;
    case ShapeKind.Hull:
      return posed.stretch() * changetype<Hull>(posed.shape).radius;
    case ShapeKind.Primitive:
    case ShapeKind.Compound:
  }
  return Infinity;
}

export function castAtCompound(whole: PosedShape, ray: Ray, limit: f64, hit: RayHit): bool {
  aimAtCompound(whole, ray);
  let start: f64 = 0;
  if (!castAtChildren(whole, ray, start, limit)) {
    if (entry.distance == Infinity) return false;
    hit.copy(entry);
    // An origin in the seam between two children is inside their union.
    const seam = seamAt(whole, hit);
    start = -seam;
    if (hit.distance > seam || !castAtChildren(whole, ray, start, 0)) return hit.distance <= limit;
  }
  do {
    hit.copy(exit);
    hit.distance = greater(start + exit.distance, 0);
    if (hit.distance > limit || hit.distance == Infinity) return false;
    start = hit.distance + seamAt(whole, hit);
  } while (castAtChildren(whole, ray, start, 0));
  return true;
}

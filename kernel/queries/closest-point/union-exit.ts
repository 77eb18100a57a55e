// The nearest way out of a compound, from a point whose nearest child surface is buried in another
// child. Rays find true points of the union's surface, and the tangent planes that they meet say where
// to aim next: at the foot of one plane, or at the crease or corner of two or three.
import { greater, Vec3 } from '../../math/vec3';
import { Static, Structs, Values } from '../../memory/pointers';
import { castAtChild } from '../cast-ray/child';
import { castAtCompound } from '../cast-ray/compound';
import { GRAZING_SINE, LEAST_CREASE_SINE, SAME_EXIT_DISTANCE } from '../../math/tolerances';
import { Ray, RayHit } from '../../shapes/ray';
import { NodeId } from '../../shapes/compound/node-id';
import { PosedShape } from '../../shapes/posed-shape';
import { Projection } from './projection';

const STARTING_DIRECTIONS = 48;
/** A few steps from every start pick the place, and many from the best one settle the point. */
const SCOUTING_STEPS = 8;
const SETTLING_STEPS = 64;
const MOST_PLANES = 3;
/** Of the golden angle. */
const GOLDEN_COSINE: f64 = -0.7373688780783197;

const normals = changetype<Structs<Vec3>>(memory.data(MOST_PLANES * <i32>offsetof<Vec3>(), 16));
const basis = changetype<Structs<Vec3>>(memory.data(MOST_PLANES * <i32>offsetof<Vec3>(), 16));
/** From the point to each plane. */
const depths = changetype<Values<f64>>(memory.data(MOST_PLANES * 8, 16));
const owners = changetype<Values<NodeId>>(memory.data(MOST_PLANES * 8, 16));
let planeCount = 0;

const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();
const child = Static.of<PosedShape>();
const target = Static.of<Vec3>();
/** From the point to the nearest hit of this walk. */
const reached = Static.of<Vec3>();
const corner = Static.of<Vec3>();

function slotOfHitChild(): i32 {
  let slot = 0;
  while (slot < planeCount && owners.get(slot) != hit.child) slot++;
  return slot;
}

/** Keeps the last hit's plane, in place of any earlier one of the same child, or else the oldest. */
function addPlane(): void {
  const slot = slotOfHitChild();
  if (slot == planeCount && planeCount < MOST_PLANES) planeCount++;
  for (let i = min(slot, MOST_PLANES - 1); i > 0; i--) {
    normals.at(i).copy(normals.at(i - 1));
    depths.set(i, depths.get(i - 1));
    owners.set(i, owners.get(i - 1));
  }
  normals.at(0).copy(hit.normal);
  depths.set(0, (hit.normal.dot(ray.direction) * hit.distance) / ray.speed);
  owners.set(0, hit.child);
}

/** Sets `corner` to the shortest move onto all the chosen planes. False unless it clears the rest. */
function meetPlanes(chosen: i32): bool {
  corner.set(0, 0, 0);
  for (let i = 0, used = 0; i < planeCount; i++) {
    if ((chosen & (1 << i)) == 0) continue;
    const free = basis.at(used).copy(normals.at(i));
    for (let j = 0; j < used; j++) free.addScaled(free, basis.at(j), -free.dot(basis.at(j)));
    const length = free.length();
    if (length < LEAST_CREASE_SINE) return false;
    free.scale(free, 1 / length);
    corner.addScaled(corner, free, (depths.get(i) - corner.dot(normals.at(i))) / length);
    used++;
  }
  for (let i = 0; i < planeCount; i++) {
    if ((chosen & (1 << i)) == 0 && corner.dot(normals.at(i)) < depths.get(i)) return false;
  }
  return true;
}

/** Sets `target` to the shortest move that clears every plane, and returns its length. */
function aimPastPlanes(): f64 {
  let shortest = Infinity;
  for (let chosen = 1; chosen < 1 << planeCount; chosen++) {
    if (!meetPlanes(chosen) || corner.length() >= shortest) continue;
    shortest = target.copy(corner).length();
  }
  return shortest;
}

/** A curved child falls away from its plane, so each plane is moved to the surface below the target. */
function lowerPlanes(whole: PosedShape, point: Vec3, reach: f64): void {
  for (let i = 0; i < planeCount; i++) {
    ray.set(corner.add(point, target), basis.at(0).scale(normals.at(i), -1));
    child.placeId(whole, owners.get(i));
    if (!castAtChild(child.shape, child, ray, reach, hit) || hit.isExit) continue;
    normals.at(i).copy(hit.normal);
    depths.set(i, corner.subtract(hit.point, point).dot(hit.normal));
  }
}

/** A ray that runs along a seam hits faces that are buried, so only a true crossing counts. */
function crossesSurface(whole: PosedShape, point: Vec3, limit: f64): bool {
  if (!castAtCompound(whole, ray.set(point, target), limit, hit)) return false;
  return abs(hit.normal.dot(ray.direction)) > GRAZING_SINE * ray.speed;
}

/** Whether the last hit lies beyond the target, on a face that the walk's best point is behind. */
function isDetour(expected: f64): bool {
  const depth = (hit.normal.dot(ray.direction) * hit.distance) / ray.speed;
  return hit.distance > greater(expected, reached.length()) && reached.dot(hit.normal) < depth;
}

/** Follows the surface from where a ray along `target` meets it, lowering `out` on the way. */
function walk(whole: PosedShape, point: Vec3, steps: i32, out: Projection): void {
  planeCount = 0;
  let expected = Infinity;
  for (let step = 0; step < steps && target.taxicab() > 0; step++) {
    if (!crossesSurface(whole, point, Infinity) || isDetour(expected)) {
      if (step == 0) return;
      expected = target.lerp(target, reached, 0.5).length();
      continue;
    }
    if (hit.distance < out.distance) out.set(hit.distance, hit.point, hit.part);
    if (step == 0 || hit.distance < reached.length()) {
      reached.scale(ray.direction, hit.distance / ray.speed);
    }
    // Another child's surface came sooner than the planes said, so they were not in the way.
    if (hit.distance < expected && slotOfHitChild() == planeCount) planeCount = 0;
    addPlane();
    expected = aimPastPlanes();
    if (planeCount > 1 && expected != Infinity) {
      lowerPlanes(whole, point, expected);
      expected = aimPastPlanes();
    }
    if (expected == Infinity || target.distanceTo(reached) <= SAME_EXIT_DISTANCE * expected) return;
  }
}

/**
 * `out` comes with the nearest surface point of the child that holds the point deepest, and nothing
 * can be nearer. Its distance becomes Infinity if no way out is found.
 */
export function findUnionExit(whole: PosedShape, point: Vec3, out: Projection): void {
  const enough = out.distance * (1 + SAME_EXIT_DISTANCE);
  out.distance = Infinity;
  if (target.subtract(out.point, point).taxicab() > 0) {
    const slack = SAME_EXIT_DISTANCE * enough + 4 * f64.EPSILON * point.taxicab();
    if (crossesSurface(whole, point, enough + slack) && hit.isExit) {
      return out.set(hit.distance, hit.point, hit.part);
    }
    walk(whole, point, SCOUTING_STEPS, out);
  }
  // A Fibonacci spiral, turned so that no ray runs along a seam that is square to an axis.
  const sine = sqrt(1 - GOLDEN_COSINE * GOLDEN_COSINE);
  let x: f64 = 0.8;
  let z: f64 = 0.6;
  for (let i = 0; i < STARTING_DIRECTIONS && out.distance > enough; i++) {
    const y = 1 - <f64>(2 * i + 1) / <f64>STARTING_DIRECTIONS;
    const turned = x * GOLDEN_COSINE - z * sine;
    z = x * sine + z * GOLDEN_COSINE;
    x = turned;
    target.set(x * sqrt(1 - y * y), y, z * sqrt(1 - y * y));
    walk(whole, point, SCOUTING_STEPS, out);
  }
  if (out.distance <= enough || out.distance == Infinity) return;
  target.subtract(out.point, point);
  walk(whole, point, SETTLING_STEPS, out);
}

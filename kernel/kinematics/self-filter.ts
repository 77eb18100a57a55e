// Which of a sensor's points lie on the robot itself.
import { greater, lesser, Vec3 } from '../math/vec3';
import { addressOf, Static, Structs } from '../memory/pointers';
import { MeshPoint, nearestOnMeshWithin } from '../midphase/nearest-on-mesh';
import { Proximity } from '../narrowphase/proximity';
import { NO_CACHE } from '../narrowphase/separation';
import { childHolds, pointAsShape } from '../queries/contains-point/contains-point';
import { findNearest } from '../queries/distance/distance';
import { placeShape } from './forward';
import { Part, Robot } from './robot';

/** A point of a part, and so the centre of a ball in which every point is dropped. */
@unmanaged
export class Witness extends Vec3 {
  squaredReach: f64;
}

const WITNESS_BITS = 14;
export const WITNESS_COUNT: i32 = 1 << WITNESS_BITS;

/** A search settles for a witness within this share of its reach, which serves most of a cell. */
const WITNESS_SHARE: f64 = 0.25;

const low = Static.of<Vec3>();
const high = Static.of<Vec3>();
const axis = Static.of<Vec3>();
const onMesh = Static.of<MeshPoint>();
const proximity = Static.of<Proximity>();

let cellsPerLength: f64 = 0;

function reachOf(robot: Robot, part: Part): f64 {
  return part.padding + robot.margin;
}

/** The robot must be posed. */
export function startFilter(robot: Robot, witnesses: Structs<Witness>): void {
  low.set(Infinity, Infinity, Infinity);
  high.set(-Infinity, -Infinity, -Infinity);
  let longest: f64 = 0;
  for (let i = 0; i < robot.partCount; i++) {
    const part = placeShape(robot.part(i));
    const reach = reachOf(robot, part);
    longest = greater(longest, reach);
    for (let k = 0; k < 3; k++) {
      axis.set(0, 0, 0).setAxis(k, 1);
      const extent = part.bound.extentAlong(axis) + reach;
      low.setAxis(k, lesser(low.get(k), part.bound.centre.get(k) - extent));
      high.setAxis(k, greater(high.get(k), part.bound.centre.get(k) + extent));
    }
  }
  cellsPerLength = longest > 0 ? 1 / longest : 0;
  memory.fill(addressOf(witnesses), 0, <usize>WITNESS_COUNT * offsetof<Witness>());
}

/** False for a NaN. It takes no jump, as a cloud's points come in any order. */
function isInBox(point: Vec3): bool {
  const isAbove = i32(point.x >= low.x) & i32(point.y >= low.y) & i32(point.z >= low.z);
  return (isAbove & i32(point.x <= high.x) & i32(point.y <= high.y) & i32(point.z <= high.z)) != 0;
}

function cellOf(offset: f64): u32 {
  return <u32>(offset * cellsPerLength);
}

/** Cells may share a slot, since a witness holds for any point that is near it. */
function slotOf(point: Vec3): i32 {
  const x = cellOf(point.x - low.x) * 0x9e3779b1;
  const y = cellOf(point.y - low.y) * 0x85ebca6b;
  return <i32>((x + y + cellOf(point.z - low.z) * 0xc2b2ae35) >> (32 - WITNESS_BITS));
}

/** Whether the part is within reach of the point. If so, `witness` becomes a point of the part. */
function findWitness(part: Part, point: Vec3, reach: f64, witness: Witness): bool {
  const enough = WITNESS_SHARE * reach;
  // Reach is not measured across a hole, so what lies within a leaky solid speaks only for itself.
  let isSound: bool = true;
  if (!part.isMesh) {
    if (!findNearest(part, pointAsShape(point), reach, enough, NO_CACHE, proximity)) return false;
    witness.copy(proximity.pointA);
    isSound = part.isConvex || proximity.distance > 0;
  } else if (reach > 0 && nearestOnMeshWithin(onMesh, part, point, reach, enough)) {
    // A sensor sees surfaces, so that settles most points with no ray.
    witness.copy(onMesh);
  } else if (childHolds(part, point)) {
    witness.copy(point);
    isSound = !part.mesh.leaky;
  } else return false;
  witness.squaredReach = isSound ? reach * reach : 0;
  return true;
}

function isOnRobot(robot: Robot, point: Vec3, witness: Witness): bool {
  if (point.squaredDistanceTo(witness) < witness.squaredReach) return true;
  for (let i = 0, end = robot.partCount; i < end; i++) {
    const part = robot.part(i);
    const reach = reachOf(robot, part);
    const radius = part.radius + reach;
    if (point.squaredDistanceTo(part.bound.centre) > radius * radius) continue;
    if (part.bound.gapTo(point) <= reach && findWitness(part, point, reach, witness)) return true;
  }
  return false;
}

/** Moves the points that are clear of the robot, and have no NaN, to the front. Returns how many. */
export function keepClearPoints(
  robot: Robot,
  points: Structs<Vec3>,
  count: i32,
  witnesses: Structs<Witness>,
): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const point = points.at(i);
    if (isInBox(point) && isOnRobot(robot, point, witnesses.at(slotOf(point)))) continue;
    const isPoint = !isNaN(point.x);
    points.at(kept).copy(point);
    kept += i32(isPoint);
  }
  return kept;
}

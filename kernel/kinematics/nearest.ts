// The nearest pair of a posed robot, padding included, and how its distance changes with each joint.
import { greater, Vec3 } from '../math/vec3';
import { addressOf, Static, Values } from '../memory/pointers';
import { Proximity } from '../narrowphase/proximity';
import { ballGap, hullGap, measureGap, obstacleGap, partGap } from './gaps';
import { ObstacleSearch } from './obstacles';
import { Part, Robot, RobotBody } from './robot';
import { Solid } from './solid';

/** Its distance is Infinity if there is no pair. */
@unmanaged
export class NearestPair extends Proximity {
  part: Part;
  other: Solid;
}

/** What a waiting pair's lower bound came from. */
enum Stage {
  Balls,
  Boxes,
  Hulls,
}

/** An item is an index, and then its stage in this many bits. */
const STAGE_BITS = 2;

const search = ObstacleSearch.reserve();
const trial = Static.of<Proximity>();
const velocity = Static.of<Vec3>();

/**
 * A heap of what is yet to be measured: pairs by their index, then parts against the whole world. An
 * entry is the upper half of its lower bound's bits, which rounds that down, and then its item.
 */
@unmanaged
class Queue {
  entries: Values<u64>;
  length: i32;

  get leastBound(): f64 {
    return reinterpret<f64>((this.entries.get(0) >> 32) << 32);
  }

  push(bound: f64, index: i32, stage: Stage): void {
    const item = (index << STAGE_BITS) | stage;
    const entries = this.entries;
    const entry = ((reinterpret<u64>(greater(0, bound)) >> 32) << 32) | (<u64>item);
    let at = this.length++;
    for (; at > 0 && entries.get((at - 1) >> 1) > entry; at = (at - 1) >> 1) {
      entries.set(at, entries.get((at - 1) >> 1));
    }
    entries.set(at, entry);
  }

  pop(): i32 {
    const entries = this.entries;
    const item = <i32>entries.get(0);
    const length = --this.length;
    const entry = entries.get(length);
    let at = 0;
    for (let child = 1; child < length; child = 2 * at + 1) {
      child += i32(entries.get(child + 1) < entries.get(child));
      if (entries.get(child) >= entry) break;
      entries.set(at, entries.get(child));
      at = child;
    }
    entries.set(at, entry);
    return item;
  }
}

const queue = Static.of<Queue>();

function measure(part: Part, other: Solid, otherPadding: f64, out: NearestPair): void {
  const padding = part.padding + otherPadding;
  if (!measureGap(part, other, out.distance + padding, padding, trial)) return;
  const distance = greater(0, trial.distance - padding);
  if (distance >= out.distance) return;
  out.copy(trial);
  // Where the paddings overlap, this point is in both.
  const share = distance > 0 || padding == 0 ? 1 : trial.distance / padding;
  out.pointA.addScaled(out.pointA, out.normal, share * part.padding);
  out.setDistance(distance);
  out.part = part;
  out.other = other;
}

/** A lower bound of a part's distance from all the obstacles. */
function boundObstacles(robot: Robot, part: Part): f64 {
  let least = Infinity;
  search.start(robot.obstacles, part.bound.centre, part.radius);
  while (least > 0 && search.next(least)) {
    const obstacle = search.obstacle;
    if (!robot.isChecked(part, obstacle)) continue;
    const limit = least + obstacle.padding;
    const gap = obstacleGap(part, obstacle, limit);
    if (gap >= limit) continue;
    least = min(least, max(gap, hullGap(part, obstacle, limit)) - obstacle.padding);
  }
  return least;
}

function measureObstacles(robot: Robot, part: Part, out: NearestPair): void {
  search.start(robot.obstacles, part.bound.centre, part.radius);
  while (out.distance > 0 && search.next(out.distance + part.padding)) {
    const obstacle = search.obstacle;
    const limit = out.distance + part.padding + obstacle.padding;
    if (!robot.isChecked(part, obstacle) || obstacleGap(part, obstacle, limit) > limit) continue;
    if (hullGap(part, obstacle, limit) <= limit) measure(part, obstacle, obstacle.padding, out);
  }
}

/** Takes a pair one stage on. */
function refine(robot: Robot, index: i32, stage: Stage, bound: f64, out: NearestPair): void {
  const pair = robot.pairs.at(index);
  const limit = out.distance + pair.padding;
  if (stage == Stage.Hulls) return measure(pair.a, pair.b, pair.b.padding, out);
  const gap =
    stage == Stage.Balls ? partGap(pair.a, pair.b, limit) : hullGap(pair.a, pair.b, limit);
  if (gap <= limit) queue.push(greater(gap - pair.padding, bound), index, stage + 1);
}

export function findNearestPair(robot: Robot, out: NearestPair): void {
  out.distance = Infinity;
  queue.entries = changetype<Values<u64>>(robot.scratch);
  queue.length = 0;
  for (let i = 0; i < robot.pairCount; i++) {
    const pair = robot.pairs.at(i);
    queue.push(ballGap(pair.a, pair.b) - pair.padding, i, Stage.Balls);
  }
  for (let i = 0; robot.hasObstacles && i < robot.partCount; i++) {
    const part = robot.part(i);
    queue.push(boundObstacles(robot, part) - part.padding, robot.pairCount + i, Stage.Boxes);
  }
  while (queue.length > 0 && queue.leastBound < out.distance) {
    const bound = queue.leastBound;
    const item = queue.pop();
    const index = item >> STAGE_BITS;
    if (index < robot.pairCount) refine(robot, index, item & ((1 << STAGE_BITS) - 1), bound, out);
    else measureObstacles(robot, robot.part(index - robot.pairCount), out);
  }
}

function addRate(body: RobotBody, nearest: NearestPair, sign: f64, out: Values<f64>): void {
  // Both points are on one line along the normal, so either gives the same rate.
  if (body.slides) velocity.copy(body.axis);
  else velocity.cross(body.axis, velocity.subtract(nearest.pointA, body.translation));
  const rate = sign * body.multiplier * velocity.dot(nearest.normal);
  out.set(body.joint, out.get(body.joint) + rate);
}

/** All 0 in collision, and for a joint that moves both parts or neither. */
export function findGradient(robot: Robot, nearest: NearestPair, out: Values<f64>): void {
  memory.fill(addressOf(out), 0, <usize>robot.jointCount * sizeof<f64>());
  if (nearest.distance == 0 || nearest.distance == Infinity) return;
  let a = nearest.part.body;
  let b = nearest.other.id < 0 ? robot.bodies.at(0) : changetype<Part>(nearest.other).body;
  while (a != b) {
    if (a.index > b.index) {
      addRate(a, nearest, -1, out);
      a = a.parent;
    } else {
      addRate(b, nearest, 1, out);
      b = b.parent;
    }
  }
}

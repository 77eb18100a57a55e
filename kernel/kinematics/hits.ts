// The pairs of a posed robot that collide.
import { Structs, Values } from '../memory/pointers';
import { areLeakyMeshes, areWithin, hullGap, isSurelyClear, partGap, plainlyMeet } from './gaps';
import { ObstacleSearch } from './obstacles';
import { Part, PartPair, Robot } from './robot';
import { Solid } from './solid';

@unmanaged
export class Hit {
  part: Part;
  other: Solid;
}

const search = ObstacleSearch.reserve();

/** Lists the pairs whose balls are near enough, with no jump that depends on them. */
function listNearPairs(robot: Robot, out: Values<PartPair>): i32 {
  let count = 0;
  for (let i = 0, end = robot.pairCount; i < end; i++) {
    const pair = robot.pairs.at(i);
    const reach = pair.a.radius + pair.b.radius + robot.requiredGap(pair);
    out.set(count, pair);
    count += i32(pair.a.bound.centre.squaredDistanceTo(pair.b.bound.centre) <= reach * reach);
  }
  return count;
}

function record(hit: Hit, part: Part, other: Solid): void {
  hit.part = part;
  hit.other = other;
}

function findSelfHits(robot: Robot, out: Structs<Hit>, most: i32): i32 {
  const near = changetype<Values<PartPair>>(robot.scratch);
  let count = 0;
  let putOff = 0;
  for (let i = 0, end = listNearPairs(robot, near); i < end && count < most; i++) {
    const pair = near.get(i);
    const a = pair.a;
    const b = pair.b;
    const gap = robot.requiredGap(pair);
    if (partGap(a, b, gap) > gap || hullGap(a, b, gap) > gap) continue;
    // A search of holes costs as much as many pairs, and another pair's hit often spares it.
    const isLeaky = areLeakyMeshes(a, b);
    if (isLeaky ? plainlyMeet(a, b) : areWithin(a, b, gap)) record(out.at(count++), a, b);
    else if (isLeaky) near.set(putOff++, pair);
  }
  for (let i = 0; i < putOff && count < most; i++) {
    const pair = near.get(i);
    if (areWithin(pair.a, pair.b, robot.requiredGap(pair))) record(out.at(count++), pair.a, pair.b);
  }
  return count;
}

function findObstacleHits(robot: Robot, out: Structs<Hit>, most: i32): i32 {
  let count = 0;
  // The last links reach furthest, and are the likeliest to hit.
  for (let i = robot.partCount - 1; i >= 0 && count < most; i--) {
    const part = robot.part(i);
    const clearance = robot.requiredClearance(part);
    search.start(robot.obstacles, part.bound.centre, part.radius);
    while (count < most && search.next(clearance)) {
      const obstacle = search.obstacle;
      const gap = clearance + obstacle.padding;
      if (!robot.isChecked(part, obstacle) || isSurelyClear(part, obstacle, gap)) continue;
      if (hullGap(part, obstacle, gap) > gap || !areWithin(part, obstacle, gap)) continue;
      record(out.at(count++), part, obstacle);
    }
  }
  return count;
}

/** Returns how many it has written. It stops at `most`. */
export function findHits(robot: Robot, out: Structs<Hit>, most: i32): i32 {
  const count = findSelfHits(robot, out, most);
  return robot.hasObstacles
    ? count + findObstacleHits(robot, out.from(count), most - count)
    : count;
}

// The first contact of a robot that moves on a straight line in joint space.
import { Static, Structs, Values } from '../../memory/pointers';
import { poseRobot } from '../forward';
import { findHits, Hit } from '../hits';
import { ObstacleSearch } from '../obstacles';
import { Part, Robot, RobotBody } from '../robot';
import { Solid } from '../solid';
import { Vec3 } from '../../math/vec3';
import { advancePair } from './advance';
import { chain, CHAIN_BYTES_PER_BODY, ChainJoint, Sweep } from './chain';
import { pair } from './moving-pair';
import { timeline, TIMELINE_BYTES_PER_BODY } from './timeline';

export const MOTION_BYTES_PER_BODY: i32 = CHAIN_BYTES_PER_BODY + TIMELINE_BYTES_PER_BODY;

@unmanaged
export class Impact extends Hit {
  /** Infinity if there is none. */
  time: f64;
}

const search = ObstacleSearch.reserve();
const sweep = Static.of<Sweep>();
const centre = Static.of<Vec3>();

/** Over the whole motion, from its middle. Returns whether the part moves at all as that body sees it. */
function sweepPart(part: Part, still: RobotBody): bool {
  chain.connect(part.body, still);
  timeline.stateOf(part.body, 0.5).mapPoint(centre, part.local.bound.centre);
  return chain.sweep(sweep, true, centre, part.localRadius, 0.5, 0.5).speed > 0;
}

/** Whether the pair touches sooner than `out` has it. If so, that gets the time. */
function castPair(part: Part, other: Solid, required: f64, out: Impact): bool {
  pair.start(part, other, sweep, required);
  const time = advancePair(min(out.time, 1));
  if (time >= out.time) return false;
  out.time = time;
  return true;
}

function castAtObstacles(robot: Robot, part: Part, out: Impact): void {
  if (!sweepPart(part, robot.bodies.at(0))) return;
  const required = robot.requiredClearance(part);
  search.start(robot.obstacles, sweep.ball, sweep.ball.radius);
  while (search.next(required)) {
    const obstacle = search.obstacle;
    if (!robot.isChecked(part, obstacle)) continue;
    if (!castPair(part, obstacle, required + obstacle.padding, out)) continue;
    out.part = part;
    out.other = obstacle;
  }
}

function castAtItself(robot: Robot, out: Impact): void {
  for (let i = 0; i < robot.pairCount; i++) {
    const parts = robot.pairs.at(i);
    // The part further out has the shorter levers.
    const a = parts.a.body.index > parts.b.body.index ? parts.a : parts.b;
    const b = a == parts.a ? parts.b : parts.a;
    if (!sweepPart(a, b.body) || !castPair(a, b, robot.requiredGap(parts), out)) continue;
    out.part = parts.a;
    out.other = parts.b;
  }
}

/** `room` has MOTION_BYTES_PER_BODY for each body. */
export function castMotion(
  robot: Robot,
  from: Values<f64>,
  to: Values<f64>,
  room: usize,
  out: Impact,
): void {
  // Shapes that start apart can come to overlap only by touching first.
  poseRobot(robot, from);
  out.time = 0;
  if (findHits(robot, changetype<Structs<Hit>>(out), 1) > 0) return;
  out.time = Infinity;
  chain.joints = changetype<Structs<ChainJoint>>(room);
  timeline.start(robot, from, to, room + <usize>(robot.bodyCount * CHAIN_BYTES_PER_BODY));
  // The last links are the likeliest to hit, and a hit stops every other clock there.
  for (let i = robot.partCount - 1; i >= 0 && robot.hasObstacles; i--) {
    castAtObstacles(robot, robot.part(i), out);
  }
  castAtItself(robot, out);
}

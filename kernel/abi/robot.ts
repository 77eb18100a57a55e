// A robot's checks, at the configuration that the runtime has written to its record.
import { poseBodies, poseRobot } from '../kinematics/forward';
import { findHits, Hit } from '../kinematics/hits';
import { findGradient, findNearestPair, NearestPair } from '../kinematics/nearest';
import { Obstacle, Obstacles } from '../kinematics/obstacles';
import { Part, PartPair, Robot, RobotBody } from '../kinematics/robot';
import { Extent, Solid } from '../kinematics/solid';
import { Static, Structs, Values } from '../memory/pointers';
import { WHOLE } from '../shapes/posed-shape';

export { PART_BYTES } from '../kinematics/robot';
export { Extent, Hit, NearestPair, Obstacle, Obstacles, Part, PartPair, Robot, RobotBody, Solid };

/** Of the shape that is about to be measured. */
export const extent = Static.of<Extent>();
export const nearestPair = Static.of<NearestPair>();

const firstHit = changetype<Structs<Hit>>(Static.of<Hit>());

export function measurePart(part: Part): void {
  part.measure(extent);
}

export function measureObstacle(obstacle: Obstacle): void {
  obstacle.child = WHOLE;
  obstacle.fitBound(extent);
}

export function poseRobotBodies(robot: Robot): void {
  poseBodies(robot, robot.q);
}

export function robotCollides(robot: Robot): bool {
  poseRobot(robot, robot.q);
  return findHits(robot, firstHit, 1) > 0;
}

/** The configurations lie end to end. */
export function robotCollidesEach(
  robot: Robot,
  qs: Values<f64>,
  count: i32,
  out: Values<bool>,
): void {
  for (let i = 0; i < count; i++) {
    poseRobot(robot, qs.from(i * robot.jointCount));
    out.set(i, findHits(robot, firstHit, 1) > 0);
  }
}

export function listRobotHits(robot: Robot, out: Structs<Hit>, most: i32): i32 {
  poseRobot(robot, robot.q);
  return findHits(robot, out, most);
}

/** Fills `nearestPair`, and writes the gradient over the configuration. */
export function measureRobot(robot: Robot): void {
  poseRobot(robot, robot.q);
  findNearestPair(robot, nearestPair);
  findGradient(robot, nearestPair, robot.q);
}

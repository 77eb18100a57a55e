// A robot's self-filter, at the configuration and the margin that the runtime has written to its record.
import { poseRobot } from '../kinematics/forward';
import { Robot } from '../kinematics/robot';
import { keepClearPoints, startFilter, Witness } from '../kinematics/self-filter';
import { Vec3 } from '../math/vec3';
import { Structs } from '../memory/pointers';

export { WITNESS_COUNT } from '../kinematics/self-filter';
export { Witness };

export function startRobotFilter(robot: Robot, witnesses: Structs<Witness>): void {
  poseRobot(robot, robot.q);
  startFilter(robot, witnesses);
}

export function filterRobotPoints(
  robot: Robot,
  points: Structs<Vec3>,
  count: i32,
  witnesses: Structs<Witness>,
): i32 {
  return keepClearPoints(robot, points, count, witnesses);
}

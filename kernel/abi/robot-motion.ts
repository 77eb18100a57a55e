// A robot's motion, from the configuration in its record. Its meshes have been given their hulls.
import { castMotion, Impact } from '../kinematics/motion/cast-motion';
import { Robot } from '../kinematics/robot';
import { Static, Values } from '../memory/pointers';

export { MOTION_BYTES_PER_BODY } from '../kinematics/motion/cast-motion';
export { Impact };

export const firstImpact = Static.of<Impact>();

export function castRobotMotion(robot: Robot, to: Values<f64>, room: usize): void {
  castMotion(robot, robot.q, to, room, firstImpact);
}

// The crossing into the kernel of `castMotion`.
import * as abi from './generated/robot-motion.js';
import type { IdPair, KernelRobot } from './kernel-robot.js';
import { idOfSolid } from './kernel-solid.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** From the configuration that the robot was last sent. */
export function castRobotMotion(
  robot: KernelRobot,
  to: Float64Array,
): (IdPair & { time: number }) | null {
  const core = kernel();
  const roomBytes = (robot.data.bodies.length + 1) * abi.MOTION_BYTES_PER_BODY;
  const block = core.allocate(roomBytes + to.byteLength);
  try {
    core.f64.set(to, (block.address + roomBytes) / 8);
    core.exports.castRobotMotion(robot.address, block.address + roomBytes, block.address);
  } finally {
    core.free(block);
  }
  const at = abi.FIRST_IMPACT_ADDRESS >>> 3;
  const time = core.f64[at + abi.IMPACT_TIME];
  if (time === Infinity) return null;
  const a = idOfSolid(core.u32[2 * at + abi.IMPACT_PART_WORD]);
  return { a, b: idOfSolid(core.u32[2 * at + abi.IMPACT_OTHER_WORD]), time };
}

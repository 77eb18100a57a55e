import * as abi from './generated/robot-filter.js';
import type { KernelRobot } from './kernel-robot.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

/** The kernel's memory never shrinks, so a cloud crosses this many points at a time. */
const CHUNK_POINTS = 1 << 14;
const CHUNK_LENGTH = 3 * CHUNK_POINTS;

/** The points that are clear of a prepared robot. It reuses the array, whose misses are all NaN. */
export function clearPoints(robot: KernelRobot, points: Float64Array): Float64Array {
  const core = kernel();
  const witnessBytes = abi.WITNESS_COUNT * abi.WITNESS_BYTES;
  const block = core.allocate(witnessBytes + 8 * CHUNK_LENGTH);
  const witnessesAt = block.address | 0;
  const pointsAt = block.address + witnessBytes;
  const { exports, f64 } = core;
  let length = 0;
  try {
    exports.startRobotFilter(robot.address, witnessesAt);
    for (let at = 0; at < points.length; at += CHUNK_LENGTH) {
      const chunk = points.subarray(at, at + CHUNK_LENGTH);
      f64.set(chunk, pointsAt / 8);
      const kept = exports.filterRobotPoints(
        robot.address,
        pointsAt | 0,
        chunk.length / 3,
        witnessesAt,
      );
      points.set(f64.subarray(pointsAt / 8, pointsAt / 8 + 3 * kept), length);
      length += 3 * kept;
    }
  } finally {
    core.free(block);
  }
  return length === points.length ? points : points.slice(0, length);
}

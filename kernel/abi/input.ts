// What the runtime writes before a query: see src/runtime/query-input.ts.
import { warmStart } from '../narrowphase/warm-start';
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { addressOf, Static, Structs, Values } from '../memory/pointers';
import { PosedShape } from '../shapes/posed-shape';
import { Shape } from '../shapes/shape';

const POSE_COUNT = 4;
const NUMBER_COUNT = 8;

/** A's pose and B's. For a sweep, then where each of them ends. */
export const poses = changetype<Structs<Affine>>(
  memory.data(POSE_COUNT * <i32>offsetof<Affine>() + 8 * NUMBER_COUNT, 16),
);

/** The query's other numbers. */
export const numbers = changetype<Values<f64>>(poses.at(POSE_COUNT));

/** The same numbers, three at a time. */
export const vectors = changetype<Structs<Vec3>>(numbers);

const a = Static.of<PosedShape>();
const b = Static.of<PosedShape>();

export function posedA(shape: Shape): PosedShape {
  return a.place(shape, poses.at(0));
}

export function posedB(shape: Shape): PosedShape {
  return b.place(shape, poses.at(1));
}

export function inputAddress(): usize {
  return addressOf(poses);
}

export function warmStartAddress(): usize {
  return addressOf(warmStart);
}

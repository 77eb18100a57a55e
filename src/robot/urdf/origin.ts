import { axesOf } from '../../math/frames.js';
import { vec3, vectorAt } from '../../math/vec3.js';
import type { Quat, Vec3 } from '../../math/vectors.js';
import type { Frame } from '../model.js';
import type { Element } from './element.js';

export type Origin = Frame['origin'];

export const noOrigin = (): Origin => ({
  position: vec3(0, 0, 0),
  rotation: { x: 0, y: 0, z: 0, w: 1 },
});

export const readVector = (element: Element | undefined, name: string, fallback: Vec3): Vec3 =>
  element?.has(name) ? vectorAt(element.numbers(name, 3), 0) : fallback;

/** The `<origin>` of a joint or a collision. */
export function readOrigin(owner: Element): Origin {
  const origin = owner.first('origin');
  const zero = vec3(0, 0, 0);
  const position = readVector(origin, 'xyz', zero);
  if (!origin?.has('quat_xyzw')) {
    return { position, rotation: fromRollPitchYaw(readVector(origin, 'rpy', zero)) };
  }
  if (origin.has('rpy')) throw origin.error('<origin> has both rpy and quat_xyzw. Keep one.');
  const rotation = unitQuaternion(origin.numbers('quat_xyzw', 4));
  if (rotation) return { position, rotation };
  throw origin.unexpected('quat_xyzw', 'a rotation, such as "0 0 0 1"');
}

export function unitQuaternion([x, y, z, w]: number[]): Quat | null {
  const size = Math.hypot(x, y, z, w);
  return size > 0 ? { x: x / size, y: y / size, z: z / size, w: w / size } : null;
}

/** About the fixed axes x, then y, then z. */
function fromRollPitchYaw({ x, y, z }: Vec3): Quat {
  const yawed = turned(noOrigin().rotation, vec3(0, 0, 1), z);
  return turned(turned(yawed, vec3(0, 1, 0), y), vec3(1, 0, 0), x);
}

export function toRollPitchYaw(rotation: Quat): number[] {
  const [u, v, w] = axesOf(rotation);
  const yaw = Math.atan2(u.y, u.x);
  const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
  // The roll is what remains once the yaw is undone, so it holds even where the yaw is arbitrary.
  const roll = Math.atan2(sine * w.x - cosine * w.y, cosine * v.y - sine * v.x);
  return [roll, Math.atan2(-u.z, Math.hypot(u.x, u.y)), yaw];
}

/** A rotation, then a turn about a unit axis of the frame that it gives. */
export function turned({ x, y, z, w }: Quat, axis: Vec3, angle: number): Quat {
  const [s, c] = [Math.sin(angle / 2), Math.cos(angle / 2)];
  return {
    x: c * x + s * (w * axis.x + y * axis.z - z * axis.y),
    y: c * y + s * (w * axis.y + z * axis.x - x * axis.z),
    z: c * z + s * (w * axis.z + x * axis.y - y * axis.x),
    w: c * w - s * (x * axis.x + y * axis.y + z * axis.z),
  };
}

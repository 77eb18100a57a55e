// A URDF's joints: their coordinates, and the one-axis motions that those drive.
import { axesOf, frameAround, fromFrame, worldAxes } from '../../math/frames.js';
import { addScaled, dot, unit, vec3 } from '../../math/vec3.js';
import { MAX_MAGNITUDE, type Vec3 } from '../../math/vectors.js';
import type { FrameMotion } from '../model.js';
import type { RobotJoint } from '../types.js';
import type { Element } from './element.js';
import { describeCycle, quote } from './names.js';
import { type Origin, readOrigin, readVector, turned } from './origin.js';

const TYPES = ['revolute', 'continuous', 'prismatic', 'fixed', 'planar', 'floating'] as const;
const INFINITE = /^\s*[-+]?inf(inity)?\s*$/i;

export interface Joint {
  readonly element: Element;
  readonly name: string;
  readonly type: (typeof TYPES)[number];
  origin: Origin;
  /** Its own places in a configuration. None if it is fixed, or a mimic. */
  readonly coordinates: number[];
  /** From the parent to the child. */
  readonly motions: FrameMotion[];
}

/** Adds the joint's coordinates to `coordinates`. A mimic has no motion until `followMimics`. */
export function readJoint(element: Element, coordinates: RobotJoint[], warnings: string[]): Joint {
  const name = element.text('name');
  const given = element.text('type');
  const type = TYPES.find((known) => known === given);
  if (!type) throw element.unexpected('type', `one of ${TYPES.join(', ')}`);
  const origin = readOrigin(element);
  const joint: Joint = { element, name, type, origin, coordinates: [], motions: [] };
  if (type === 'fixed') return joint;
  const mimic = element.first('mimic');
  if (mimic && hasManyAxes(joint)) throw mimic.error(`a ${type} joint cannot be a mimic.`);
  if (mimic) return joint;

  const add = (coordinate: RobotJoint, axis: Vec3): FrameMotion => {
    const index = coordinates.push(coordinate) - 1;
    joint.coordinates.push(index);
    return { kind: kindOf(coordinate.type), axis, joint: index, multiplier: 1, offset: 0 };
  };
  const slide = (suffix: string, axis: Vec3): FrameMotion =>
    add({ name: `${name}/${suffix}`, type: 'prismatic', lower: -Infinity, upper: Infinity }, axis);
  const turn = (suffix: string, axis: Vec3): FrameMotion =>
    add(continuous(`${name}/${suffix}`), axis);

  if (type === 'floating') {
    const [x, y, z] = worldAxes();
    joint.motions.push(slide('x', x), slide('y', y), slide('z', z));
    joint.motions.push(...[turn('roll', x), turn('pitch', y), turn('yaw', z)].reverse());
  } else if (type === 'planar') {
    const [normal, x, y] = planeAcross(readAxis(element));
    joint.motions.push(slide('x', x), slide('y', y), turn('yaw', normal));
  } else {
    const coordinate =
      type === 'continuous' ? continuous(name) : readLimited(joint, type, warnings);
    joint.motions.push(add(coordinate, readAxis(element)));
  }
  return joint;
}

const hasManyAxes = ({ type }: Joint): boolean => type === 'planar' || type === 'floating';

const kindOf = (type: Joint['type']): FrameMotion['kind'] =>
  type === 'prismatic' ? type : 'revolute';

const continuous = (name: string): RobotJoint => ({
  name,
  type: 'continuous',
  lower: -Math.PI,
  upper: Math.PI,
});

function readAxis(joint: Element): Vec3 {
  const axis = unit(readVector(joint.first('axis'), 'xyz', vec3(1, 0, 0)));
  if (axis) return axis;
  throw joint.child('axis').unexpected('xyz', 'a direction, since the joint moves');
}

/** The normal, then the plane's x and y: x and y for a normal along z, y and z for x, z and x for y. */
function planeAcross(normal: Vec3): Vec3[] {
  const axes = worldAxes();
  const sizes = axes.map((axis) => Math.abs(dot(axis, normal)));
  return frameAround(normal, axes[(sizes.lastIndexOf(Math.max(...sizes)) + 1) % 3]);
}

function readLimited(
  { element, name }: Joint,
  type: 'revolute' | 'prismatic',
  warnings: string[],
): RobotJoint {
  const limit = element.first('limit');
  const advice = type === 'revolute' ? ' If it turns freely, make its type "continuous".' : '';
  if (!limit) throw element.error(`a ${type} joint needs a <limit>.${advice}`);
  const bound = (side: string, none: number): number => {
    const text = limit.raw(side) ?? '';
    // Exporters also write "no limit" as the largest double.
    const isInfinite = INFINITE.test(text) || Math.abs(Number(text)) > MAX_MAGNITUDE;
    return isInfinite && text.trim().startsWith('-') === none < 0 ? none : limit.number(side, 0);
  };
  const [lower, upper] = [bound('lower', -Infinity), bound('upper', Infinity)];
  if (lower > upper) {
    throw limit.error(`the lower limit, ${lower}, is above the upper, ${upper}.${advice}`);
  }
  if (!limit.has('lower') && !limit.has('upper')) {
    warnings.push(limit.remark('<limit> has no lower or upper, so both are 0.'));
  }
  const isFree = type === 'revolute' && lower === -Infinity && upper === Infinity;
  return isFree ? continuous(name) : { name, type, lower, upper };
}

/** A joint's value is `multiplier * q[joint] + offset`, or the offset alone if `joint` is -1. */
type Drive = Pick<FrameMotion, 'joint' | 'multiplier' | 'offset'>;

/** Gives each mimic its motion, in terms of the coordinate at the head of its chain. */
export function followMimics(joints: ReadonlyMap<string, Joint>, warnings: string[]): void {
  const drives = new Map<Joint, Drive>();
  for (const joint of joints.values()) {
    if (joint.type === 'fixed') drives.set(joint, { joint: -1, multiplier: 0, offset: 0 });
    else if (joint.motions.length > 0) drives.set(joint, joint.motions[0]);
  }
  for (let leader of joints.values()) {
    const chain = new Set<Joint>();
    let drive: Drive | undefined;
    while (!(drive = drives.get(leader))) {
      if (chain.has(leader)) {
        const names = [...chain].map(({ name }) => name);
        throw leader.element.error(`mimics form a cycle: ${describeCycle(names, leader.name)}.`);
      }
      chain.add(leader);
      leader = leaderOf(leader, joints);
    }
    for (const follower of [...chain].reverse()) {
      drive = follow(follower, drive, warnings);
      drives.set(follower, drive);
    }
  }
}

function leaderOf(follower: Joint, joints: ReadonlyMap<string, Joint>): Joint {
  const mimic = follower.element.child('mimic');
  const name = mimic.text('joint');
  const leader = joints.get(name);
  if (!leader) throw mimic.error(`it mimics ${quote(name)}, but there is no such joint.`);
  if (!hasManyAxes(leader)) return leader;
  throw mimic.error(`it mimics ${quote(name)}, but a ${leader.type} joint has no single value.`);
}

function follow(follower: Joint, leader: Drive, warnings: string[]): Drive {
  const mimic = follower.element.child('mimic');
  const factor = mimic.number('multiplier', 1);
  const multiplier = factor * leader.multiplier;
  const offset = factor * leader.offset + mimic.number('offset', 0);
  if (Math.max(Math.abs(multiplier), Math.abs(offset)) > MAX_MAGNITUDE) {
    throw mimic.error(`its chain of mimics multiplies to over ${MAX_MAGNITUDE}.`);
  }
  const drive = { joint: leader.joint, multiplier, offset };
  const [kind, axis] = [kindOf(follower.type), readAxis(follower.element)];
  if (drive.joint >= 0) {
    follower.motions.push({ kind, axis, ...drive });
    return drive;
  }
  warnings.push(mimic.remark(`it mimics a fixed joint, so it stays at ${offset}.`));
  const { position, rotation } = follower.origin;
  follower.origin =
    kind === 'revolute'
      ? { position, rotation: turned(rotation, axis, offset) }
      : { position: addScaled(position, fromFrame(axesOf(rotation), axis), offset), rotation };
  return drive;
}

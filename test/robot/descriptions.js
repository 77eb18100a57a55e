// Small URDFs, and the kinematics of a model by three.js' matrices.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';

export const urdf = (...elements) => `<robot name="r">\n${elements.join('\n')}\n</robot>`;

export const collision = (geometry, more = '') =>
  `<collision>${more}<geometry>${geometry}</geometry></collision>`;

export const BALL = collision('<sphere radius="0.1"/>');
export const LIMIT = '<limit lower="-2" upper="2" effort="1" velocity="1"/>';

export const link = (name, content = BALL) => `<link name="${name}">${content}</link>`;

export const links = (...names) => names.map((name) => link(name)).join('\n');

export const joint = (name, type, parent, child, content = LIMIT) =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>${content}</joint>`;

/** Links a and b, and a joint j. */
export const oneJoint = (type, content) =>
  urdf(links('a', 'b'), joint('j', type, 'a', 'b', content));

const UNSCALED = new Vector3(1, 1, 1);

/** A Matrix4 for each link, by name. */
export function posesOf({ frames }, q) {
  const poses = [];
  for (const { parent, origin, motion } of frames) {
    const { x, y, z, w } = origin.rotation;
    const pose = new Matrix4().compose(origin.position, new Quaternion(x, y, z, w), UNSCALED);
    if (motion) {
      const value = motion.multiplier * q[motion.joint] + motion.offset;
      const axis = new Vector3().copy(motion.axis);
      pose.multiply(
        motion.kind === 'revolute'
          ? new Matrix4().makeRotationAxis(axis, value)
          : new Matrix4().makeTranslation(axis.multiplyScalar(value)),
      );
    }
    poses.push(parent < 0 ? pose : pose.premultiply(poses[parent]));
  }
  return Object.fromEntries(frames.map((frame, i) => [frame.link, poses[i]]));
}

export const pairsOf = ({ frames, pairs }) =>
  pairs.map((pair) => pair.map((frame) => frames[frame].link).join(''));

export const failure = (pattern, code = 'INVALID_FILE') => ({
  name: 'SolidhitError',
  code,
  message: expect.stringMatching(pattern),
});

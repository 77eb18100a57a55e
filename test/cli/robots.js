// Small robots whose collisions have closed forms.

export const ball = (x, radius) =>
  `<collision><origin xyz="${x} 0 0"/><geometry><sphere radius="${radius}"/></geometry></collision>`;

export const link = (name, collision = '') => `<link name="${name}">${collision}</link>`;

export const joint = (name, parent, child, { x = 0, limit = 3, type = 'revolute' } = {}) =>
  `<joint name="${name}" type="${type}"><parent link="${parent}"/><child link="${child}"/>
<origin xyz="${x} 0 0"/><axis xyz="0 0 1"/><limit lower="${-limit}" upper="${limit}"/></joint>`;

export const urdf = (...elements) => `<robot name="arm">\n${elements.join('\n')}\n</robot>\n`;

/**
 * Two arms of length 1, with balls of radius 0.1 at the base and the elbow, and one at the hand.
 * The hand is 2 cos(elbow / 2) from the base.
 */
export const arm = ({ limit = 3.1, hand = 0.1 } = {}) =>
  urdf(
    link('base', ball(0, 0.1)),
    link('upper', ball(1, 0.1)),
    link('hand', ball(1, hand)),
    joint('shoulder', 'base', 'upper'),
    joint('elbow', 'upper', 'hand', { x: 1, limit }),
  );

/** The elbow's angle when the hand's ball is this far from the base's. */
export const elbowAtGap = (gap) => 2 * Math.acos((0.2 + gap) / 2);

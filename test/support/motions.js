// Motions with their own interpolation, which owes nothing to the library's.
// A path is { motion, at }: what the library is given, and the matrix at any time.

import { compose, multiply, stretch } from './poses.js';
import { add, cross, dot, times } from './vectors.js';

export const turnAbout = (axis, angle) => [
  ...times(axis, Math.sin(angle / 2) / Math.hypot(...axis)),
  Math.cos(angle / 2),
];

/** The rotation `inner`, then `outer`. */
export const chain = (outer, inner) => [
  ...add(add(times(inner, outer[3]), times(outer, inner[3])), cross(outer, inner)),
  outer[3] * inner[3] - dot(outer, inner),
];

const lerp = (from, to, time) => from.map((value, i) => value + (to[i] - value) * time);

/** `frame` is a rotation that comes before the scale, which makes that a shear. */
export function path({
  from = [0, 0, 0],
  to = from,
  rotation = [0, 0, 0, 1],
  axis = [0, 1, 0],
  angle = 0,
  scale = [1, 1, 1],
  endScale = scale,
  frame,
}) {
  const partsAt = (time) => ({
    position: lerp(from, to, time),
    rotation: chain(turnAbout(axis, angle * time), rotation),
    scale: lerp(scale, endScale, time),
  });
  const at = (time) =>
    frame ? multiply(compose(partsAt(time)), compose({ rotation: frame })) : compose(partsAt(time));
  const poseAt = frame ? at : partsAt;
  return { motion: { from: poseAt(0), to: poseAt(1) }, at };
}

const turning = (random) => ({ axis: random.direction(), angle: random.between(0, 3.1) });
const mirror = ([x, y, z]) => [x, -y, z];

const CHANGES = {
  straight: () => ({}),
  turning,
  mirrored: (random) => ({ ...turning(random), scale: mirror(stretch(random)) }),
  sheared: (random) => ({ ...turning(random), scale: stretch(random), frame: random.quaternion() }),
  growing: (random) => ({ ...turning(random), endScale: Array(3).fill(random.between(0.3, 2)) }),
  stretching: (random) => ({
    ...turning(random),
    scale: mirror(random.pick([[1, 1, 1], stretch(random)])),
    endScale: mirror(stretch(random)),
    frame: random.quaternion(),
  }),
};

export const PATH_KINDS = Object.keys(CHANGES);

export const randomPath = (random, kind, from, to) =>
  path({ from, to, rotation: random.quaternion(), ...CHANGES[kind](random) });

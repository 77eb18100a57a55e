// A world settles most pairs of spheres, capsules and boxes in float32, and must agree with `intersects`.
import { expect, it } from 'vitest';
import { box, capsule, intersects, sphere, World } from '../../src/index.js';
import { POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';

/** How far inside and outside of touching each pair is put, as a share of its separation. */
const OFFSETS = [0.6, 0.2, 0.03, 1e-3, 1e-5, 1e-6, 1e-7, 1e-9].flatMap((share) => [-share, share]);

it.each([
  { size: 1, scale: 1, origin: 0 },
  { size: 1, scale: 1, origin: 5e6 },
  ...[1e-39, 1e-23, 1e-14, 1e9, 1e18, 1e30].flatMap((unit) => [
    { size: unit, scale: 1, origin: 0 },
    { size: 1, scale: unit * 100, origin: 0 },
    { size: 1 / unit / 100, scale: unit * 100, origin: 0 },
  ]),
])('on both sides of touching: size $size, scale $scale, at $origin', ({ size, scale, origin }) => {
  const random = seeded(11);
  const length = () => size * random.pick([1, 1, 0.7, 0.3, 0.01, 1e-6]);
  const randomShape = () =>
    random.pick([
      () => sphere({ radius: length() }),
      () => capsule({ radius: length(), halfHeight: length() }),
      () => box({ halfExtents: [length(), length(), length()] }),
    ])();
  const randomMatrix = () => randomPose(random, { kind: random.pick(POSE_KINDS), reach: 1 }).matrix;
  const place = (matrix, along) =>
    Array.from(matrix, (value, i) =>
      i % 4 === 3 ? value : i < 12 ? value * scale : origin + value * along * size * scale,
    );
  const answers = new Set();
  for (let trial = 0; trial < (size === 1 && scale === 1 ? 600 : 60); trial++) {
    const [a, b, poseA, matrixB] = [
      randomShape(),
      randomShape(),
      place(randomMatrix(), 0),
      randomMatrix(),
    ];
    let [inside, outside] = [0, 1000];
    for (let step = 0; step < 45; step++) {
      const middle = (inside + outside) / 2;
      if (intersects(a, poseA, b, place(matrixB, middle))) inside = middle;
      else outside = middle;
    }
    const world = new World();
    world.add({ shape: a, pose: poseA });
    const mover = world.add({ shape: b });
    for (const offset of OFFSETS) {
      const poseB = place(matrixB, inside * (1 + offset));
      mover.setPose(poseB);
      const collides = world.update().colliding.length === 1;
      if (collides !== intersects(a, poseA, b, poseB)) expect.fail(`Trial ${trial}, ${offset}`);
      answers.add(collides);
    }
    for (const owner of [world, a, b]) owner.dispose();
  }
  expect(answers.size).toBe(2);
});

// Movers of every kind, and scenes that can be turned, scaled and taken far from the origin.
import { box, capsule, convexHull, cylinder, triangleMesh, World } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { dot, subtract, toArray } from '../support/vectors.js';

const prism = Array.from({ length: 16 }, (_, i) => {
  const angle = ((i >> 1) * Math.PI) / 4;
  return [0.35 * Math.cos(angle), i % 2 ? 0.9 : -0.9, 0.35 * Math.sin(angle)];
});

/** Each is 1.8 high about its origin, and reaches 0.35 along x and z. */
export const BODIES = {
  capsule: capsule({ radius: 0.35, halfHeight: 0.55 }),
  box: box({ halfExtents: [0.35, 0.9, 0.35] }),
  cylinder: cylinder({ radius: 0.35, halfHeight: 0.9 }),
  hull: convexHull({ points: prism.flat() }),
  mesh: triangleMesh(meshes.box({ size: [0.7, 1.8, 0.7] })),
};

const random = seeded(21);
export const FRAMES = {
  upright: {},
  turned: { position: random.point(9), rotation: random.quaternion() },
  'in millimetres': { rotation: [1, 0, 0, 1], scale: 1000 },
  'far away': { position: [4e5, 300, -5e6], rotation: [0, 0.3, 0, 1] },
};

export const turn = (axis, degrees) => [
  ...axis.map((x) => x * Math.sin((degrees * Math.PI) / 360)),
  Math.cos((degrees * Math.PI) / 360),
];

/** A world whose every length, direction and pose is given and returned in a frame. */
export class Stage {
  world = new World();

  constructor(frame = {}) {
    this.matrix = compose(frame);
    this.scale = frame.scale ?? 1;
    this.axes = [0, 4, 8].map((at) => Array.from(this.matrix.slice(at, at + 3)));
  }

  add(shape, position = [0, 0, 0], rotation = undefined) {
    return this.world.add({ shape, pose: this.pose(position, rotation) });
  }

  /** A box between two corners. */
  block(low, high) {
    const halfExtents = low.map((value, i) => (high[i] - value) / 2);
    return this.add(
      box({ halfExtents }),
      low.map((value, i) => value + halfExtents[i]),
    );
  }

  pose(position, rotation) {
    return multiply(this.matrix, compose({ position, rotation }));
  }

  /** The last result of some equal moves. */
  move(mover, displacement, { stepHeight = 0, snapDistance, ...options } = {}, count = 1) {
    const { matrix, scale, axes } = this;
    const move = transformPoint([...matrix.slice(0, 12), 0, 0, 0, 1], displacement);
    const lengths = {
      stepHeight: stepHeight * scale,
      snapDistance: snapDistance && snapDistance * scale,
    };
    let result;
    for (let i = 0; i < count; i++)
      result = this.world.moveAndSlide(mover, move, { up: axes[1], ...lengths, ...options });
    const offset = subtract(toArray(result.position), matrix.slice(12, 15));
    const [x, y, z] = axes.map((axis) => dot(axis, offset) / scale ** 2);
    const normal =
      result.ground && axes.map((axis) => dot(axis, toArray(result.ground.normal)) / scale);
    return { ...result, x, y, z, normal };
  }
}

/** For `describe.each`: the capsule in every frame, and each other body in every second one. */
export const CASTS = Object.entries(BODIES).flatMap(([body, shape], i) =>
  Object.entries(FRAMES)
    .filter((_, j) => i === 0 || (i + j) % 2 === 0)
    .map(([name, frame]) => [`${body}, ${name}`, shape, frame]),
);

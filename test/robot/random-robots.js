// Seeded robots as plain models, and their checks by brute force: three.js poses every frame, and the
// public queries compare every pair of shapes.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { distance, intersects, pointCloud, triangleMesh } from '../../src/index.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, POSE_KINDS, randomPose } from '../support/poses.js';
import { DEGENERATE_SHAPES, SHAPES } from '../support/shapes.js';

const openBox = meshes.keepTriangles(meshes.box({ segments: 2 }), (triangle) => triangle >= 8);
const BOUNDED = [
  ...SHAPES.filter(({ isBounded }) => isBounded),
  { create: () => triangleMesh({ ...openBox, solid: true }) },
  { create: () => pointCloud({ points: meshes.torus().positions, radius: 0.05 }) },
];
const AXES = [0, 1, 2].flatMap((i) =>
  [1, -1].map((sign) => [0, 1, 2].map((k) => sign * (k === i))),
);

const vector = ([x, y, z]) => ({ x, y, z });
const quaternion = ([x, y, z, w]) => ({ x, y, z, w });

/** Of any bounded kind, under any kind of pose. */
export function randomPlacement(random, size, reach) {
  const sample = random.pick(random.unit() < 0.15 ? DEGENERATE_SHAPES : BOUNDED);
  const { matrix } = randomPose(random, { kind: random.pick(POSE_KINDS), reach });
  return {
    shape: sample.create(),
    pose: Float64Array.from(multiply(matrix, compose({ scale: size }))),
  };
}

function randomMotion(random, joints) {
  const kind = random.unit() < 0.25 ? 'prismatic' : 'revolute';
  const axis = vector(random.unit() < 0.5 ? random.pick(AXES) : random.direction());
  if (joints.length > 0 && random.unit() < 0.2) {
    const [multiplier, offset] = [random.between(-1.5, 1.5), random.between(-0.3, 0.3)];
    return { kind, axis, joint: random.integer(0, joints.length - 1), multiplier, offset };
  }
  const upper = kind === 'prismatic' ? 0.5 : 3;
  const joint =
    joints.push({ name: `joint${joints.length}`, type: kind, lower: -upper, upper }) - 1;
  return { kind, axis, joint, multiplier: 1, offset: 0 };
}

export const modelOf = (frames, joints, pairs) => ({
  name: 'robot',
  frames,
  joints,
  pairs,
  groups: new Map(),
  states: new Map(),
  warnings: [],
});

/** A branching tree with fixed, turning, sliding and mimic joints, and up to two shapes to a link. */
export function randomModel(random, { linkCount = 9, size = 0.25 } = {}) {
  const [frames, joints, pairs] = [[], [], []];
  for (let i = 0; i < linkCount; i++) {
    frames.push({
      link: `link${i}`,
      parent: i > 0 && random.unit() < 0.25 ? random.integer(0, i - 1) : i - 1,
      origin: { position: vector(random.point(0.5)), rotation: quaternion(random.quaternion()) },
      motion: i === 1 || (i > 1 && random.unit() < 0.8) ? randomMotion(random, joints) : null,
      shapes: Array.from({ length: random.pick([0, 1, 1, 1, 2]) }, () =>
        randomPlacement(random, size, 0.15),
      ),
    });
    for (let k = 0; k < i; k++)
      if (k !== frames[i].parent && random.unit() < 0.8) pairs.push([k, i]);
  }
  return modelOf(frames, joints, pairs);
}

export const randomConfiguration = (random, { joints }) =>
  joints.map(({ lower, upper }) => random.between(lower, upper));

/** Each link's matrix, by name. */
export function linkMatrices({ frames }, q, base = new Matrix4().elements) {
  const matrices = [];
  for (const { parent, origin, motion } of frames) {
    const { x, y, z, w } = origin.rotation;
    const matrix = (matrices[parent]?.clone() ?? new Matrix4().fromArray(base))
      .multiply(new Matrix4().makeTranslation(new Vector3().copy(origin.position)))
      .multiply(new Matrix4().makeRotationFromQuaternion(new Quaternion(x, y, z, w)));
    if (motion) {
      const value = motion.multiplier * q[motion.joint] + motion.offset;
      const axis = new Vector3().copy(motion.axis);
      matrix.multiply(
        motion.kind === 'revolute'
          ? new Matrix4().makeRotationAxis(axis, value)
          : new Matrix4().makeTranslation(axis.multiplyScalar(value)),
      );
    }
    matrices.push(matrix);
  }
  return new Map(frames.map(({ link }, i) => [link, matrices[i].elements]));
}

/** A robot's state as plain data, for a test to change alongside the robot's own. */
export class Reference {
  base = undefined;
  padding = new Map();
  margins = new Map();
  /** `{ collider, shape, pose }`, with the pose in the world. */
  obstacles = [];
  /** `[name, collider]` */
  allowed = [];

  constructor(model) {
    this.model = model;
    this.pairs = model.pairs.map((pair) => pair.map((i) => model.frames[i].link));
    this.links = new Map(model.frames.map(({ link, shapes }) => [link, { on: link, shapes }]));
  }

  /** Each link's shapes in the world, by name. */
  posed(q) {
    const matrices = linkMatrices(this.model, q, this.base);
    const place = ({ on, shapes }) =>
      shapes.map(({ shape, pose }) => ({ shape, pose: multiply(matrices.get(on), pose) }));
    return new Map([...this.links].map(([name, link]) => [name, place(link)]));
  }

  /** Every pair of shapes that is checked. */
  candidates(q, margin = 0) {
    const posed = this.posed(q);
    const paddingOf = (name) => this.padding.get(name) ?? 0;
    const own = this.pairs.flatMap(([a, b]) =>
      posed.get(a).flatMap((first) => {
        const padding = paddingOf(a) + paddingOf(b);
        return posed.get(b).map((second) => ({ a, b, first, second, padding, margin }));
      }),
    );
    const withWorld = [...posed].flatMap(([a, shapes]) =>
      this.obstacles
        .filter(({ collider }) => !this.allowed.some(([x, y]) => x === a && y === collider))
        .flatMap((second) =>
          shapes.map((first) => ({
            a,
            b: second.collider,
            first,
            second,
            padding: paddingOf(a),
            margin: Math.max(margin, this.margins.get(a) ?? 0),
          })),
        ),
    );
    return [...own, ...withWorld];
  }

  collisions(q, margin) {
    return this.candidates(q, margin).filter(({ first, second, padding, margin }) =>
      intersects(first.shape, first.pose, second.shape, second.pose, { margin: padding + margin }),
    );
  }

  /** Every pair's distance, least first. */
  distances(q) {
    return this.candidates(q)
      .map(({ first, second, padding, a, b }) => {
        const gap = distance(first.shape, first.pose, second.shape, second.pose).distance;
        return { a, b, first, second, distance: Math.max(0, gap - padding) };
      })
      .sort((x, y) => x.distance - y.distance);
  }
}

import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  box,
  compound,
  distance,
  halfSpace,
  intersects,
  pointCloud,
  sphere,
  triangleMesh,
  World,
} from '../../src/index.js';
import { createRobot } from '../../src/robot/robot.js';
import { expectError } from '../support/checks.js';
import { guardMemory } from '../support/guarded-memory.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  linkMatrices,
  modelOf,
  randomConfiguration,
  randomModel,
  randomPlacement,
  Reference,
} from './random-robots.js';

const SEEDS = Array.from({ length: 12 }, (_, i) => i + 1);
const dot = sphere({ radius: 0 });
const at = (x, y = 0, z = 0) => Float64Array.from(compose({ position: [x, y, z] }));

const keyOf = ({ a, b }) => (typeof b === 'string' ? [a, b].sort().join() : `${a} #${b.data}`);

function setUp(seed, options) {
  const random = seeded(seed);
  const model = randomModel(random, options);
  const [robot, reference, world] = [createRobot(model), new Reference(model), new World()];
  let count = 0;
  const add = (placement = randomPlacement(random, 0.3, 1.5)) => {
    const obstacle = { ...placement, collider: world.add({ ...placement, data: count++ }) };
    reference.obstacles.push(obstacle);
    return obstacle;
  };
  return { random, model, robot, reference, world, add };
}

/** Returns how many of the configurations collide. */
function expectBruteForce(
  { random, robot, reference, world },
  { count = 6, margin, slack = 1e-9 } = {},
) {
  const qs = Array.from({ length: count }, () => randomConfiguration(random, robot));
  const verdicts = qs.map((q) => {
    const expected = [...new Set(reference.collisions(q, margin).map(keyOf))].sort();
    expect(robot.collisions(q, { world, margin }).map(keyOf).sort()).toEqual(expected);
    expect(robot.collides(q, { world, margin })).toBe(expected.length > 0);

    const gaps = reference.distances(q);
    const nearest = robot.distance(q, { world, margin });
    expect(Math.abs(nearest.distance - gaps[0].distance)).toBeLessThan(slack);
    const pair = gaps.find((gap) => keyOf(gap) === keyOf(nearest));
    expect(pair.distance - gaps[0].distance).toBeLessThan(slack);
    const posed = reference.posed(q);
    const expectOn = (position, name) => {
      const shapes = posed.get(name) ?? [pair.second];
      const reach = ({ shape, pose }) => distance(dot, { position }, shape, pose).distance;
      const padding = reference.padding.get(name) ?? 0;
      expect(Math.min(...shapes.map(reach))).toBeLessThan(padding + 1e-7 + slack);
    };
    expectOn(nearest.pointA, nearest.a);
    expectOn(nearest.pointB, nearest.b);
    const between = new Vector3().copy(nearest.pointA).distanceTo(nearest.pointB);
    expect(Math.abs(between - nearest.distance)).toBeLessThan(slack);
    return Number(expected.length > 0);
  });
  expect([...robot.collidesMany(Float64Array.from(qs.flat()), { world, margin })]).toEqual(
    verdicts,
  );
  return verdicts.filter(Boolean).length;
}

/** A base, and a link that slides or turns along x. */
function twoLinks(base, moving, kind = 'prismatic') {
  const origin = { position: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };
  const motion = { kind, axis: { x: 1, y: 0, z: 0 }, joint: 0, multiplier: 1, offset: 0 };
  const shapesOf = (shape) => (shape ? [{ shape, pose: at(0) }] : []);
  const frames = [
    { link: 'base', parent: -1, origin, motion: null, shapes: shapesOf(base) },
    { link: 'tip', parent: 0, origin, motion, shapes: shapesOf(moving) },
  ];
  return createRobot(
    modelOf(frames, [{ name: 'drive', type: kind, lower: -1, upper: 1 }], [[0, 1]]),
  );
}

const cube = (size = 1) => triangleMesh(meshes.box({ size }));
const ball = () => sphere({ radius: 0.5 });

describe('kinematics', () => {
  it.each(SEEDS)('poses each link as three.js does, past the limits too: seed %i', (seed) => {
    const { random, model, robot } = setUp(seed);
    const { matrix: base } = randomPose(random);
    robot.setBase(base);
    const q = randomConfiguration(random, robot).map((value) => 3 * value);
    for (const [link, expected] of linkMatrices(model, q, base)) {
      const { position, rotation } = robot.linkPose(q, link);
      const { x, y, z, w } = rotation;
      const found = new Matrix4().compose(
        position,
        new Quaternion(x, y, z, w),
        new Vector3(1, 1, 1),
      );
      found.elements.forEach((value, i) => expect(value).toBeCloseTo(expected[i], 13));
    }
  });

  it('turns by any angle to within rounding', () => {
    const random = seeded(1);
    const robot = twoLinks(null, null, 'revolute');
    robot.attach('probe', { link: 'tip', shape: dot, pose: at(0, 1) });
    const world = new World();
    world.add({ shape: dot, pose: at(1) });
    for (let i = 0; i < 3000; i++) {
      const angle = i < 64 ? ((i - 32) * Math.PI) / 4 : random.between(-1, 1) * 10 ** (i % 12);
      const { y, z } = robot.distance([angle], { world }).pointA;
      expect(Math.hypot(y - Math.cos(angle), z - Math.sin(angle))).toBeLessThan(2 * Number.EPSILON);
    }
  });
});

describe('against brute force', () => {
  it('checks a robot against itself', () => {
    const hits = SEEDS.map((seed) => expectBruteForce(setUp(seed), { count: 10 }));
    const share = hits.reduce((sum, count) => sum + count) / (10 * SEEDS.length);
    expect(share).toBeGreaterThan(0.15);
    expect(share).toBeLessThan(0.85);
  });

  it.each(SEEDS)('meets every kind of obstacle, with padding and margins: seed %i', (seed) => {
    const scene = setUp(100 + seed, { size: 0.15 });
    const { random, robot, reference, world, add } = scene;
    for (let i = 0; i < 8; i++) add();
    const tilt = seed % 2 ? randomPose(random, { reach: 0 }).matrix : at(0);
    const floor = { shape: halfSpace(), pose: multiply(tilt, at(0, -1)) };
    add(seed % 3 ? floor : { shape: compound({ children: [floor, { shape: dot }] }), pose: at(0) });
    world.add({ shape: sphere({ radius: 9 }), sensor: true });
    world.add({ shape: compound({ children: [] }) });
    expectBruteForce(scene, { count: 3 });
    for (const link of robot.links) {
      const [padding, margin] = [random.pick([0, 0.01, 0.06]), random.pick([0, 0.02, 0.2])];
      robot.setPadding(link, padding);
      robot.setMargin(link, margin);
      reference.padding.set(link, padding);
      reference.margins.set(link, margin);
    }
    expectBruteForce(scene, { count: 3, margin: 0.05 });
  });

  it.each(SEEDS.slice(0, 4))('follows obstacles that move, come and go: seed %i', (seed) => {
    const scene = setUp(200 + seed, { linkCount: 5 });
    const { random, robot, reference, world, add } = scene;
    const { obstacles } = reference;
    for (let round = 0; round < 8; round++) {
      for (let i = 0; i < 7; i++) add();
      for (let i = 0; i < 2; i++) {
        world.remove(obstacles.splice(random.integer(0, obstacles.length - 1), 1)[0].collider);
        const moved = random.pick(obstacles);
        moved.collider.setPose((moved.pose = multiply(at(...random.point(0.5)), moved.pose)));
        const pair = [random.pick(robot.links), random.pick(obstacles).collider];
        robot.allow(...pair);
        reference.allowed.push(pair);
      }
      expectBruteForce(scene, { count: 1 });
    }
  });

  it('is the same a thousand kilometres from the origin', () => {
    const scene = setUp(300);
    const { random, robot, reference, add } = scene;
    const far = at(1e6, -2e5, 3e5);
    robot.setBase((reference.base = far));
    for (let i = 0; i < 30; i++) {
      const { shape, pose } = randomPlacement(random, 0.2, 1.5);
      add({ shape, pose: i % 3 ? multiply(far, pose) : pose });
    }
    expectBruteForce(scene, { slack: 1e-7 });
  });

  it.each(SEEDS.slice(0, 4))('carries an attached object: seed %i', (seed) => {
    const scene = setUp(400 + seed);
    const { random, model, robot, reference, add } = scene;
    for (let i = 0; i < 4; i++) add();
    const placement = randomPlacement(random, 0.8, 0.3);
    robot.attach('load', { link: 'link6', ...placement, touches: ['link2'] });
    const bodyOf = (i) => (i === 0 || model.frames[i].motion ? i : bodyOf(model.frames[i].parent));
    const { pairs } = reference;
    const others = robot.links.filter((_, i) => i !== 2 && bodyOf(i) !== bodyOf(6));
    reference.pairs = [...pairs, ...others.map((link) => ['load', link])];
    reference.links.set('load', { on: 'link6', shapes: [placement] });
    expectBruteForce(scene, { count: 4 });
    robot.detach('load');
    reference.links.delete('load');
    reference.pairs = pairs;
    expectBruteForce(scene, { count: 2 });
  });

  it('gives the gradient that finite differences do', () => {
    let compared = 0;
    for (const seed of SEEDS) {
      const { random, robot, world, add } = setUp(500 + seed, { size: 0.1 });
      for (let i = 0; i < 6; i++) add();
      robot.setPadding('link4', 0.01);
      for (let i = 0; i < 6; i++) {
        const q = randomConfiguration(random, robot);
        const { distance: gap, gradient } = robot.distance(q, { world });
        const moved = (joint, by) =>
          robot.distance(q.with(joint, q[joint] + by), { world }).distance;
        gradient.forEach((rate, joint) => {
          if (gap === 0) return expect(rate).toBe(0);
          expect(rate).toBeCloseTo((moved(joint, 1e-6) - moved(joint, -1e-6)) / 2e-6, 4);
          compared += Math.abs(rate) > 0.01;
        });
      }
    }
    expect(compared).toBeGreaterThan(50);
  });
});

describe('checks', () => {
  it('counts touching, and a link wholly inside another', () => {
    const robot = twoLinks(cube(2), cube(1));
    expect([0, 1.5, 1.5 + 2 ** -50].map((x) => robot.collides([x]))).toEqual([true, true, false]);
    expect(robot.distance([0]).distance).toBe(0);
    expect([2, 2.001].map((x) => robot.collides([x], { margin: 0.5 }))).toEqual([true, false]);
  });

  it('finds a link that has entered another through a hole', () => {
    const whole = meshes.box({ size: 2 });
    const triangles = meshes.trianglesOf(whole);
    const open = meshes.keepTriangles(whole, (i) => triangles[i].some(([x]) => x < 1));
    // Whichever end its first vertex is at, one of these has that outside.
    for (const scale of [1, -1]) {
      const robot = twoLinks(triangleMesh({ ...open, solid: true }), null);
      robot.attach('load', { link: 'tip', shape: cube(0.5), pose: { scale } });
      expect([0, 1.1, 1.3].map((x) => robot.collisions([x]).length)).toEqual([1, 1, 0]);
    }
  });

  it('stops and starts checking a pair', () => {
    const robot = twoLinks(ball(), ball());
    robot.allow('tip', 'base');
    expect([robot.collides([0]), robot.pairs]).toEqual([false, []]);
    expect(robot.distance([0])).toMatchObject({ distance: Infinity, a: '', b: '', gradient: [0] });
    robot.allow('base', 'tip', false);
    expect([robot.collides([0]), robot.pairs]).toEqual([true, [['base', 'tip']]]);
  });

  it('does not hand an allowed contact on to a later collider, or to another robot', () => {
    const [robot, other, world] = [twoLinks(null, ball()), twoLinks(null, ball()), new World()];
    const first = world.add({ shape: ball() });
    robot.allow('tip', first);
    expect([robot, other].map((each) => each.collides([0], { world }))).toEqual([false, true]);
    robot.allow('tip', first, false);
    expect(robot.collides([0], { world })).toBe(true);
    robot.allow('tip', first);
    world.remove(first);
    expect(robot.collides([0], { world })).toBe(false);
    world.add({ shape: ball() });
    expect(robot.collides([0], { world })).toBe(true);
  });

  it('follows frames, and meshes that are deformed or given other trees', () => {
    const [held, loose, child] = [cube(), cube(), cube()];
    const [robot, world] = [twoLinks(null, null), new World()];
    robot.attach('load', { link: 'tip', shape: held });
    const parent = world.addFrame();
    world.add({ shape: loose, pose: at(4), parent });
    world.add({ shape: compound({ children: [{ shape: child }] }), pose: at(-6) });
    const gap = () => robot.distance([0], { world }).distance;
    const resize = (shape, size) => shape.setPositions(meshes.box({ size }).positions);
    expect(gap()).toBeCloseTo(3, 12);
    resize(loose, 2.2);
    expect(gap()).toBeCloseTo(2.4, 12);
    resize(held, 3);
    expect(gap()).toBeCloseTo(1.4, 12);
    parent.setPose(at(1));
    expect(gap()).toBeCloseTo(2.4, 12);
    intersects(held, null, loose, null, { hierarchy: 'sphere' });
    expect(gap()).toBeCloseTo(2.4, 12);
    expect(robot.collides([2.5], { world })).toBe(true);
    resize(child, 7);
    expect(gap()).toBeCloseTo(1, 12);
  });

  it('lists more hits than its first buffer holds, in the order that they were added', () => {
    const [robot, world, random] = [twoLinks(null, ball()), new World(), seeded(1)];
    const poses = Array.from({ length: 3000 }, () => random.point(0.6));
    poses.forEach((position, data) => world.add({ shape: dot, pose: { position }, data }));
    const inside = [...poses.keys()].filter((i) => Math.hypot(...poses[i]) <= 0.5);
    expect(robot.collisions([0], { world }).map(({ b }) => b.data)).toEqual(inside);
  });

  it('lets robots meet in one world', () => {
    const [left, right, world] = [twoLinks(ball(), ball()), twoLinks(ball(), ball()), new World()];
    const [leftIn, rightIn] = [left.addTo(world, [2]), right.addTo(world, [-2])];
    right.setBase(at(8));
    const met = (x) => left.collisions([x], { world }).map(({ a, b }) => `${a} ${b.data}`);
    expect([met(2), met(5.5)]).toEqual([[], ['tip tip']]);
    leftIn.setConfiguration([5.5]);
    expect(right.collisions([-2], { world })[0].b).toBe(leftIn.colliders[1]);
    right.attach('load', { link: 'tip', shape: ball(), pose: at(-2) });
    expect(met(3.5)).toEqual(['tip load']);
    right.detach('load');
    expect(met(3.5)).toEqual([]);

    leftIn.setConfiguration([0]);
    expect(world.update().colliding).toHaveLength(1);
    left.allow('base', 'tip');
    expect(world.update().colliding).toHaveLength(0);
    rightIn.remove();
    expect(met(5.5)).toEqual([]);
    expectError(() => rightIn.setConfiguration([0]), 'DISPOSED', /addTo/);
    world.dispose();
    left.attach('load', { link: 'tip', shape: ball() });
    expectError(() => leftIn.setConfiguration([0]), 'DISPOSED', /addTo/);
  });

  it("meets another robot's padding, as that robot meets it", () => {
    const [left, right] = [twoLinks(ball(), ball()), twoLinks(ball(), ball())];
    const world = new World();
    right.setBase(at(20));
    left.setPadding('tip', 0.25);
    left.addTo(world, [5]);
    right.addTo(world, [-5]);
    const gaps = () => [left.distance([5], { world }), right.distance([-5], { world })];
    left.allow('base', 'tip');
    right.allow('base', 'tip');
    const bare = gaps()[0].distance + 0.25;
    for (const padding of [0.25, 7, 12, 0]) {
      if (padding !== 0.25) left.setPadding('tip', padding);
      const gap = Math.max(0, bare - padding);
      for (const { distance } of gaps()) expect(distance).toBeCloseTo(gap, 12);
      expect(right.collides([-5], { world })).toBe(gap === 0);
      expect(right.castMotion([-5], [-15], { world }).time).toBeCloseTo(gap / 10, 6);
    }
  });

  it('names what is wrong, and goes on working', () => {
    const [robot, world] = [twoLinks(ball(), ball()), new World()];
    const refuses = (action, ...patterns) => expectError(action, 'INVALID_OPTION', ...patterns);
    refuses(() => robot.collides([0, 0]), /length 2/, /1 number/);
    refuses(() => robot.collides(), /q is undefined/);
    refuses(() => robot.distance([NaN]), /q\[0\].*"drive".*NaN/);
    refuses(() => robot.collidesMany(Float64Array.of(0, Infinity)), /qs\[1\]/);
    refuses(() => robot.collidesMany([0]), /Float64Array/);
    refuses(() => setUp(1).robot.collidesMany(Float64Array.of(0)), /qs has 1/);
    refuses(() => robot.linkPose([0], 'tipp'), /"tipp"/, /did you mean "tip"/);
    refuses(() => robot.collisions([0], { margn: 1 }), /margin/);
    refuses(() => robot.collides([0], { margin: -1 }), /margin is -1/);
    refuses(() => robot.collides([0], { world: {} }), /a World/);
    refuses(() => robot.setPadding('tip'), /padding is undefined/);
    refuses(() => robot.allow('tip', 'tip'), /another link/);
    refuses(() => robot.allow('tip', world.addFrame()), /collider/);
    refuses(() => robot.attach('tip', { link: 'tip', shape: dot }), /already/);
    refuses(() => robot.attach('a', { link: 'tip', shape: dot, touches: ['x'] }), /touches\[0\]/);
    refuses(() => robot.detach('tip'), /own links/);
    expectError(() => robot.attach('a', { link: 'tip', shape: halfSpace() }), 'INVALID_GEOMETRY');
    expectError(() => robot.setBase({ scale: 2 }), 'INVALID_POSE', /scales/);
    expectError(() => robot.setBase({ scale: [1, 1, -1] }), 'INVALID_POSE', /mirrors/);
    world.dispose();
    expectError(() => robot.collides([0], { world }), 'DISPOSED', /world/);
    expect(robot.distance([1e30]).distance).toBeCloseTo(1e30, -16);
    expect(robot.collides([1])).toBe(true);
    robot.dispose();
    robot.dispose();
    expectError(() => robot.collides([0]), 'DISPOSED', /robot/);
    expectError(() => robot.setBase(null), 'DISPOSED', /robot/);
  });

  it('is not disturbed by a getter that checks the same robot', () => {
    const { robot, random } = setUp(2);
    const [q, other] = [0, 1].map(() => randomConfiguration(random, robot));
    const meddling = new Proxy(q, { get: (_, key) => (robot.distance(other), q[key]) });
    expect(robot.distance(meddling)).toEqual(robot.distance(q));
  });

  it('keeps within its memory, and gives it all back', () => {
    const guard = guardMemory();
    const [robot, world, shape] = [twoLinks(cube(), ball()), new World(), cube()];
    const plank = box({ halfExtents: [2, 0.1, 0.1] });
    robot.attach('load', { link: 'tip', shape: plank });
    plank.dispose();
    robot.addTo(world, [3]);
    for (let i = 0; i < 40; i++) {
      robot.allow('base', world.add({ shape, pose: at(10 + i) }));
      expect(robot.distance([3], { world }).distance).toBeCloseTo(0.5, 12);
    }
    expect(robot.collisions([9], { world })).toHaveLength(3);
    expect([...robot.collidesMany(Float64Array.of(3, 9), { world })]).toEqual([0, 1]);
    for (const each of [robot, world, shape]) each.dispose();
    expect(guard.release()).toEqual([]);
  });
});

describe('among a point cloud', () => {
  it('collides as each link does, under any pose of the cloud', () => {
    let hits = 0;
    for (const [seed, scale] of [1, 1, 0.7, 1.5, [-1, 1, 1], [0.6, 1, 1.4]].entries()) {
      const scene = setUp(seed + 1);
      const { random, robot, reference, world } = scene;
      const points = Array.from({ length: 300 }, () => random.point(2)).flat();
      const pose = compose({ position: random.point(0.3), rotation: random.quaternion(), scale });
      scene.add({ shape: pointCloud({ points, radius: 0.02 }), pose });
      for (const margin of [0, 0, 0, 0.05, 0.05, 0.2]) {
        const q = randomConfiguration(random, robot);
        const expected = [...new Set(reference.collisions(q, margin).map(keyOf))].sort();
        expect(robot.collisions(q, { world, margin }).map(keyOf).sort()).toEqual(expected);
        hits += expected.filter((key) => key.includes('#')).length;
      }
      expectBruteForce(scene, { count: 1, slack: 1e-7 });
    }
    expect(hits).toBeGreaterThan(20);
  });
});

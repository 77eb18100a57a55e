import { describe, expect, it } from 'vitest';
import {
  box,
  compound,
  halfSpace,
  intersects,
  sphere,
  triangleMesh,
  World,
} from '../../src/index.js';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { IDENTITY, multiply, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { countTests } from '../../src/volumes/index.js';

const KINDS = ['bvh', 'axis-sort', 'sweep-and-prune', 'grid', 'octree', 'kd-tree', 'bsp-tree'];

const ball = sphere({ radius: 0.5 });
const at = (x, y = 0, z = 0) => ({ position: [x, y, z] });
const names = (pairs) => pairs.map(({ a, b }) => `${a.data}-${b.data}`);

function balls(world, ...places) {
  return places.map((x, data) => world.add({ shape: ball, pose: at(x), data }));
}

describe('through random adds, removes, moves and filters', () => {
  const ring = triangleMesh(meshes.torus({ segments: 8, sides: 4 }));
  const shapes = [
    ball,
    ring,
    box({ halfExtents: [0.2, 1, 0.4] }),
    triangleMesh({ positions: [] }),
    compound({ children: [{ shape: ball, pose: at(1) }, { shape: ring }] }),
  ];
  const matrixOf = (node) => multiply(node.parent ? matrixOf(node.parent) : IDENTITY, node.matrix);
  const isBelow = (node, top) => node === top || (!!node.parent && isBelow(node.parent, top));

  function expectedPairs(nodes, ignored) {
    const colliders = nodes.filter((node) => node.shape);
    return colliders.flatMap((a, i) =>
      colliders
        .slice(i + 1)
        .filter((b) => !(a.fixed && b.fixed) && a.group & b.mask && b.group & a.mask)
        .filter((b) => !ignored.has(`${a.data}-${b.data}`))
        .filter((b) => intersects(a.shape, matrixOf(a), b.shape, matrixOf(b)))
        .map((b) => `${a.data}-${b.data}`),
    );
  }

  it.each(KINDS)('%s reports what brute force finds, in order', (broadPhase) => {
    const random = seeded(7);
    const world = new World({ broadPhase, hierarchy: random.pick(['obb', 'aabb', 'cd']) });
    const ignored = new Set();
    const poseFor = (parent) =>
      randomPose(random, { kind: random.pick(POSE_KINDS), reach: parent ? 1 : 2 }).matrix;
    let [nodes, before, serial, events] = [[], [], 0, 0];
    for (let frame = 0; frame < 40; frame++) {
      while (nodes.length < 30) {
        const parent =
          nodes.length > 0 && random.integer(0, 3) === 0 ? random.pick(nodes) : undefined;
        const shape = serial === 3 ? halfSpace() : random.pick([...shapes, undefined]);
        const [group, mask] = [random.integer(1, 3), random.pick([1, 3, 3, 3])];
        const node = {
          shape,
          parent,
          group,
          mask,
          fixed: random.integer(0, 3) === 0,
          data: serial++,
        };
        const place = { pose: poseFor(parent), parent: parent?.handle };
        node.handle = shape ? world.add({ ...node, ...place }) : world.addFrame(place);
        node.matrix = place.pose;
        nodes.push(node);
      }
      for (let moves = random.pick([0, 1, 20]); moves > 0; moves--) {
        const node = random.pick(nodes);
        node.handle.setPose((node.matrix = poseFor(node.parent)));
      }
      const removed = random.pick(nodes);
      world.remove(removed.handle);
      nodes = nodes.filter((node) => !isBelow(node, removed));
      const toggled = random.pick([...before.slice(0, 2), ...ignored, '-']);
      const [a, b] = toggled
        .split('-')
        .map((data) => nodes.find((node) => `${node.data}` === data));
      if (a && b)
        world.ignorePair(b.handle, a.handle, !ignored.delete(toggled) && !!ignored.add(toggled));

      const update = world.update();
      const now = expectedPairs(nodes, ignored);
      expect(names(update.colliding)).toEqual(now);
      expect(names(update.began)).toEqual(now.filter((pair) => !before.includes(pair)));
      expect(names(update.ended)).toEqual(before.filter((pair) => !now.includes(pair)));
      expect(update.deferred).toEqual([]);
      events += update.began.length;
      before = now;
    }
    expect(events).toBeGreaterThan(100);
    world.dispose();
  });
});

describe('a world', () => {
  it('counts touching, also with level ground 5,000 km out', () => {
    const world = new World();
    world.add({ shape: halfSpace(), pose: at(0, 5e6), data: 'ground' });
    const resting = world.add({ shape: ball, pose: at(5e6, 5e6 + 0.5), data: 'ball' });
    expect(names(world.update().began)).toEqual(['ground-ball']);
    resting.setPose(at(5e6, 5e6 + 0.500001));
    expect(names(world.update().ended)).toEqual(['ground-ball']);
  });

  it('does not test again what has not moved', () => {
    const world = new World();
    const ring = triangleMesh(meshes.torus());
    const [, second] = [0, 0.5].map((x) => world.add({ shape: ring, pose: at(x) }));
    const tests = () => countTests(() => world.update()).volumeTests;
    expect(tests()).toBeGreaterThan(0);
    second.setPose(at(0.5));
    expect(tests()).toBe(0);
    second.setPose(at(0.6));
    expect(tests()).toBeGreaterThan(0);
  });

  it('follows a deformed mesh, alone or in a compound', () => {
    const { positions, indices } = meshes.box();
    const cube = triangleMesh({ positions, indices });
    const world = new World();
    world.add({ shape: cube, fixed: true, data: 'cube' });
    world.add({ shape: compound({ children: [{ shape: cube }] }), fixed: true, data: 'both' });
    world.add({ shape: ball, pose: at(3), data: 'ball' });
    expect(world.update().began).toEqual([]);
    cube.setPositions(positions.map((value) => 6 * value));
    expect(names(world.update().began)).toEqual(['cube-ball', 'both-ball']);
  });

  it('keeps a disposed shape alive', () => {
    const [world, cube] = [new World(), triangleMesh(meshes.box())];
    const colliders = [0, 0.5].map((x) => world.add({ shape: cube, pose: at(x) }));
    cube.dispose();
    triangleMesh(meshes.soup(seeded(1))).prepare();
    expect(world.update().began).toEqual([{ a: colliders[0], b: colliders[1] }]);
    expect(colliders[0].shape).toBe(cube);
  });

  it('lets a loop over the events remove colliders', () => {
    const world = new World();
    balls(world, 0, 0.5, 5, 5.5);
    for (const { a } of world.update().began) world.remove(a);
    expect(names(world.update().ended)).toEqual(['0-1', '2-3']);
  });

  it('moves a chain deeper than the call stack', () => {
    const world = new World();
    const root = world.addFrame();
    let parent = root;
    for (let i = 0; i < 50_000; i++) parent = world.addFrame({ parent, pose: at(0.001) });
    world.add({ shape: ball, parent });
    world.add({ shape: ball, pose: at(50, 3) });
    expect(world.update().began).toHaveLength(0);
    root.setPose(at(0, 3));
    expect(world.update().began).toHaveLength(1);
    world.remove(root);
    expect(world.update().ended).toHaveLength(1);
  });

  it('sets many poses from one array, or none', () => {
    const world = new World();
    const nodes = balls(world, 0, 5);
    world.setPoses(nodes, Float32Array.of(9, 0, 0, 0, 0, 0, 1, 9.5, 0, 0, 0, 1, 0, 0));
    expect(names(world.update().began)).toEqual(['0-1']);
    const broken = [0, 0, 0, 0, 0, 0, 1, 5, NaN, 0, 0, 0, 0, 1];
    expectError(() => world.setPoses(nodes, broken), 'INVALID_POSE', /nodes\[1\]/, /NaN/);
    expectError(() => world.setPoses(nodes, [1, 2, 3]), 'INVALID_OPTION', /7 or 16/);
    expect(world.update().ended).toEqual([]);
    world.setPoses([nodes[0]], IDENTITY);
    expect(names(world.update().ended)).toEqual(['0-1']);
  });
});

describe('bad input', () => {
  it.each([Float64Array, Float32Array])('checks each number of packed poses: %o', (Type) => {
    const world = new World();
    const rod = world.add({ shape: box({ halfExtents: [3, 0.1, 0.1] }), data: 'rod' });
    world.add({ shape: ball, pose: at(5, 2.5), data: 'ball' });
    // A quarter turn about z, by a quaternion that is not unit.
    const pose = [5, 0, 0, 0, 0, 2, 2];
    for (const bad of [NaN, Infinity]) {
      for (let i = 0; i < pose.length; i++) {
        expectError(() => world.setPoses([rod], Type.from(pose.with(i, bad))), 'INVALID_POSE');
      }
    }
    expectError(() => world.setPoses([rod], new Type(7)), 'INVALID_POSE', 'zero length');
    world.setPoses([rod], Type.from(pose));
    expect(names(world.update().colliding)).toEqual(['rod-ball']);
  });

  it('names removed and foreign handles', () => {
    const [world, other] = [new World(), new World()];
    const frame = world.addFrame();
    const child = world.add({ shape: ball, parent: frame });
    expectError(() => other.remove(child), 'INVALID_OPTION', /another world/);
    expectError(() => other.add({ shape: ball, parent: frame }), 'INVALID_OPTION', /parent/);
    expectError(() => world.ignorePair(child, frame), 'INVALID_OPTION', /frame/);
    world.remove(frame);
    world.add({ shape: ball });
    expectError(() => child.setPose(null), 'DISPOSED', /removed/);
    expectError(() => world.remove(child), 'DISPOSED', /removed/);
    world.dispose();
    world.dispose();
    expectError(() => world.update(), 'DISPOSED', /world/);
  });

  it.each([
    [() => new World({ broadPhase: 'quadtree' }), /broadPhase/],
    [() => new World().add({ shape: ball, group: 1.5 }), /group/],
    [() => new World().update({ maxTests: -1 }), /maxTests/],
    [
      () => new World().update({ viewer: { position: [0, 0, 0], direction: [0, 0, 0] } }),
      /direction/,
    ],
    [
      () =>
        new World().update({
          viewer: { position: [0, 0, 0], direction: [0, 0, 1], fieldOfView: 60 },
        }),
      /radians/,
    ],
  ])('refuses option %#', (action, pattern) => expectError(action, 'INVALID_OPTION', pattern));

  it('recovers from poses whose product is too small', () => {
    const world = new World();
    const parent = world.addFrame({ pose: { scale: 1e-30 } });
    world.add({ shape: ball, parent, pose: { scale: 1e-30 } });
    world.add({ shape: ball });
    expectError(() => world.update(), 'LIMIT_EXCEEDED', /parents/);
    parent.setPose({ scale: 1e30 });
    expect(world.update().began).toHaveLength(1);
  });
});

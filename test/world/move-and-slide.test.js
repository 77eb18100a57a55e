import { describe, expect, it } from 'vitest';
import { box, capsule, cylinder, halfSpace, sphere, triangleMesh, World } from '../../src/index.js';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';

/** Each is 2 high about its origin, and reaches 0.5 along x and z. */
const BODIES = {
  capsule: capsule({ radius: 0.5, halfHeight: 0.5 }),
  box: box({ halfExtents: [0.5, 1, 0.5] }),
  cylinder: cylinder({ radius: 0.5, halfHeight: 1 }),
  mesh: triangleMesh(meshes.box({ size: 2 })),
};
const floor = triangleMesh(meshes.patch(20, 20, (u, v) => [40 * u - 20, 0, 40 * v - 20]));
const near = ([x, y, z]) => ({
  x: expect.closeTo(x, 3),
  y: expect.closeTo(y, 3),
  z: expect.closeTo(z, 3),
});
const tilted = (degrees) => [
  0,
  0,
  Math.sin((degrees * Math.PI) / 360),
  Math.cos((degrees * Math.PI) / 360),
];

describe.each(Object.keys(BODIES))('a %s', (name) => {
  function stage(position, ...obstacles) {
    const world = new World();
    world.add({ shape: floor, fixed: true });
    for (const obstacle of obstacles) world.add({ ...obstacle, fixed: true });
    const [shape, scale] = [BODIES[name], name === 'mesh' ? [0.5, 1, 0.5] : 1];
    const body = world.add({ shape, pose: { position, scale }, group: 2 });
    return (displacement, options, times = 1) => {
      let result;
      for (let i = 0; i < times; i++) {
        result = world.moveAndSlide(body, displacement, options);
        expect(world.overlaps(shape, { position: result.position, scale }, { mask: 1 })).toEqual(
          [],
        );
      }
      return result;
    };
  }
  const block = (position, halfExtents) => ({ shape: box({ halfExtents }), pose: { position } });
  const ramp = (degrees) => ({
    shape: halfSpace(),
    pose: { position: [2, 0, 0], rotation: tilted(degrees) },
  });

  it('flies, lands, crosses seams and jumps', () => {
    const move = stage([0, 5, 0]);
    expect(move([1, -1, 0])).toMatchObject({ position: near([1, 4, 0]), grounded: false });
    expect(move([2, -9, 0])).toMatchObject({ position: near([3, 1, 0]), grounded: true });
    expect(move([-0.3, -0.1, 0.2], {}, 30)).toMatchObject({
      position: near([-6, 1, 6]),
      grounded: true,
    });
    expect(move([1, 0, 0]).grounded).toBe(true);
    expect(move([0, 0.5, 0]).grounded).toBe(false);
  });

  it('slides along a wall into a corner, and comes out again', () => {
    const move = stage([0, 1, 0], block([3, 2, 0], [1, 2, 9]), block([0, 2, 5], [9, 2, 1]));
    expect(move([1000, -1, 2]).position).toEqual(near([1.5, 1, 2]));
    expect(move([1, -0.1, 1], { stepHeight: 0.3 }, 9)).toMatchObject({
      position: near([1.5, 1, 3.5]),
      grounded: true,
    });
    expect(move([-1, 0, 1]).position).toEqual(near([0.5, 1, 3.5]));
  });

  it('climbs a gentle slope and stands on it, but not a steep one', () => {
    const gentle = stage([0, 1, 0], ramp(30));
    const { position } = gentle([0.2, -0.1, 0], {}, 30);
    expect(position.y).toBeGreaterThan(2.5);
    expect(gentle([0, -1, 0], {}, 5)).toMatchObject({
      position: near(Object.values(position)),
      grounded: true,
    });
    expect(gentle([0, -1, 0], { maxSlope: 0.3 }, 20).position.y).toBeCloseTo(1, 3);
    expect(stage([0, 1, 0], ramp(60))([0.2, -0.1, 0], { stepHeight: 0.3 }, 30)).toMatchObject({
      position: { y: expect.closeTo(1, 3) },
      grounded: true,
    });
  });

  it.each([0.02, 0.3])('steps up to its stepHeight and no higher, at %s a move', (pace) => {
    const walkTo = (height, stepHeight) =>
      stage([1, 1, 0], block([6, 0, 0], [4, height, 9]))(
        [pace, -0.05, 0],
        { stepHeight },
        Math.round(2.4 / pace),
      ).position;
    expect(walkTo(0.3, 0.3)).toMatchObject({
      x: expect.closeTo(3.3, 0),
      y: expect.closeTo(1.3, 3),
    });
    expect(walkTo(0.35, 0.3).y).toBeCloseTo(1, 3);
    expect(walkTo(0.3, 0).y).toBeCloseTo(1, 3);
  });

  it.each([0.1, 0.5, 2])('climbs a flight of stairs at %s a move', (pace) => {
    const stairs = [0, 1, 2, 3, 4].map((i) => block([6 + 0.3 * i, 0.28 * i, 0], [5, 0.28, 9]));
    const walk = stage([0, 1, 0], ...stairs);
    const { position, grounded } = walk([pace, -0.1, 0], { stepHeight: 0.3 }, 4 / pace);
    expect([position.y, grounded]).toEqual([expect.closeTo(2.4, 3), true]);
    expect(position.x).toBeGreaterThan(3);
  });

  it('is not thrown into the air by a kerb', () => {
    const walk = stage([0, 1, 0], block([6, 0, 0], [5, 0.1, 9]));
    const { position, grounded } = walk([3, -0.01, 0], { stepHeight: 0.3 });
    expect([position.y, grounded]).toEqual([expect.closeTo(1.1, 3), true]);
  });

  it('backs out of both walls of a sharp corner', () => {
    const walls = [-1, 1].map((side) => ({
      shape: box({ halfExtents: [9, 9, 0.5] }),
      pose: { position: [0, 0, side], rotation: [0, 0.1 * side, 0, 1] },
    }));
    expect(stage([0.3, 1, 0], ...walls)([0, 0, 0]).position.x).toBeLessThan(0);
  });

  it('backs out of an overlap first', () => {
    expect(stage([0, 0.9, 0])([1, 0, 0])).toMatchObject({
      position: near([1, 1, 0]),
      grounded: true,
    });
  });
});

describe('moveAndSlide', () => {
  const ball = sphere({ radius: 1 });

  it('works in the world under a turned parent, and passes its children and what is filtered out', () => {
    const world = new World();
    const parent = world.addFrame({
      pose: { position: [0, 0, 5], rotation: tilted(90), scale: 2 },
    });
    const body = world.add({ shape: ball, parent, mask: 1, group: 4 });
    world.add({ shape: ball, parent: body, pose: { scale: 0.1 }, group: 5 });
    world.add({ shape: ball, pose: { position: [4, 0, 5] }, group: 2 });
    world.ignorePair(body, world.add({ shape: ball, pose: { position: [5, 0, 5] } }));
    world.add({ shape: ball, pose: { position: [12, 0, 5] } });
    expect(world.moveAndSlide(body, [20, 0, 0]).position).toEqual(near([9, 0, 5]));
    expect(world.castRay({ origin: [9, 9, 5], direction: [0, -1, 0] }).distance).toBeCloseTo(7, 3);
  });

  it('takes any up, 5,000 km from the origin', () => {
    const world = new World();
    world.add({ shape: box({ halfExtents: [9, 9, 1] }), pose: { position: [5e6, 0, 5e6] } });
    const body = world.add({ shape: ball, pose: { position: [5e6, 0, 5e6 + 4] } });
    expect(world.moveAndSlide(body, [1, 0, -5], { up: [0, 0, 2] })).toMatchObject({
      position: near([5e6 + 1, 0, 5e6 + 2]),
      grounded: true,
    });
  });

  it('moves a point, and a shape with nothing in it', () => {
    const world = new World();
    world.add({ shape: floor });
    const drop = (shape) =>
      world.moveAndSlide(world.add({ shape, pose: { position: [0, 1, 0] } }), [4, -2, 0]).position;
    expect(drop(sphere({ radius: 0 }))).toEqual(near([4, 0, 0]));
    expect(drop(triangleMesh({ positions: [] }))).toEqual(near([4, -1, 0]));
  });

  it('falls when its ground is removed, and rises with a floor that is deformed', () => {
    const world = new World();
    const { positions, indices } = meshes.patch(1, 1, (i, j) => [9 * i - 4, 0, 9 * j - 4]);
    const sheet = triangleMesh({ positions, indices });
    const ground = world.add({ shape: sheet });
    const body = world.add({ shape: ball, pose: { position: [0, 1, 0] } });
    world.moveAndSlide(body, [0, -0.1, 0]);
    sheet.setPositions(positions.map((value, i) => (i % 3 === 1 ? 0.2 : value)));
    expect(world.moveAndSlide(body, [0, -0.1, 0]).position).toEqual(near([0, 1.2, 0]));
    world.remove(ground);
    const { position, ground: under } = world.moveAndSlide(body, [0, -0.1, 0]);
    expect([position, under]).toEqual([near([0, 1.1, 0]), null]);
  });

  it('refuses bad input', () => {
    const world = new World();
    const body = world.add({ shape: ball });
    for (const options of [{ snapDistance: -1 }, { ride: 1 }, { mask: 0.5 }])
      expectError(() => world.moveAndSlide(body, [1, 0, 0], options), 'INVALID_OPTION');
    expectError(() => world.moveAndSlide(body, [NaN, 0, 0]), 'INVALID_GEOMETRY', /displacement/);
    expectError(
      () => world.moveAndSlide(body, [1, 0, 0], { maxSlope: 45 }),
      'INVALID_OPTION',
      /radians/,
    );
    expectError(
      () => world.moveAndSlide(body, [1, 0, 0], { up: [0, 0, 0] }),
      'INVALID_OPTION',
      /up/,
    );
    expectError(
      () => world.moveAndSlide(world.add({ shape: halfSpace() }), [1, 0, 0]),
      'UNSUPPORTED',
    );
  });
});

it('a move that starts wedged climbs as one that is free does', () => {
  const climb = (corridorWidth) => {
    const world = new World();
    const add = (position, halfExtents) =>
      world.add({ shape: box({ halfExtents }), pose: { position }, fixed: true });
    add([0, -1, 0], [20, 1, 9]);
    for (let i = 0; i < 5; i++) add([6 + 0.6 * i, 0.25 * i, 0], [5, 0.25, 9]);
    for (const side of [-1, 1]) add([0, 0, side * (1 + corridorWidth / 2)], [20, 20, 1]);
    const body = world.add({ shape: BODIES.box, pose: { position: [0, 1, 0] } });
    return world.moveAndSlide(body, [4, -0.1, 0], { stepHeight: 0.3 }).position.y - 1;
  };
  expect(climb(1.05)).toBeCloseTo(1.25, 3);
  expect(climb(0.95)).toBeCloseTo(1.25, 3);
});

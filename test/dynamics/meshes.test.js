import { describe, expect, it } from 'vitest';
import { box, compound, contacts, sphere, triangleMesh } from '../../src/index.ts';
import { turn } from '../support/contacts.js';
import {
  addFloor,
  expectNear,
  G,
  simulation as newSimulation,
  speedOf,
  totalsOf,
} from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, multiply, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { distance, dot, pointsOf, toArray } from '../support/vectors.js';

const poseOf = ({ position, rotation }) => ({ position, rotation });

/** Returns the most that the energy ever rose from its lowest, as a height for all the bodies. */
function run(simulation, bodies, seconds, rate, afterStep = () => {}) {
  const weight = bodies.reduce((sum, { mass }) => sum + mass * G, 0);
  let [lowest, gain] = [Infinity, 0];
  for (let step = 0; step < seconds * rate && !bodies.every(({ sleeping }) => sleeping); step++) {
    const energy = totalsOf(bodies, G).energy / weight;
    lowest = Math.min(lowest, energy);
    gain = Math.max(gain, energy - lowest);
    simulation.step(1 / rate);
    afterStep();
  }
  return gain;
}

function depthBetween(a, b) {
  const [first] = contacts(a.collider.shape, poseOf(a), b.collider.shape, poseOf(b)).contacts;
  return first?.depth ?? 0;
}

describe('a chain of five mesh rings', () => {
  /** A little less than the distance at which rings of radius 1 pull. */
  const pitchOf = (tube) => 1.97 - 2 * tube;

  /** The first ring is fixed, and the others lie along a line at an angle from straight down. */
  function chain({ segments, sides, tube, load }, angle) {
    const simulation = newSimulation();
    const shape = triangleMesh(meshes.torus({ tube, segments, sides }));
    const rings = [0, 1, 2, 3, 4].map((i) => {
      const along = compose({
        position: [0, -pitchOf(tube) * i, 0],
        rotation: turn([0, 1, 0], (i * Math.PI) / 2),
      });
      const pose = multiply(compose({ rotation: turn([0, 0, 1], angle) }), along);
      return simulation.addBody({
        shape,
        pose,
        mass: i === 4 ? load : 1,
        type: i === 0 ? 'fixed' : 'dynamic',
      });
    });
    return { simulation, rings };
  }

  /** Whether one ring's centre line passes through the other's disc exactly once. */
  function areLinked(a, b) {
    const matrixOf = ({ position, rotation: { x, y, z, w } }) =>
      compose({ position: toArray(position), rotation: [x, y, z, w] });
    const axis = matrixOf(a).slice(8, 11);
    const centre = toArray(a.position);
    const line = Array.from({ length: 33 }, (_, i) =>
      transformPoint(matrixOf(b), [
        Math.cos(((i % 32) * Math.PI) / 16),
        Math.sin(((i % 32) * Math.PI) / 16),
        0,
      ]),
    );
    const isAbove = (point) => dot(point, axis) > dot(centre, axis);
    const through = line
      .slice(1)
      .filter((point, i) => isAbove(point) !== isAbove(line[i]) && distance(point, centre) < 1);
    return through.length === 1;
  }

  function expectHeld(rings, tube) {
    for (let i = 1; i < rings.length; i++) {
      expect(areLinked(rings[i - 1], rings[i])).toBe(true);
      expect(depthBetween(rings[i - 1], rings[i])).toBeLessThan(tube / 5);
    }
  }

  const CASES = [
    { segments: 10, sides: 5, tube: 0.2, load: 1, rate: 30 },
    { segments: 12, sides: 4, tube: 0.08, load: 1, rate: 60 },
    { segments: 16, sides: 8, tube: 0.2, load: 10, rate: 60 },
    { segments: 32, sides: 12, tube: 0.25, load: 1, rate: 60 },
  ];

  it.each(CASES)('hangs still with %j', (options) => {
    const { simulation, rings } = chain(options, 0);
    const gain = run(simulation, rings.slice(1), 2, options.rate);
    expectHeld(rings, options.tube);
    expect(gain).toBeLessThan(0.005);
    expect(rings[4].position.y).toBeLessThan(-4 * pitchOf(options.tube) + 0.2);
    expect(speedOf(rings[4])).toBeLessThan(0.3);
  });

  it.each(CASES)('swings from level with %j', (options) => {
    const { simulation, rings } = chain(options, Math.PI / 2);
    let leftmost = Infinity;
    const gain = run(simulation, rings.slice(1), 2.5, options.rate, () => {
      expectHeld(rings, options.tube);
      leftmost = Math.min(leftmost, rings[4].position.x);
    });
    expect(gain).toBeLessThan(0.02);
    expect(leftmost).toBeLessThan(-3);
  });
});

describe('a ball in a bowl', () => {
  /** Of a sphere about the origin, from its bottom up to its equator. */
  const dome = (radius, rows) =>
    meshes.patch(2 * rows, rows, (column, row) => {
      const [around, up] = [(Math.PI * (column % (2 * rows))) / rows, (Math.PI / 2) * (row / rows)];
      const across = radius * Math.sin(up);
      return [across * Math.cos(around), -radius * Math.cos(up), across * Math.sin(around)];
    });
  const BOWLS = {
    open: (rows) => dome(1, rows),
    solid: (rows) => {
      const lip = meshes.patch(2 * rows, 1, (column, row) => {
        const around = (Math.PI * (column % (2 * rows))) / rows;
        return [(1 + 0.1 * row) * Math.cos(around), 0, (1 + 0.1 * row) * Math.sin(around)];
      });
      return meshes.merge(dome(1, rows), lip, meshes.flip(dome(1.1, rows)));
    },
  };

  it.each([
    ['open', 6],
    ['open', 24],
    ['solid', 6],
    ['solid', 24],
  ])('that is %s, with %i rows, comes to rest at the bottom', (kind, rows) => {
    const simulation = newSimulation();
    const shape = triangleMesh(BOWLS[kind](rows));
    expect(shape.solid).toBe(kind === 'solid');
    simulation.addBody({ shape, type: 'fixed' });
    const ball = simulation.addBody({
      shape: sphere({ radius: 0.2 }),
      pose: { position: [0.6, -0.1, 0.1] },
      velocity: [0, 0, 0.5],
    });
    const gain = run(simulation, [ball], 20, 60, () => {
      expect(distance(toArray(ball.position), [0, 0, 0])).toBeLessThan(0.805);
    });
    expect(gain).toBeLessThan(0.005);
    expect(ball.sleeping).toBe(true);
    expect(distance(toArray(ball.position), [0, -0.8, 0])).toBeLessThan(0.05);
  });

  it("comes to rest too as a compound's child", () => {
    const simulation = newSimulation();
    simulation.addBody({ shape: triangleMesh(dome(1, 24)), type: 'fixed' });
    const ball = simulation.addBody({
      shape: compound({ children: [{ shape: sphere({ radius: 0.2 }) }] }),
      pose: { position: [0.6, -0.1, 0.1] },
      velocity: [0, 0, 0.5],
    });
    expect(run(simulation, [ball], 20, 60)).toBeLessThan(0.005);
    expect(ball.sleeping).toBe(true);
  });

  it('that is itself a thin shell rocks on the floor and keeps the ball', () => {
    const simulation = withFloor();
    const shape = triangleMesh(dome(1, 6));
    const bowl = simulation.addBody({ shape, mass: 1, pose: { position: [0, 1.05, 0] } });
    const ball = simulation.addBody({
      shape: sphere({ radius: 0.2 }),
      mass: 0.5,
      pose: { position: [0.4, 0.8, 0] },
    });
    for (let step = 0; step < 900; step++) simulation.step(1 / 60);
    expect(distance(toArray(ball.position), toArray(bowl.position))).toBeLessThan(0.805);
    expect(ball.position.y).toBeCloseTo(0.2, 1);
    expect(speedOf(bowl)).toBeLessThan(0.05);
  });
});

function withFloor(shape = box({ halfExtents: [20, 1, 20] }), height = -1) {
  const simulation = newSimulation();
  simulation.addBody({ shape, pose: { position: [0, height, 0] }, type: 'fixed' });
  return simulation;
}

describe('concave meshes', () => {
  const lying = (mesh) => bake(mesh, compose({ rotation: turn([1, 0, 0], Math.PI / 2) }));

  it.each([
    [12, 6],
    [24, 12],
  ])('rings of %i by %i facets stack and sleep', (segments, sides) => {
    const simulation = withFloor();
    const shape = triangleMesh(lying(meshes.torus({ tube: 0.25, segments, sides })));
    const rings = [0, 1, 2, 3].map((i) =>
      simulation.addBody({
        shape,
        pose: { position: [0.02 * (i % 2), 0.3 + 0.55 * i, 0], rotation: turn([0, 1, 0], i) },
      }),
    );
    expect(run(simulation, rings, 10, 60)).toBeLessThan(0.005);
    const height = 0.5 * Math.sin((2 * Math.PI * Math.floor(sides / 4)) / sides);
    rings.forEach((ring, i) => {
      expect(ring.sleeping).toBe(true);
      expect(ring.position.y).toBeCloseTo((i + 0.5) * height, 1);
    });
  });

  function rock(seed) {
    const { positions, indices } = meshes.sphere({ radius: 0.5, segments: 5 });
    const dented = pointsOf(positions).flatMap(([x, y, z]) => {
      const swell =
        1 + 0.3 * Math.sin(7 * x + seed) * Math.cos(8 * y - seed) + 0.2 * Math.sin(9 * z);
      return [x * swell, y * swell, z * swell];
    });
    return triangleMesh({ positions: dented, indices });
  }

  it('rocks tumble into a valley and come to rest', () => {
    const valley = meshes.patch(24, 24, (column, row) => {
      const [x, z] = [row / 2 - 6, column / 2 - 6];
      return [x, 0.15 * (x * x + z * z) + 0.1 * Math.sin(3 * x) * Math.cos(2 * z), z];
    });
    const simulation = withFloor(triangleMesh(valley), 0);
    const random = seeded(1);
    const rocks = [0, 1, 2, 3, 4, 5].map((i) => {
      const [x, , z] = random.point(1);
      return simulation.addBody({
        shape: rock(i),
        pose: { position: [x, 1.5 + 1.5 * i, z] },
        angularVelocity: random.point(5),
        restitution: 0.3,
      });
    });
    expect(run(simulation, rocks, 20, 60)).toBeLessThan(0.01);
    rocks.forEach((one, i) => {
      expect(one.sleeping).toBe(true);
      expect(one.position.y).toBeGreaterThan(0.1);
      for (const other of rocks.slice(0, i)) expect(depthBetween(one, other)).toBeLessThan(0.01);
    });
  });
});

it.each([
  [0.02, 8, 60],
  [0.07, 8, 30],
  [0.07, 16, 60],
  [0.2, 16, 60],
])('a dropped ring of radius %f with %i sides lies on its tube at %i Hz', (radius, sides, rate) => {
  const simulation = newSimulation();
  addFloor(simulation);
  const tube = radius / 3;
  const shape = triangleMesh(meshes.torus({ radius, tube, sides }));
  const ring = simulation.addBody({
    shape,
    pose: { position: [0, 0.6, 0], rotation: [0.5, 0.2, 0.1, 1] },
  });
  run(simulation, [ring], 6, rate);
  expect(ring.sleeping).toBe(true);
  expectNear(ring.position.y, tube, 0.01);
});

describe('a ball buried in a solid mesh', () => {
  it('comes out by the nearest face, also after the mesh has grown', () => {
    const simulation = newSimulation({ gravity: [0, 0, 0] });
    const { positions, indices } = meshes.box({ size: 2 });
    const shape = triangleMesh({ positions, indices });
    simulation.addBody({ shape, type: 'fixed' });
    for (const scale of [1, 3]) {
      shape.setPositions(positions.map((value) => scale * value));
      const [radius, top] = [0.1, scale];
      const pose = { position: [0, 0.7 * top, 0] };
      const ball = simulation.addBody({ shape: sphere({ radius }), pose });
      for (let step = 0; step < 240; step++) simulation.step(1 / 60);
      expect(distance(toArray(ball.position), [0, top + radius, 0])).toBeLessThan(0.1 * radius);
      simulation.remove(ball);
    }
  });
});

import { describe, expect, it } from 'vitest';
import {
  box,
  capsule,
  classify,
  compound,
  cone,
  cylinder,
  halfSpace,
  sphere,
  triangleMesh,
} from '../../src/index.js';
import { expectError, surface } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { SQUARE_SHAPES } from '../support/shapes.js';
import { pointsOf } from '../support/vectors.js';

const SWAPPED = { 'a-inside-b': 'b-inside-a', 'b-inside-a': 'a-inside-b' };

const at = (x, y = 0, z = 0) => ({ position: [x, y, z] });
const block = (size, centre, segments = 1) => meshes.box({ size, centre, segments });
const solid = (mesh) => triangleMesh({ ...mesh, solid: true });

/** The same relation as given, swapped, and after moving and scaling both. Returns the first result. */
function expectRelation(relation, a, partsA, b, partsB, tolerance) {
  const random = seeded(6);
  const [poseA, poseB] = [compose(partsA), compose(partsB)];
  const result = classify(a, poseA, b, poseB, { tolerance });
  expect(result.relation).toBe(relation);
  expect(classify(b, poseB, a, poseA, { tolerance }).relation).toBe(SWAPPED[relation] ?? relation);
  for (const scale of [1, 1e-3, 250]) {
    const both = compose({
      position: random.point(5 * scale),
      rotation: random.quaternion(),
      scale,
    });
    const options = { tolerance: tolerance && tolerance * scale };
    const moved = classify(a, multiply(both, poseA), b, multiply(both, poseB), options);
    expect(moved.relation).toBe(relation);
  }
  return result;
}

/** A depth is a lower bound, and a useful one. */
function expectDepth({ depth }, truth, share = 0.9) {
  expect(depth).toBeLessThanOrEqual(truth * (1 + 1e-9));
  expect(depth).toBeGreaterThan(truth * share);
}

/** A prism about y with a hole through it. Both outlines have `sides` corners. */
function ring(inner, outer, half, sides, turn = 0) {
  const outline = [
    [inner, -half],
    [outer, -half],
    [outer, half],
    [inner, half],
  ];
  return meshes.patch(sides, 4, (column, row) => {
    const angle = turn + (2 * Math.PI * (column % sides)) / sides;
    const [radius, y] = outline[row % 4];
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
}

const sheet = (cells, pointAt) =>
  meshes.patch(cells, cells, (i, j) => pointAt((2 * i) / cells - 1, (2 * j) / cells - 1));

describe('shapes stacked on their axis', () => {
  const pairs = SQUARE_SHAPES.flatMap((a) => SQUARE_SHAPES.map((b) => [a.name, b.name, a, b]));
  it.each(pairs)('%s under %s', (_, __, a, b) => {
    const stacked = (relation, gap) =>
      expectRelation(relation, a.shape, {}, b.shape, at(0, 1 + gap), 1e-3);
    expect(stacked('apart', 1.1e-3).distance).toBeCloseTo(1.1e-3, 9);
    expect(stacked('touching', 0.9e-3).distance).toBeCloseTo(0.9e-3, 9);
    stacked('touching', 0);
    stacked('touching', -0.9e-3);
    // Equal open boxes nest like sleeves, and neither crosses the other.
    const areSleeves = a.name === 'surface mesh' && b === a;
    if (!areSleeves) expect(stacked('overlapping', -4e-3).depth).toBeLessThan(4.0001e-3);
  });
});

describe('solids', () => {
  it.each([1, 2, 7])('walls of equal section overlap, in %i segments', (segments) => {
    const a = triangleMesh(block([4, 2.5, 0.2], undefined, segments));
    const b = triangleMesh(block([3, 2.5, 0.2], undefined, 3));
    const result = expectRelation('overlapping', a, {}, b, at(3.45));
    expectDepth(result, 0.05);
    expect(result.distance).toBe(0);
    expect(Math.abs(result.point.x - 1.975)).toBeLessThan(0.02501);
    expectRelation('touching', a, {}, b, at(3.5));
  });

  it('keeps flush faces touching under any rotation, at any tolerance', () => {
    const random = seeded(1);
    const step = triangleMesh(meshes.merge(block([2, 1, 2], [0, 0, 0], 3), block(1, [0, 3, 0])));
    const lid = triangleMesh(block([1.3, 0.5, 2.7], [0.2, 0.75, 0.1], 4));
    for (let i = 0; i < 60; i++) {
      const { pose } = randomPose(random, { reach: i % 2 ? 10 : 5e6 });
      const tolerance = [undefined, 1e-9, 0][i % 3];
      expect(classify(step, pose, lid, pose, { tolerance }).relation).toBe('touching');
    }
  });

  it('tells a snug fit from a tight one, whatever the tessellation', () => {
    const bush = solid(ring(1, 2, 1, 24));
    for (const refine of [(mesh) => mesh, meshes.subdivide]) {
      expectRelation('touching', bush, {}, solid(refine(ring(0.5, 1, 3, 24))), at(0, 0.3), 1e-9);
      // Turned by half a side, its corners dig into the flats.
      const turned = solid(refine(ring(0.5, 1, 3, 24, Math.PI / 24)));
      const bite = 1 - Math.cos(Math.PI / 24);
      expectRelation('touching', bush, {}, turned, {}, 1.02 * bite);
      expectDepth(expectRelation('overlapping', bush, {}, turned, {}, 0.98 * bite), bite);
    }
  });

  it('measures a true cylinder in a faceted hole', () => {
    const bite = 1 - Math.cos(Math.PI / 24);
    const [bush, pin] = [solid(ring(1, 2, 1, 24)), cylinder({ radius: 1, halfHeight: 3 })];
    expectRelation('touching', bush, {}, pin, {}, 1.02 * bite);
    expectDepth(expectRelation('overlapping', bush, {}, pin, {}, 0.98 * bite), bite);
  });

  it('finds a sheet thinner than the tolerance that passes through a solid', () => {
    const foil = triangleMesh(block([4, 1e-6, 4]));
    expectDepth(expectRelation('overlapping', foil, {}, triangleMesh(block(1)), {}), 0.5);
  });

  it('sees a shared body, although no surface is deep in the other', () => {
    const shared = block(1, [0, 0, 0], 2);
    const a = triangleMesh(meshes.merge(block(1, [3, 0, 0], 9), shared));
    const b = triangleMesh(meshes.merge(block(1, [-3, 0, 0], 9), block(1)));
    expectDepth(expectRelation('overlapping', a, {}, b, {}), 0.5, 0.3);
  });
});

describe('inclusion', () => {
  const cube = triangleMesh(block(2, undefined, 3));

  it('holds within the tolerance', () => {
    const small = triangleMesh(block(1));
    expectDepth(expectRelation('a-inside-b', small, {}, cube, {}), 1);
    expectRelation('a-inside-b', small, at(0.5, 0.5, 0.5), cube, {});
    expectRelation('a-inside-b', small, at(0.5009), cube, {}, 1e-3);
    expectRelation('overlapping', small, at(0.5011), cube, {}, 1e-3);
    expectRelation('a-inside-b', sphere({ radius: 1.0009 }), {}, cube, {}, 1e-3);
    expectRelation('overlapping', sphere({ radius: 1.0011 }), {}, cube, {}, 1e-3);
    expectRelation('b-inside-a', sphere({ radius: Math.sqrt(3) }), {}, cube, {});
    expectRelation('a-inside-b', surface(block(1)), {}, cube, {});
  });

  it('holds for a rafter flush in a sloping roof, at the finest tolerances', () => {
    const sloping = (from, to, thickness) => {
      const { positions, indices } = block(1, [0.5, 0.5, 0.5]);
      const place = ([x, y, z]) => [
        from + x * (to - from),
        5.5 * y - 0.5,
        2.9 + 3.2 * y + thickness * z,
      ];
      return triangleMesh(
        meshes.toFloat32(meshes.mesh(pointsOf(positions).flatMap(place), indices)),
      );
    };
    const roof = sloping(-0.5, 12.5, 0.23);
    for (let i = 0; i < 200; i++) {
      const rafter = sloping(0.06 * i, 0.06 * i + 0.08, 0.18);
      const tolerance = 1e-11 * 1.02 ** i;
      expect(classify(rafter, null, roof, null, { tolerance }).relation).toBe('a-inside-b');
    }
  });

  it('knows duplicates however they are made', () => {
    const half = box({ halfExtents: [0.5, 1, 1] });
    const halves = compound({ children: [0.5, -0.5].map((x) => ({ shape: half, pose: at(x) })) });
    const twins = [triangleMesh(block(2)), box({ halfExtents: [1, 1, 1] }), halves, cube];
    for (const twin of twins) {
      expect(expectRelation('duplicate', cube, {}, twin, {}).depth).toBeGreaterThan(0.3);
      expectRelation('duplicate', cube, {}, twin, at(0.0009), 1e-3);
      expectRelation('overlapping', cube, {}, twin, at(0.0011), 1e-3);
    }
  });

  it.each([sphere, capsule, cylinder, cone])('knows a curved duplicate: %o', (create) => {
    const size = create === sphere ? { radius: 0.5 } : { radius: 0.5, halfHeight: 0.7 };
    const [a, b] = [create(size), create(size)];
    expectRelation('duplicate', a, {}, b, {}, 0);
    expectRelation('duplicate', a, {}, b, { rotation: [0, 1, 0, 2] }, 1e-3);
    expectRelation('b-inside-a', a, {}, b, { scale: 0.9 });
  });

  it('does not take a cavity for solid', () => {
    const hollow = triangleMesh(meshes.merge(block(2), meshes.flip(block(1))));
    expectRelation('a-inside-b', hollow, {}, cube, {});
    expectRelation('touching', hollow, {}, triangleMesh(block(1, undefined, 2)), {});
    expectRelation('apart', hollow, {}, sphere({ radius: 0.4 }), {});
    expectRelation('overlapping', hollow, {}, triangleMesh(block(1.5)), {});
  });

  it('does not take a hole for solid', () => {
    const plate = solid(ring(0.2, 2, 1, 8));
    expectRelation('overlapping', plate, {}, triangleMesh(block([2, 1, 2])), {});
  });
});

describe('surfaces', () => {
  it.each([1, 2, 40])('cross by as much as one pokes through, in %i cells', (cells) => {
    const floor = surface(sheet(cells, (u, v) => [2 * u, 0, 2 * v]));
    const wall = surface(sheet(cells, (u, v) => [0, 1 + u, v]));
    expectRelation('touching', floor, {}, wall, {}, 1e-3);
    expectRelation('touching', floor, {}, wall, at(0, -0.0009), 1e-3);
    expectRelation('overlapping', floor, {}, wall, at(0, -0.0011), 1e-3);
    expectDepth(expectRelation('overlapping', floor, {}, wall, at(0, -0.25)), 0.25, 0.7);
    expectDepth(expectRelation('overlapping', floor, {}, wall, at(0, -1)), 1, 0.7);
    expectRelation('touching', floor, {}, wall, at(0, -1, 2.9995), 1e-3);
  });

  it('cross at a shallow angle, however finely cut', () => {
    const flat = surface(sheet(50, (u, v) => [u, 0, v]));
    const tilted = (slope) => surface(sheet(47, (u, v) => [u, slope * u, 0.9 * v]));
    expectRelation('overlapping', flat, {}, tilted(0.002), {}, 1e-3);
    expectRelation('touching', flat, {}, tilted(0.0005), {}, 1e-3);
  });

  it('only touch where faces are flush or edges meet', () => {
    const [a, b] = [1, 3].map((segments) => surface(block(1, undefined, segments)));
    expectRelation('touching', a, {}, b, { ...at(0.3, 1, 0.4), rotation: [0, 1, 0, 3] });
    expectRelation('touching', a, {}, b, at(1, 1, 0.3));
    expectRelation('overlapping', a, {}, b, at(0.3, 0.9, 0.4));
    expectRelation('duplicate', a, {}, b, {});
    expectRelation('apart', a, {}, b, { scale: 0.5 });
  });

  it('let a solid rest in a room, but not sink into its floor', () => {
    const room = triangleMesh(meshes.flip(block(10)));
    const crate = triangleMesh(block(1));
    expectRelation('touching', room, {}, crate, at(4.5, -4.5, 0));
    expectDepth(expectRelation('overlapping', room, {}, crate, at(0, -4.6)), 0.1);
  });
});

describe('half-spaces', () => {
  const ground = halfSpace();
  const upsideDown = (y) => ({ ...at(0, y), rotation: [1, 0, 0, 0] });

  it('relate to bounded shapes', () => {
    const ball = sphere({ radius: 1 });
    expectRelation('touching', ground, {}, ball, at(9, 1));
    expectDepth(expectRelation('overlapping', ground, {}, ball, at(9, 0.75)), 0.25);
    expectDepth(expectRelation('b-inside-a', ground, {}, ball, at(9, -5)), 6);
  });

  it('relate to each other', () => {
    expectRelation('apart', ground, {}, ground, upsideDown(1));
    expectRelation('touching', ground, {}, ground, upsideDown(0));
    expectDepth(expectRelation('overlapping', ground, {}, ground, upsideDown(-2)), 2);
    expectRelation('duplicate', ground, {}, ground, at(3));
    expectRelation('a-inside-b', ground, {}, ground, at(0, 1));
    expectRelation('overlapping', ground, {}, ground, { rotation: [1, 0, 0, 5] });
  });
});

describe('arguments', () => {
  const crate = box({ halfExtents: [1, 2, 2] });
  const slab = box({ halfExtents: [1, 100, 100] });

  it('default to 1e-4 of the smaller diagonal', () => {
    expectRelation('touching', slab, {}, crate, at(2.00059));
    expectRelation('apart', slab, {}, crate, at(2.00061));
  });

  it('take an empty shape as apart', () => {
    const result = classify(crate, null, compound({ children: [] }), null);
    expect(result).toMatchObject({ relation: 'apart', depth: 0, distance: Infinity });
  });

  it.each([-1, NaN, Infinity, '1'])('refuse a tolerance of %s', (tolerance) => {
    expectError(() => classify(crate, null, crate, null, { tolerance }), 'INVALID_OPTION');
  });
});

describe('a floor with an opening for a pillar', () => {
  const CORNERS = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const floor = (opening) =>
    triangleMesh({
      ...meshes.patch(4, 1, (i, row) => [...CORNERS[i % 4].map((x) => x * (row ? 2 : opening)), 0]),
      solid: false,
    });
  const pillar = solid(block([1, 1, 3], [0, 0, 0]));

  it.each([0, 1e-4, 5e-4])('touches it when the opening is %f too small', (shortfall) => {
    expectRelation('touching', floor(0.5 - shortfall), {}, pillar, {}, 1e-3);
  });

  it('overlaps it by the shortfall, past the tolerance', () => {
    expectDepth(expectRelation('overlapping', floor(0.49), {}, pillar, {}, 1e-3), 0.01);
  });
});

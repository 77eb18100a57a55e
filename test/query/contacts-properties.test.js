import { describe, expect, it } from 'vitest';
import * as solidhit from '../../src/index.ts';
import {
  at,
  ball,
  bothOrders,
  cube,
  cubeMesh,
  FLOORS,
  grid,
  turn,
  UP,
} from '../support/contacts.js';
import * as meshes from '../support/meshes.js';
import { compose, multiply, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { place, SHAPE_PAIRS } from '../support/shapes.js';
import { add, distance, dot, times, toArray } from '../support/vectors.js';

const { compound, contacts, convexHull, penetration, sphere, triangleMesh } = solidhit;
const POINT = sphere({ radius: 0 });
const MARGIN = 0.02;

const ask = (query, a, b, options) => query(a.shape, a.pose, b.shape, b.pose, options);
const gapTo = ({ shape, pose }, position) =>
  solidhit.distance(shape, pose, POINT, { position }).distance;

/** Moves B along the shortest way in or out, until it is this deep. */
function pressed(a, b, depth) {
  const overlap = ask(penetration, a, b);
  const apart = overlap ?? ask(solidhit.distance, a, b);
  const position = times(toArray(apart.normal), (overlap?.depth ?? -apart.distance) - depth);
  return place(b.sample, { matrix: multiply(compose({ position }), b.matrix) });
}

describe.each(SHAPE_PAIRS.filter(([, a, b]) => a.isBounded || b.isBounded))(
  'contacts of %s',
  (name, sampleA, sampleB) => {
    function* placements(depths) {
      const random = seeded(7 * name.length);
      const pose = () => randomPose(random, { kind: 'rigid', reach: 0.8 });
      for (let round = 0; round < 12; round++) {
        const a = place(sampleA, pose());
        yield [a, pressed(a, place(sampleB, pose()), depths[round % depths.length])];
      }
    }

    it('lie on both shapes, however deep', () => {
      for (const [a, b] of placements([-0.01, 0.001, 0.02, 0.3])) {
        for (const { point, normal, depth } of bothOrders(a.shape, a.pose, b.shape, b.pose, {
          margin: MARGIN,
        }).flat()) {
          // Midway between the surfaces, along a normal that may be its region's: 10° off at most.
          for (const one of [a, b])
            expect(gapTo(one, point)).toBeLessThan(
              Math.abs(depth) / 2 / Math.cos(Math.PI / 18) + 0.002,
            );
          if (depth > 0.03) continue;
          const slack = (Math.abs(depth) / 2) * Math.sin(Math.PI / 18) + 0.002;
          expect(gapTo(a, add(point, times(normal, depth / 2)))).toBeLessThan(slack);
          expect(gapTo(b, add(point, times(normal, -depth / 2)))).toBeLessThan(slack);
        }
      }
    });

    it('survive swapping the shapes', () => {
      for (const [a, b] of placements([-0.01, 0.001, 0.01])) {
        const [forth, back] = bothOrders(a.shape, a.pose, b.shape, b.pose, { margin: MARGIN });
        expect(back[0]?.depth ?? -MARGIN).toBeCloseTo(forth[0]?.depth ?? -MARGIN, 5);
        // Either may keep other points of a region, but each region must be in both.
        for (const [list, other] of [
          [forth, back],
          [back, forth],
        ]) {
          for (const { normal, depth } of list) {
            const alike = other.filter((one) => dot(one.normal, normal) > 0.98);
            expect(Math.max(...alike.map((one) => one.depth))).toBeGreaterThan(depth - 1e-5);
          }
        }
      }
    });
  },
);

describe.each(Object.entries(FLOORS))('the ids of contacts on %s', (_, floor) => {
  it.each([
    ['a box', cube, 4],
    ['a hull', convexHull({ points: meshes.box().positions }), 4],
    ['a box mesh', cubeMesh(3), 4],
    [
      'a compound',
      compound({ children: [-0.6, 0.6].map((z) => ({ shape: ball, pose: at([0, 0, z]) })) }),
      2,
    ],
  ])('stay with the feet of %s as it slides, turns and rocks', (_, shape, feet) => {
    const random = seeded(8);
    const footOfId = new Map();
    for (let frame = 0; frame < 30; frame++) {
      const [x, angle] = [0.031 * frame - 0.45, 0.1 * frame + 0.05];
      const rocked = at(undefined, turn(random.direction(), frame % 2 ? 0.003 : 0));
      const pose = multiply(at([x, 0.495, 0.13], turn(UP, angle)), rocked);
      const found = contacts(floor, null, shape, pose, { margin: MARGIN }).contacts;
      expect(found).toHaveLength(feet);
      for (const { id, point } of found) {
        const [dx, dz] = [point.x - x, point.z - 0.13];
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const foot = [dx * cos - dz * sin, 0, dx * sin + dz * cos];
        if (!footOfId.has(id)) footOfId.set(id, foot);
        expect(distance(foot, footOfId.get(id))).toBeLessThan(0.01);
      }
    }
    expect(footOfId.size).toBe(feet);
  });
});

describe('active edges', () => {
  const roof = grid(4, (x) => -0.5 * Math.abs(x));
  const normalOn = (mesh) => contacts(mesh, null, ball, at([0.1, 0.48, 0.3])).contacts[0].normal;

  it('follow `setPositions`', () => {
    const mesh = triangleMesh(grid(4));
    expect(normalOn(mesh).x).toBeCloseTo(0, 12);
    mesh.setPositions(roof.positions);
    expect(normalOn(mesh).x).toBeCloseTo(0.1 / Math.hypot(0.1, 0.48), 12);
    mesh.setPositions(grid(4).positions);
    expect(normalOn(mesh).x).toBeCloseTo(0, 12);
  });

  it('are not those of a mesh that was disposed of, and are found in a saved one', () => {
    const source = triangleMesh(roof);
    const bytes = solidhit.serialize(source);
    source.dispose();
    const flat = triangleMesh(grid(4));
    expect(normalOn(flat).x).toBeCloseTo(0, 12);
    flat.dispose();
    expect(normalOn(solidhit.deserialize(bytes)).x).toBeCloseTo(0.1 / Math.hypot(0.1, 0.48), 12);
  });
});

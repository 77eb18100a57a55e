import { describe, expect, it } from 'vitest';
import {
  castRay,
  containsPoint,
  deserialize,
  intersects,
  moveVertices,
  penetration,
  serialize,
  sphere as ball,
  triangleMesh,
  World,
} from '../../src/index.ts';
import { meshBody } from '../../src/shapes/triangle-mesh.ts';
import { bruteForcePairs, isInSolid } from '../support/brute-force.js';
import { expectError, expectPairs, HIERARCHIES, surface } from '../support/checks.js';
import {
  box,
  flip,
  keepTriangles,
  merge,
  mesh,
  sphere,
  toFloat32,
  trianglesOf,
  unindex,
} from '../support/meshes.js';
import { seeded } from '../support/random.js';
import { add, pointsOf, times } from '../support/vectors.js';

/** A shape, and a plain copy of its geometry that follows it. */
function clay(source, options) {
  const copy = mesh(Array.from(source.positions), source.indices);
  const shape = triangleMesh({ ...source, ...options });
  const move = (isChosen, to) => {
    const points = pointsOf(copy.positions);
    const vertices = [...points.keys()].filter((v) => isChosen(points[v], v));
    for (const vertex of vertices) copy.positions.set(to(points[vertex]), 3 * vertex);
    moveVertices(
      shape,
      vertices,
      vertices.flatMap((vertex) => to(points[vertex])),
    );
  };
  return { shape, copy, move };
}

const near = (centre, reach) => (p) => Math.hypot(...add(p, times(centre, -1))) < reach;
const round = sphere({ segments: 10 });

describe.each([
  ['an indexed mesh', round],
  ['a float32 mesh', toFloat32(round)],
  ['a soup', unindex(round)],
  ['an inverted soup', flip(unindex(round))],
  ['a solid with a hole', keepTriangles(round, (i) => i >= 150)],
])('sculpting %s', (_, source) => {
  it('leaves every hierarchy, the box and the inside equal to brute force', () => {
    const random = seeded(3);
    const { shape, copy, move } = clay(source, { solid: true });
    const body = meshBody(shape, 'shape');
    let refits = 0;
    for (let stroke = 0; stroke < 8; stroke++) {
      for (const hierarchy of HIERARCHIES) shape.prepare(hierarchy);
      const used = () => trianglesOf(copy).flat();
      const highest = used().reduce((p, q) => (q[stroke % 3] > p[stroke % 3] ? q : p));
      const centre = stroke % 2 ? highest : random.pick(used());
      const shift = times(centre, [0.3, -0.2, 0.6, -0.4][stroke % 4]);
      move(near(centre, 0.35), (p) => add(p, shift));
      refits += Number(!body.isFitted(0));

      const tip = add(centre, shift);
      const probe = box({ size: 0.4, centre: add(tip, random.point(0.1)) });
      const expected = bruteForcePairs(copy, probe);
      expect(expected.length).toBeGreaterThan(0);
      expectPairs(expected, shape, null, surface(probe), null);
      const ends = (pick) => [0, 1, 2].map((axis) => pick(...used().map((p) => p[axis])));
      const corners = Array.from(body.outline());
      expect([corners.slice(0, 3), corners.slice(-3)]).toEqual([ends(Math.min), ends(Math.max)]);
      const triangles = trianglesOf(copy);
      for (let i = 0; i < 10; i++) {
        const point = add(tip, random.point(0.4));
        expect(containsPoint(shape, null, point)).toBe(isInSolid(triangles, point));
      }
    }
    expect(refits).toBeLessThanOrEqual(3);
  });
});

it('follows a vertex far away and back', () => {
  const { shape, move } = clay(round);
  const home = pointsOf(round.positions)[0];
  for (const scale of [1, 1.5, 1e6, 1e6 + 1, 1, 0.9]) {
    shape.prepare();
    move(
      (_, vertex) => vertex === 0,
      () => times(home, scale),
    );
    for (const each of [shape, deserialize(serialize(shape))]) {
      const inside = [0.99, 1.01].map((share) =>
        containsPoint(each, null, times(home, share * scale)),
      );
      expect(inside).toEqual([true, false]);
    }
  }
});

it('tears a soup when one copy of a vertex moves', () => {
  const { shape, copy, move } = clay(unindex(box({ segments: 2 })));
  const tank = triangleMesh(box({ size: 0.2, centre: [0.8, 0, 0] }));
  move(
    (_, vertex) => vertex === 0,
    (p) => p,
  );
  move(
    (_, vertex) => vertex < 3,
    (p) => add(times(p, 0.01), [0.8, 0, 0]),
  );
  expect(bruteForcePairs(copy, box({ size: 0.2, centre: [0.8, 0, 0] }))).toEqual([]);
  expect(intersects(shape, null, tank, null)).toBe(true);
});

it('fills a body that is moved off another', () => {
  const twins = merge(box(), flip(box({ segments: 2, centre: [1e-9, 0, 0] })));
  const { shape, move } = clay(merge(twins, sphere({ segments: 8, centre: [9, 0, 0] })), {
    solid: true,
  });
  move(
    (_, vertex) => vertex === 0,
    (p) => p,
  );
  move(
    (p, vertex) => vertex >= 8 && p[0] < 1,
    (p) => add(p, [3, 0, 0]),
  );
  expect([0, 1.5, 3].map((x) => containsPoint(shape, null, [x, 0.1, 0.2]))).toEqual([
    true,
    false,
    true,
  ]);
});

it('is seen by worlds, rays and penetration', () => {
  const { shape, move } = clay(round);
  const [probe, above] = [ball({ radius: 0.1 }), { position: [0, 1.3, 0] }];
  const world = new World();
  world.add({ shape });
  world.add({ shape: probe, pose: above });
  for (const height of [1, 1.1, 1.35, 1]) {
    move(
      (p) => p[1] > 0 && p[0] === 0 && p[2] === 0,
      () => [0, height, 0],
    );
    expect(world.update().began).toHaveLength(Number(height > 1.2));
    expect(penetration(shape, null, probe, above) !== null).toBe(height > 1.2);
    const hit = castRay(shape, null, { origin: [0, 2, 0], direction: [0, -1, 0] });
    expect(hit.distance).toBeCloseTo(2 - height, 12);
  }
});

it('refuses bad arguments, and leaves the mesh as it was', () => {
  const shape = triangleMesh(box());
  const before = serialize(shape);
  const refuses = (vertices, positions, words) =>
    expectError(() => moveVertices(shape, vertices, positions), 'INVALID_GEOMETRY', words);
  refuses([0, 8], [0, 0, 0, 1, 1, 1], /vertices\[1\] is 8/);
  refuses([0.5], [0, 0, 0], /vertices\[0\] is 0.5/);
  refuses([0], box().positions, /for each listed vertex/);
  refuses([0], [0, NaN, 0], /positions\[1\]/);
  refuses(new Set([0]), [0, 0, 0], /vertices must be an array/);
  moveVertices(shape, [], []);
  expect(serialize(shape)).toEqual(before);
  expectError(() => moveVertices(ball({ radius: 1 }), [], []), 'INVALID_GEOMETRY', /triangleMesh/);
});

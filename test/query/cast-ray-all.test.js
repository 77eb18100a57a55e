import { Ray, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.js';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const { box, castRay, castRayAll, compound, containsPoint, sphere, triangleMesh } = api;

const distances = (shape, origin, direction, maxDistance) =>
  castRayAll(shape, null, { origin, direction, maxDistance }).map(
    ({ distance }) => Math.round(distance * 1e9) / 1e9,
  );
const cube = () => box({ halfExtents: [1, 1, 1] });
const row = (shape, xs) =>
  compound({ children: xs.map((x) => ({ shape, pose: { position: [x, 0, 0] } })) });
const along = ({ origin, direction }, t) => origin.map((x, i) => x + t * direction[i]);

function rayNear(random, centre) {
  const direction = random.direction();
  const target = random.point(0.7).map((x, i) => x + centre[i]);
  return { origin: along({ origin: target, direction }, -random.between(0, 4)), direction };
}

describe('castRayAll', () => {
  it.each(['obb', 'aabb', 'sphere', 'dop18', 'cd'])(
    'finds what brute force does, in %s',
    (tree) => {
      const random = seeded(1);
      const soup = meshes.soup(random, { count: 400, size: 0.5 });
      const shape = triangleMesh(soup).prepare(tree);
      const triangles = meshes.trianglesOf(soup).map((t) => t.map((p) => new Vector3(...p)));
      for (let i = 0; i < 60; i++) {
        const ray = { ...rayNear(random, [0, 0, 0]), maxDistance: i % 2 ? 3 : Infinity };
        const line = new Ray(new Vector3(...ray.origin), new Vector3(...ray.direction));
        const expected = triangles
          .map((t, part) => [part, line.intersectTriangle(...t, false, new Vector3())])
          .map(([part, point]) => [part, point?.distanceTo(line.origin)])
          .filter(([, distance]) => distance <= ray.maxDistance)
          .sort((a, b) => a[1] - b[1]);
        expect(castRayAll(shape, null, ray).map((hit) => [hit.part, hit.distance])).toEqual(
          expected.map(([part, distance]) => [part, expect.closeTo(distance, 9)]),
        );
      }
    },
  );

  const cubes = {
    box: cube,
    hull: () => api.convexHull({ points: meshes.box({ size: 2 }).positions }),
    mesh: () => triangleMesh(meshes.box({ size: 2, segments: 4 })),
    soup: () => triangleMesh({ ...meshes.unindex(meshes.box({ size: 2 })), solid: false }),
    halves: () => row(box({ halfExtents: [0.5, 1, 1] }), [-0.5, 0.5]),
    'mesh in a compound': () => row(triangleMesh(meshes.box({ size: 2, segments: 2 })), [0]),
  };

  it.each(Object.keys(cubes))('counts edges, corners and slides once, on a cube as %s', (kind) => {
    const shape = cubes[kind]();
    for (const y of [-1, -0.5, 0, 0.3, 1]) {
      for (const z of [-1, 0, 0.3, 0.5]) {
        expect(distances(shape, [-3, y, z], [1, 0, 0])).toEqual([2, 4]);
      }
    }
    expect(distances(shape, [-2, -2, -2], [1, 1, 1])).toHaveLength(2);
    expect(distances(shape, [-2, 0, 0], [1, 1, 0])).toHaveLength(1);
    expect(distances(shape, [0.25, 0, 0], [-1, 0, 0])).toEqual([1.25]);
    expect(distances(shape, [-1, 0, 0], [1, 0, 0])).toEqual([0, 2]);
    expect(distances(shape, [-0.25, 1, 0], [1, 0, 0])).toEqual([0, 1.25]);
    expect(distances(shape, [-3, 0, 0], [1, 0, 0], 2)).toEqual([2]);
    expect(distances(shape, [-3, 0, 0], [-1, 0, 0])).toEqual([]);
  });

  it('crosses a ball of triangles twice through any vertex, far from the origin too', () => {
    const ball = meshes.toFloat32(meshes.sphere({ centre: [1024, 0, 0] }));
    const shape = triangleMesh(meshes.unindex(ball));
    for (const [vertex] of meshes.trianglesOf(ball)) {
      const direction = [1024 - vertex[0], 0.125 - vertex[1], -vertex[2]];
      expect(distances(shape, along({ origin: vertex, direction }, -4), direction)).toHaveLength(2);
    }
  });

  it('counts a slide over a sheet where it starts', () => {
    const sheet = (x) => meshes.patch(5, 5, (u, v) => [x + u, 0, v]);
    const shape = triangleMesh(meshes.merge(sheet(0), sheet(20)));
    expect(distances(shape, [-1, 0, 0.37], [1, 0, 0])).toEqual([1, 21]);
  });

  it('crosses each ridge of a height field, and counts a grazed one once', () => {
    const heights = Array.from({ length: 27 }, (_, i) => 2 * ((i % 9) % 2));
    const field = api.heightField({ heights, rows: 3, columns: 9, cellSize: 1 });
    for (const z of [0.3, 0.5, 1]) {
      expect(distances(field, [0, 1, z], [1, 0, 0])).toEqual([
        0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5,
      ]);
      expect(distances(field, [0, 2, z], [1, 0, 0])).toEqual([1, 3, 5, 7]);
    }
  });

  it('keeps both faces of a thin plate, and any number of hits', () => {
    const sheets = Array.from({ length: 1000 }, (_, i) =>
      meshes.patch(1, 1, (u, v) => [1e-8 * i, u, v]),
    );
    const shape = triangleMesh(meshes.merge(...sheets));
    expect(distances(shape, [-10, 0.5, 0.5], [1, 0, 0])).toHaveLength(1000);
    const beads = row(sphere({ radius: 0.25 }), [...sheets.keys()]);
    expect(distances(beads, [-1, 0, 0], [1, 0, 0])).toHaveLength(2000);
  });

  it('skips what is buried in a compound, and names each child', () => {
    const ray = { origin: [-3, 0, 0], direction: [1, 0, 0] };
    const hits = castRayAll(row(cube(), [0, 0.5, 2.5, 9]), null, ray);
    expect(hits.map(({ distance, part, normal }) => [distance, part, normal.x])).toEqual([
      [2, 0, -1],
      [6.5, 2, 1],
      [11, 3, -1],
      [13, 3, 1],
    ]);
  });

  const solids = {
    sphere: () => sphere({ radius: 1 }),
    capsule: () => api.capsule({ radius: 0.5, halfHeight: 0.5 }),
    cylinder: () => api.cylinder({ radius: 0.7, halfHeight: 0.5 }),
    cone: () => api.cone({ radius: 1, halfHeight: 0.7 }),
    halfSpace: () => api.halfSpace(),
    torus: () => triangleMesh(meshes.torus({ radius: 0.6 })),
    pointCloud: (random) =>
      api.pointCloud({
        points: Array.from({ length: 150 }, () => random.point(1)).flat(),
        radius: 0.2,
      }),
    heightField: (random) =>
      api.heightField({
        heights: Array.from({ length: 400 }, (_, i) =>
          i % 37 === 5 ? NaN : random.between(-1, 1),
        ),
        rows: 20,
        columns: 20,
        cellSize: 0.1,
      }),
    compound: (random) =>
      compound({
        children: Object.keys(solids)
          .filter((kind) => kind !== 'compound' && kind !== 'halfSpace')
          .map((kind) => ({
            shape: solids[kind](random),
            pose: { position: random.point(1.5), rotation: random.quaternion() },
          })),
      }),
  };

  it.each(Object.keys(solids))('parts the inside of a %s from the outside', (kind) => {
    const random = seeded(2);
    const shape = solids[kind](random);
    for (let i = 0; i < 60; i++) {
      const pose = { position: random.point(5), rotation: random.quaternion() };
      const ray = rayNear(random, pose.position);
      const hits = castRayAll(shape, pose, ray);
      expect(hits[0] ?? null).toEqual(
        hits.length === 0 ? castRay(shape, pose, ray) : closeTo(castRay(shape, pose, ray)),
      );
      const startsInside = containsPoint(shape, pose, ray.origin);
      for (let t = 0.05; t < 8; t += 0.2) {
        const crossed = hits.filter(({ distance }) => distance < t).length;
        expect(containsPoint(shape, pose, along(ray, t))).toBe(
          startsInside !== (crossed % 2 === 1),
        );
      }
      hits.forEach(({ normal }, n) => {
        const leaves = new Vector3(...ray.direction).dot(normal) > 0;
        expect(leaves).toBe(startsInside === (n % 2 === 0));
      });
    }
  });

  it('refuses a bad ray or shape, and finds nothing in an empty one', () => {
    const ray = { origin: [0, 0, 0], direction: [1, 0, 0] };
    const shape = cube();
    expectError(
      () => castRayAll(shape, null, { ...ray, direction: [0, 0, 0] }),
      'INVALID_GEOMETRY',
    );
    expect(castRayAll(triangleMesh({ positions: [] }), null, ray)).toEqual([]);
    shape.dispose();
    expectError(() => castRayAll(shape, null, ray), 'DISPOSED');
  });
});

function closeTo({ distance, point, normal, part }) {
  const near = (v) => Object.fromEntries([...'xyz'].map((k) => [k, expect.closeTo(v[k], 8)]));
  return { distance: expect.closeTo(distance, 8), point: near(point), normal: near(normal), part };
}

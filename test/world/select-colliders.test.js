import { Box3, Frustum, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as api from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { randomCamera, randomPolygon, viewProjectionOf } from '../support/selection.js';
import { place, SHAPES } from '../support/shapes.js';

const { convexHull, intersects, selectColliders, World } = api;
const CONTAINED = { contained: true };
const dataIn = (...args) => selectColliders(...args).map(({ data }) => data);

function worldOf(...colliders) {
  const world = new World();
  colliders.forEach(([shape, pose], data) => world.add({ shape, pose, data }));
  return world;
}

describe('shapes of every kind, under any pose', () => {
  const random = seeded(1);
  const placed = POSE_KINDS.flatMap((kind) =>
    SHAPES.map((sample) => place(sample, randomPose(random, { kind, reach: 2.5 }))),
  );
  const world = worldOf(...placed.map(({ shape, pose }) => [shape, pose]));
  const where = (test) => placed.flatMap((each, i) => (test(each) ? [i] : []));
  const meetsAny = (hulls) => (each) =>
    hulls.some((hull) => intersects(hull, null, each.shape, each.pose));
  const isInFront = (planes) => (each) =>
    each.isBounded &&
    planes.every(
      (plane) =>
        plane.distanceToPoint(new Vector3(...each.support([...plane.normal.clone().negate()]))) >=
        0,
    );
  const prismOf = (camera, polygon) =>
    convexHull({
      points: polygon.flatMap(([x, y]) =>
        [-1, 1].flatMap((z) => [...new Vector3(x, y, z).unproject(camera)]),
      ),
    });
  const frustumOf = (camera) => new Frustum().setFromProjectionMatrix(viewProjectionOf(camera));

  it('are in a frustum as they are in its hull', () => {
    for (let i = 0; i < 6; i++) {
      const camera = randomCamera(random, { isOrthographic: i > 3 });
      const hull = prismOf(camera, [
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
      ]);
      const frustum = frustumOf(camera);
      expect(dataIn(world, frustum)).toEqual(where(meetsAny([hull])));
      expect(dataIn(world, frustum, CONTAINED)).toEqual(where(isInFront(frustum.planes)));
    }
  });

  it('are in a box as they are in that shape, however small', () => {
    for (const size of [3, 2, 1, 0.1, 0.01, 0]) {
      const [position, halfExtents] = [random.point(1), [size, size / 2, size]];
      const box = new Box3().setFromCenterAndSize(
        new Vector3(...position),
        new Vector3(...halfExtents).multiplyScalar(2),
      );
      const overlapping = world.overlaps(api.box({ halfExtents }), { position });
      expect(selectColliders(world, box)).toEqual(overlapping);
    }
  });

  it('are in a lasso as they are in its convex parts', () => {
    let containedCount = 0;
    for (let i = 0; i < 8; i++) {
      const camera = randomCamera(random, { reach: 4, isOrthographic: i > 5 });
      const centred = Array.from({ length: 8 }, (_, k) => {
        const radius = random.between(0.5, 1.5);
        return [Math.cos, Math.sin].map((wave) => radius * wave((k * Math.PI) / 4));
      });
      const sides = centred.map((p, k) => [p, centred[(k + 1) % 8]]);
      const inner = sides.map((side) => prismOf(camera, [[0, 0], ...side]));
      const outer = sides.map((side) =>
        prismOf(camera, [...side, ...side.map((p) => p.map((value) => 1000 * value))]),
      );
      const lasso = { camera, polygon: centred };
      expect(dataIn(world, lasso)).toEqual(where(meetsAny(inner)));
      const isBetween = isInFront(frustumOf(camera).planes.slice(4));
      const contained = where((each) => isBetween(each) && !meetsAny(outer)(each));
      expect(dataIn(world, lasso, CONTAINED)).toEqual(contained);
      containedCount += contained.length;
    }
    expect(containedCount).toBeGreaterThan(10);
  });

  it('are in a ball from the radius of their nearest point, and of their furthest', () => {
    const center = [0.3, -0.2, 0.1];
    const directions = Array.from({ length: 20 }, () => random.direction());
    for (const [i, each] of placed.entries()) {
      const isIn = (radius, options) => dataIn(world, { center, radius }, options).includes(i);
      const { distance, inside } = api.closestPoint(each.shape, each.pose, center);
      expect([isIn(0.999 * distance), isIn(1.001 * distance)]).toEqual([inside, true]);
      if (!each.isBounded) continue;
      const reaches = directions.map((offset) => {
        for (let k = 0; k < 15; k++) offset = each.support(offset).map((at, j) => at - center[j]);
        return Math.hypot(...offset);
      });
      const furthest = Math.max(...reaches);
      expect([0.999, 1.001].map((share) => isIn(share * furthest, CONTAINED))).toEqual([
        false,
        true,
      ]);
    }
  });

  it('are filtered as in any query', () => {
    const lasso = { camera: randomCamera(random), polygon: randomPolygon(random) };
    const [first, ...rest] = selectColliders(world, lasso);
    expect(selectColliders(world, lasso, { exclude: first })).toEqual(rest);
    expect(selectColliders(world, lasso, { mask: 2 })).toEqual([]);
  });
});

it('finds a region that is wholly inside a solid, but not one inside a surface', () => {
  const room = meshes.box({ size: 1e4 });
  const world = worldOf(
    [api.triangleMesh(room)],
    [api.triangleMesh({ ...room, solid: false })],
    [api.sphere({ radius: 1e4 })],
    [api.halfSpace(), { position: [0, 1e4, 0] }],
  );
  for (const region of [
    { min: [1, 1, 1], max: [2, 2, 2] },
    { center: [1, 2, 3], radius: 1 },
    { camera: new PerspectiveCamera(), polygon: [0.1, 0.1, 0.2, 0.1, 0.1, 0.2] },
  ])
    expect(dataIn(world, region)).toEqual([0, 2, 3]);
});

it('finds what a lasso of one point is over', () => {
  const world = worldOf(
    ...[0, 3].map((x) => [api.sphere({ radius: 1 }), { position: [x, 0, -5] }]),
  );
  const polygon = [0.1, 0.2, 0.1, 0.2, 0.1, 0.2];
  expect(dataIn(world, { camera: new PerspectiveCamera(), polygon })).toEqual([0]);
});

it('contains what fits exactly', () => {
  const world = worldOf([api.sphere({ radius: 1 })], [api.box({ halfExtents: [1, 1, 1] })]);
  expect(dataIn(world, { min: [-1, -1, -1], max: [1, 1, 1] }, CONTAINED)).toEqual([0, 1]);
  expect(dataIn(world, { center: [0, 0, 0], radius: 1 }, CONTAINED)).toEqual([0]);
  const square = { camera: new Matrix4(), polygon: [-1, -1, 1, -1, 1, 1, -1, 1] };
  expect(dataIn(world, square, CONTAINED)).toEqual([0, 1]);
});

it('takes a cloud by its balls and a height field by its surface, at their latest poses', () => {
  const world = worldOf(
    [api.pointCloud({ points: [-2, 0, 0, 2, 0, 0], radius: 0.5 })],
    [api.heightField({ heights: [0, 0, 0, 1], rows: 2, columns: 2, cellSize: 1 })],
    [api.triangleMesh({ positions: [] })],
  );
  const slab = (half) => ({ min: [-half, -9, -9], max: [half, 9, 9] });
  expect([1.4, 1.6].map((half) => dataIn(world, slab(half)))).toEqual([[1], [0, 1]]);
  expect([0.9, 2.4, 2.6].map((half) => dataIn(world, slab(half), CONTAINED))).toEqual([
    [],
    [1],
    [0, 1],
  ]);
  selectColliders(world, slab(1))[0].setPose({ position: [5, 0, 0] });
  expect(dataIn(world, { planes: [{ normal: [1, 0, 0], constant: -4 }] })).toEqual([1]);
});

it('refuses what is no world', () => {
  expectError(() => selectColliders({}, { planes: [] }), 'INVALID_OPTION', /pass a World/);
});

import {
  Box3,
  Frustum,
  Matrix4,
  PerspectiveCamera,
  Sphere,
  Vector2,
  Vector3,
  WebGPUCoordinateSystem,
} from 'three';
import { describe, expect, it } from 'vitest';
import { heightField, selectTriangles, triangleMesh } from '../../src/index.ts';
import { expectError, HIERARCHIES } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { bake, compose, POSE_KINDS, randomPose, transformPoint } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  bruteForceSelection,
  randomCamera,
  randomPolygon,
  viewProjectionOf,
} from '../support/selection.js';

const sorted = (...args) => [...selectTriangles(...args).sort()];
const CONTAINED = { contained: true };
/** Its screen is the world's x and y. */
const FLAT = new Matrix4();

const REGIONS = {
  box: (random) => new Box3().setFromArray([...random.point(2), ...random.point(2), 0, 0, 0]),
  ball: (random) => new Sphere(new Vector3(...random.point(1)), random.between(0.1, 1.6)),
  frustum: (random) =>
    new Frustum().setFromProjectionMatrix(viewProjectionOf(randomCamera(random))),
  lasso: (random) => ({ camera: randomCamera(random), polygon: randomPolygon(random) }),
  'tangled lasso from within': (random) => ({
    camera: randomCamera(random, { reach: 0.8 }),
    polygon: randomPolygon(random, { count: 21, isTangled: true }),
  }),
  'orthographic lasso': (random) => ({
    camera: randomCamera(random, { reach: 1.5, isOrthographic: true }),
    polygon: randomPolygon(random, { isTangled: true }),
  }),
};

describe.each(Object.keys(REGIONS))('a %s', (name) => {
  it('takes what brute force takes, under any pose and with any tree', () => {
    const random = seeded(1);
    const source = meshes.merge(
      meshes.torus({ segments: 24, sides: 10 }),
      meshes.soup(random, { count: 100 }),
      meshes.soup(random, { count: 20, size: 5 }),
    );
    const totals = [0, 0];
    for (const [i, kind] of POSE_KINDS.entries()) {
      const mesh = triangleMesh(source).prepare(HIERARCHIES[i % HIERARCHIES.length]);
      const { pose, matrix } = randomPose(random, { kind, reach: 0.5 });
      const triangles = meshes.trianglesOf(bake(source, matrix));
      for (const contained of [false, true, false, true]) {
        const region = REGIONS[name](random);
        const expected = bruteForceSelection(triangles, region, contained);
        expect(sorted(mesh, pose, region, { contained })).toEqual(expected);
        totals[Number(contained)] += expected.length;
      }
    }
    expect(Math.min(...totals)).toBeGreaterThan(100);
  });

  it('takes the triangles of a height field, but for its holes', () => {
    const random = seeded(2);
    const [rows, columns, cellSize] = [19, 26, 0.125];
    const heights = Array.from({ length: rows * columns }, (_, i) =>
      i % 53 === 7 ? NaN : Math.sin(i / columns / 3) / 2 + random.between(0, 0.2),
    );
    const field = heightField({ heights, rows, columns, cellSize });
    const pose = compose({ position: [-1.5, 0, -1], rotation: [0.1, 0, 0.1, 1] });
    const at = (x, z) =>
      transformPoint(pose, [x * cellSize, heights[z * columns + x], z * cellSize]);
    const all = Array.from({ length: (rows - 1) * (columns - 1) }).flatMap((_, cell) => {
      const [x, z] = [cell % (columns - 1), Math.floor(cell / (columns - 1))];
      return [at(x, z), at(x + 1, z + 1)].map((corner) => [corner, at(x + 1, z), at(x, z + 1)]);
    });
    const present = [...all.keys()].filter((i) => !all[i].flat().includes(NaN));
    const triangles = present.map((i) => all[i]);
    for (const contained of [false, true, false, true]) {
      const region = REGIONS[name](random);
      const expected = bruteForceSelection(triangles, region, contained).map((i) => present[i]);
      expect(sorted(field, pose, region, { contained })).toEqual(expected);
    }
  });
});

it.each([2 ** -100, 2 ** 100])('gives the same answers at a scale of %d', (scale) => {
  const random = seeded(5);
  const source = meshes.torus({ segments: 40, sides: 12 });
  const mesh = triangleMesh(source);
  const scaled = triangleMesh({ ...source, positions: source.positions.map((v) => v * scale) });
  const { center, radius } = REGIONS.ball(random);
  const { camera, polygon } = REGIONS.lasso(random);
  const shrink = new Matrix4().makeScale(1 / scale, 1 / scale, 1 / scale);
  for (const [region, same] of [
    [
      { center, radius },
      { center: center.clone().multiplyScalar(scale), radius: radius * scale },
    ],
    [
      { camera, polygon },
      { camera: viewProjectionOf(camera).multiply(shrink), polygon },
    ],
  ]) {
    const expected = sorted(mesh, null, region);
    expect(expected.length).toBeGreaterThan(0);
    expect(sorted(scaled, null, same)).toEqual(expected);
    expect(sorted(mesh, { scale }, same)).toEqual(expected);
  }
});

describe('boundaries', () => {
  const cube = meshes.box({ size: 1, segments: 4 });
  const mesh = triangleMesh(cube);
  const square = (half) => [-half, -half, half, -half, half, half, -half, half];

  it('belong to a region', () => {
    const snug = { min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] };
    expect(sorted(mesh, null, snug, CONTAINED)).toHaveLength(192);
    expect(sorted(mesh, null, { camera: FLAT, polygon: square(0.5) }, CONTAINED)).toHaveLength(192);
    expect(sorted(mesh, null, { camera: FLAT, polygon: square(0.25) }, CONTAINED)).toHaveLength(16);
    expect(sorted(mesh, null, { center: [0.125, 0.0625, 1.5], radius: 1 })).toHaveLength(1);
  });

  it('are enough to touch, on a grid and far from the origin', () => {
    const random = seeded(3);
    const source = meshes.gridSoup(random, { count: 200 });
    const triangles = meshes.trianglesOf(source);
    const soup = triangleMesh(source);
    for (let i = 0; i < 20; i++) {
      const box = new Box3().setFromArray([...random.gridPoint(2), ...random.gridPoint(2)]);
      // No triangle of so small a grid misses a box by as little as this.
      const expected = bruteForceSelection(triangles, box.clone().expandByScalar(1e-9), false);
      expect(sorted(soup, null, box)).toEqual(expected);
      const position = new Vector3(1e12, -1e9, 0);
      expect(sorted(soup, { position }, box.translate(position))).toEqual(expected);
    }
  });

  it('do not contain a triangle that fills a notch', () => {
    const notch = triangleMesh({ positions: [0, 0, 0, 0.5, 0.5, 0, -0.5, 0.5, 0] });
    const polygon = [0, 0, 0.5, 0.5, 0.5, -0.5, -0.5, -0.5, -0.5, 0.5];
    expect(sorted(notch, null, { camera: FLAT, polygon })).toEqual([0]);
    expect(sorted(notch, null, { camera: FLAT, polygon }, CONTAINED)).toEqual([]);
  });

  it('are all that a lasso with no area has', () => {
    const click = [0.2, 0.1, 0.2, 0.1, 0.2, 0.1];
    expect(sorted(mesh, null, { camera: FLAT, polygon: click })).toHaveLength(2);
  });
});

describe('a lasso', () => {
  const random = seeded(4);
  const mesh = triangleMesh(meshes.soup(random, { count: 3000, reach: 3 }));
  const camera = randomCamera(random, { reach: 1 });
  const polygon = randomPolygon(random);
  const expected = sorted(mesh, null, { camera, polygon });

  it('takes its points and its camera in any form', () => {
    expect(expected.length).toBeGreaterThan(5);
    for (const points of [
      polygon.flat(),
      polygon.map((p) => new Vector2(...p)),
      polygon.toReversed(),
    ])
      expect(sorted(mesh, null, { camera, polygon: points })).toEqual(expected);
    expect(sorted(mesh, null, { camera: viewProjectionOf(camera), polygon })).toEqual(expected);
  });

  it.each([{ coordinateSystem: WebGPUCoordinateSystem }, { _reversedDepth: true }])(
    'knows the depth of a camera with %o',
    (fields) => {
      const other = Object.assign(camera.clone(), fields);
      other.updateProjectionMatrix();
      expect(sorted(mesh, null, { camera: other, polygon })).toEqual(expected);
    },
  );

  it('finds a floor whose corners are all off the screen or behind the eye', () => {
    const floor = triangleMesh({ positions: [-1e6, -1, 1e6, 1e6, -1, 1e6, 0, -1, -1e6] });
    const at = (y) => ({ camera: new PerspectiveCamera(), polygon: [0, y, 0.1, y, 0, 1.1 * y] });
    expect([-0.5, 0.5].map((y) => sorted(floor, null, at(y)))).toEqual([[0], []]);
  });
});

it('fills an array that has room for every triangle', () => {
  const mesh = triangleMesh(meshes.box());
  const region = { min: [0.5, -1, -1], max: [1, 1, 1] };
  const out = new Uint32Array(12);
  const found = selectTriangles(mesh, null, region, CONTAINED, out);
  expect(found.buffer).toBe(out.buffer);
  expect([...found.sort()]).toEqual(sorted(mesh, null, region, CONTAINED));
  expect(found).toHaveLength(2);
  expectError(
    () => selectTriangles(mesh, null, region, {}, found),
    'INVALID_OPTION',
    /room for 12/,
  );
});

it('follows a deformed mesh, and finds nothing in an empty one', () => {
  const source = meshes.sphere();
  const mesh = triangleMesh(source);
  const ball = { center: [0, 0, 0], radius: 0.6 };
  expect(sorted(mesh, null, ball)).toEqual([]);
  mesh.setPositions(source.positions.map((value) => value / 2));
  expect(sorted(mesh, null, ball, CONTAINED)).toHaveLength(mesh.triangleCount);
  expect(sorted(triangleMesh({ positions: [] }), null, ball)).toEqual([]);
});

it.each([
  [null, /region is null/],
  [{ normal: [0, 1, 0], constant: 0 }, /pass \{ planes \}/],
  [new Box3(), /region\.min\.x is Infinity/],
  [{ min: [0, 2, 0], max: [1, 1, 1] }, /region\.min\.y is 2/],
  [new Sphere(), /region\.radius is -1/],
  [{ planes: [{ normal: [0, 0, 0], constant: 1 }] }, /planes\[0\]\.normal has zero length/],
  [{ planes: [{ normal: [0, 0, 1] }] }, /constant is undefined/],
  [{ camera: FLAT, polygon: [0, 0, 1, 1] }, /three points or more/],
  [{ camera: FLAT, polygon: [[0, 0], [1, 1], [1]] }, /y of region\.polygon\[2\]/],
  [{ polygon: [0, 0, 1, 1, 1, 0] }, /region\.camera is undefined/],
  [{ camera: Array(16).fill(1), polygon: [0, 0, 1, 1, 1, 0] }, /singular/],
])('refuses the region %j', (region, message) => {
  const mesh = triangleMesh(meshes.box());
  expectError(() => selectTriangles(mesh, null, region), 'INVALID_GEOMETRY', message);
});

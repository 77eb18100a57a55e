import { Matrix4, Plane, SphereGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { containsPoint, crossSection, heightField, triangleMesh } from '../../src/index.ts';
import { expectError } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { add, cross, dot, pointsOf, times } from '../support/vectors.js';

const { box, flip, keepTriangles, merge, torus, unindex } = meshes;
const atZ = (z, way = 1) => ({ normal: [0, 0, way], constant: -way * z });
const cut = (source, plane, options) =>
  crossSection(triangleMesh({ ...source, ...options }), null, plane);
const areasOf = (lines) => lines.map(({ area }) => +area.toFixed(9)).sort((a, b) => a - b);
const sidesOf = ({ points, closed }) =>
  pointsOf(points).flatMap((p, i, all) =>
    closed || i + 1 < all.length ? [[p, all[(i + 1) % all.length]]] : [],
  );
const lengthOf = (lines) =>
  lines.flatMap(sidesOf).reduce((sum, [p, q]) => sum + Math.hypot(...add(p, times(q, -1))), 0);

describe('a solid', () => {
  const hollow = merge(box({ size: 3 }), flip(box({ size: 2 })), box());

  it('has loops about just the points that it contains, under any pose', () => {
    const random = seeded(1);
    for (const source of [torus(), unindex(torus()), hollow]) {
      const mesh = triangleMesh(source);
      for (const kind of POSE_KINDS) {
        const { pose } = randomPose(random, { kind, reach: 0.2 });
        const normal = random.direction();
        const lines = crossSection(mesh, pose, { normal: times(normal, 7), constant: 0 });
        expect(lines.every(({ closed }) => closed)).toBe(true);
        for (const line of lines) {
          const area = sidesOf(line).reduce((sum, [p, q]) => sum + dot(cross(p, q), normal) / 2, 0);
          expect(line.area).toBeCloseTo(area, 9);
          expect(line.holeOf !== null).toBe(area < 0);
        }
        for (let i = 0; i < 30; i++) {
          const point = cross(random.point(1.5), normal);
          const angle = lines.flatMap(sidesOf).reduce((sum, side) => {
            const [p, q] = side.map((end) => add(end, times(point, -1)));
            return sum + Math.atan2(dot(cross(p, q), normal), dot(p, q));
          }, 0);
          expect(angle / (2 * Math.PI)).toBeCloseTo(Number(containsPoint(mesh, pose, point)));
        }
      }
    }
  });

  it('gives each hole the loop about it', () => {
    const lines = cut(merge(hollow, flip(box({ size: 0.5 }))), atZ(0.1));
    const pairs = lines.map(({ area, holeOf }) =>
      [area, lines[holeOf]?.area ?? 0].map((a) => a.toFixed(2)).join(),
    );
    expect(pairs.sort()).toEqual(['-0.25,1.00', '-4.00,9.00', '1.00,0.00', '9.00,0.00']);
  });

  it('includes its faces in the plane, from either side and under any turn', () => {
    const random = seeded(2);
    const step = merge(box({ size: 2 }), box({ centre: [0.25, 0, 1.5], segments: 3 }));
    for (const [source, z, areas] of [
      [box(), 0.5, [1]],
      [box(), -0.5, [1]],
      [box({ segments: 2 }), 0, [1]],
      [hollow, 1, [9]],
      [merge(box(), box({ centre: [1, 0, 1], segments: 3 })), 0.5, [2]],
      [step, 2, [1]],
      [step, 1, [4]],
    ]) {
      const mesh = triangleMesh(source);
      for (const way of [1, -1]) {
        expect(areasOf(crossSection(mesh, null, atZ(z, way)))).toEqual(areas);
        const { matrix } = randomPose(random);
        const plane = new Plane(new Vector3(0, 0, way), -way * z);
        plane.applyMatrix4(new Matrix4().fromArray(matrix));
        expect(areasOf(crossSection(mesh, matrix, plane))).toEqual(areas);
      }
    }
  });

  it('is cut through edges and vertices, and has no loop where it only touches', () => {
    for (const way of [1, -1]) {
      const through = (normal, constant) =>
        areasOf(cut(box(), { normal: times(normal, way), constant: way * constant }));
      expect(through([1, 1, 0], 0)).toEqual([1.414213562]);
      expect(through([1, 1, 1], -0.5)).toEqual([0.866025404]);
      expect(through([1, 1, 0], -1)).toEqual([]);
      expect(through([1, 1, 1], -1.5)).toEqual([]);
    }
  });

  it('is the union of bodies that overlap and abut', () => {
    const random = seeded(3);
    for (let i = 0; i < 40; i++) {
      const cells = new Set();
      const z = random.pick([0, 0.25]);
      const bodies = Array.from({ length: 8 }, () => {
        const low = [random.integer(0, 4), random.integer(0, 4), random.integer(-1, 0)];
        const size = [random.integer(1, 3), random.integer(1, 3), random.integer(1, 2)];
        for (let k = 0; k < size[0] * size[1] && low[2] + size[2] >= z; k++)
          cells.add(`${low[0] + (k % size[0])},${low[1] + Math.floor(k / size[0])}`);
        return box({ size, centre: add(low, times(size, 0.5)), segments: random.integer(1, 3) });
      });
      const sides = [...cells].flatMap((cell) => {
        const [x, y] = cell.split(',').map(Number);
        return [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`];
      });
      const { matrix } = randomPose(random);
      const plane = new Plane(new Vector3(0, 0, 1), -z).applyMatrix4(
        new Matrix4().fromArray(matrix),
      );
      const lines = crossSection(triangleMesh(merge(...bodies)), matrix, plane);
      expect(lines.reduce((sum, { area }) => sum + area, 0)).toBeCloseTo(cells.size, 9);
      expect(lengthOf(lines)).toBeCloseTo(sides.filter((cell) => !cells.has(cell)).length, 9);
    }
  });

  it('keeps apart areas that meet at a corner', () => {
    const boxes = [0, 1, 2].map((i) => box({ centre: [i, i % 2, 0] }));
    expect(areasOf(cut(merge(...boxes), atZ(0.2)))).toEqual([1, 1, 1]);
  });

  it('is closed across holes, and faces the right way after a repair', () => {
    const leaky = keepTriangles(box({ segments: 3 }), (_, i) => i !== 8);
    for (const source of [leaky, flip(box()), merge(box(), box()), merge(box(), flip(box()))])
      for (const normal of [
        [1, 0, 0],
        [0, 1, 0],
        [0, 0, 1],
      ])
        expect(areasOf(cut(source, { normal, constant: 0.01 }, { solid: true }))).toEqual([1]);
  });
});

describe('a surface', () => {
  const sheet = meshes.patch(4, 4, (u, v) => [u / 4, v / 4, 0]);

  it('has open lines, however its triangles are wound', () => {
    const mixed = merge(
      keepTriangles(sheet, (_, i) => i % 3 === 0),
      flip(keepTriangles(sheet, (_, i) => i % 3 !== 0)),
    );
    for (const source of [sheet, unindex(mixed), merge(sheet, flip(sheet))]) {
      for (const x of [0, 0.3, 0.5, 1]) {
        const lines = cut(source, { normal: [1, 0, 0], constant: -x }, { solid: false });
        expect(lines).toMatchObject([{ closed: false, area: 0, holeOf: null }]);
        expect(lengthOf(lines)).toBeCloseTo(1);
      }
    }
  });

  it('gives the outline of what lies in the plane', () => {
    expect(areasOf(cut(sheet, atZ(0)))).toEqual([1]);
    expect(areasOf(cut(box(), atZ(0.5), { solid: false }))).toEqual([1]);
  });

  it('has holes by how its loops nest', () => {
    const nested = merge(...[1, 2, 3].map((size) => box({ size })));
    expect(areasOf(cut(nested, atZ(0), { solid: false }))).toEqual([-4, 1, 9]);
  });

  it('may be a height field, whose contours these are', () => {
    const heights = [0, 0, 0, 0, 1, 0, 0, 0, 0];
    const hill = heightField({ heights, rows: 3, columns: 3, cellSize: 2 });
    expect(areasOf(crossSection(hill, null, { normal: [0, 1, 0], constant: -0.5 }))).toEqual([3]);
  });
});

it.each([true, false])("joins the seams of three's geometries, with solid: %s", (solid) => {
  const meshOf = ({ attributes, index }) =>
    triangleMesh({ positions: attributes.position, indices: index.array, solid });
  const ball = meshOf(new SphereGeometry());
  const knot = meshOf(new TorusKnotGeometry());
  for (const normal of [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 2, 3],
  ]) {
    const plane = { normal, constant: 0 };
    expect(crossSection(ball, null, plane)).toMatchObject([
      { closed: true, area: expect.closeTo(3.11, 1) },
    ]);
    expect(crossSection(knot, null, plane).every(({ closed }) => closed)).toBe(true);
  }
});

it('is empty for a miss, and refuses a bad plane', () => {
  expect(cut(box(), atZ(2))).toEqual([]);
  expect(cut({ positions: [] }, atZ(0))).toEqual([]);
  expectError(() => cut(box(), [0, 0, 1, 0]), 'INVALID_GEOMETRY', /pass \{ normal, constant \}/);
  expectError(() => cut(box(), atZ(0, 0)), 'INVALID_GEOMETRY', /zero length/);
  expectError(() => cut(box(), atZ(NaN)), 'INVALID_GEOMETRY', /plane\.constant is NaN/);
});

import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/io/index.ts';
import { dataFolder, hasData } from '../support/data.js';

/** How closely the independent readers behind expected.json agree, relative to size. */
const AGREEMENT = 1e-5;

const read = (...path) => readFileSync(join(dataFolder, 'models', ...path));
const entries = hasData ? Object.entries(JSON.parse(read('expected.json'))) : [];

const load = (file, name) =>
  loadModel(read(file), { name, readFile: (path) => read(dirname(file), path) });

/** Written with plain loops, as one model has 7.7 million triangles. */
function measure(parts) {
  const total = { triangles: 0, area: 0, min: [], max: [] };
  for (const { mesh, pose: m } of parts) {
    const { positions: local, indices } = mesh;
    const p = new Float64Array(local.length);
    for (let axis = 0; axis < 3; axis++) {
      let [min, max] = [total.min[axis] ?? Infinity, total.max[axis] ?? -Infinity];
      for (let i = 0; i < p.length; i += 3) {
        p[i + axis] = m
          ? m[axis] * local[i] +
            m[4 + axis] * local[i + 1] +
            m[8 + axis] * local[i + 2] +
            m[12 + axis]
          : local[i + axis];
        min = Math.min(min, p[i + axis]);
        max = Math.max(max, p[i + axis]);
      }
      [total.min[axis], total.max[axis]] = [min, max];
    }
    for (let i = 0; i < indices.length; i += 3) {
      total.area += area(p, 3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]);
    }
    total.triangles += indices.length / 3;
  }
  return total;
}

function area(p, a, b, c) {
  let squared = 0;
  for (let u = 0; u < 3; u++) {
    const v = (u + 1) % 3;
    const normal =
      (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
    squared += normal * normal;
  }
  return Math.sqrt(squared) / 2;
}

describe.skipIf(!hasData)('models', () => {
  test('are in the corpus', () => expect(entries).not.toHaveLength(0));

  test.each(entries)('%s has the expected count, box and area', async (file, expected) => {
    const found = measure((await load(file, file)).parts);
    expect(found.triangles).toBe(expected.triangles);

    const slack = AGREEMENT * Math.hypot(...expected.max.map((max, i) => max - expected.min[i]));
    for (const axis of [0, 1, 2]) {
      expect(Math.abs(found.min[axis] - expected.min[axis])).toBeLessThan(slack);
      expect(Math.abs(found.max[axis] - expected.max[axis])).toBeLessThan(slack);
    }
    const areaError = Math.abs(found.area / expected.area - 1);
    expect(areaError).toBeLessThan(expected.areaTolerance ?? AGREEMENT);
  });

  // The guide figures of SOURCES.md. The tessellation is the reader's choice, so no count is given.
  test.each([
    ['ifc/haus.ifc', 82, 1, [-0.5, -0.5, -0.2, 12.5, 10.5, 6.31769], 1569.19],
    ['step/featuretype.STEP', 1, 0.001, [-63.5, -31.75, 0, 63.5, 31.75, 34.925], 34723],
  ])('%s has the expected parts, unit, box and area', async (file, count, unit, box, area) => {
    const { parts, metersPerUnit, up } = await load(file, file);
    expect([parts.length, metersPerUnit, up]).toEqual([count, unit, 'z']);
    const found = measure(parts);
    expect([...found.min, ...found.max]).toEqual(box.map((value) => expect.closeTo(value, 4)));
    expect(found.area / area).toBeCloseTo(1, 3);
  });

  test.each(entries)('%s is known by its content alone', async (file) => {
    const extension = file.split('.').at(-1).toLowerCase();
    expect((await load(file)).format).toBe(extension.replace('glb', 'gltf'));
  });
});

// A bundle holds only part of the kernel. Each query must work from its own part alone, and from
// a part that arrives after the kernel has started.
import { execFileSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import * as library from 'solidhit';
import { bundleForBrowser } from '../support/bundle.js';
import { checkout } from '../support/node-process.js';

const MAKERS = ['box', 'compound', 'cone', 'convexHull', 'sphere', 'triangleMesh'];

function makeShapes({ box, compound, cone, convexHull, sphere, triangleMesh }) {
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0.1, 0.1, 0.1];
  const dented = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 4, 2, 3, 4, 3, 1, 4];
  const convex = [
    box({ halfExtents: [0.3, 0.2, 0.4] }),
    cone({ radius: 0.3, halfHeight: 0.4 }),
    sphere({ radius: 0.3 }),
  ];
  return [
    ...convex,
    convexHull({ points: positions }),
    triangleMesh({ positions, indices: dented }),
    compound({
      children: convex.map((shape, i) => ({ shape, pose: { position: [0.4 * i, 0, 0] } })),
    }),
  ];
}

const ofPair = (query, a, b, pose) => query(a, null, b, pose);
const QUERIES = {
  intersects: (query, a, b, pose) =>
    ['obb', 'aabb', 'sphere', 'dop18', 'cd'].flatMap((hierarchy) =>
      [0, 0.1].map((margin) => query(a, null, b, pose, { hierarchy, margin })),
    ),
  distance: ofPair,
  penetration: ofPair,
  contacts: ofPair,
  classify: ofPair,
  overlapVolume: ofPair,
  castShape: (query, a, b, to) =>
    query(a, { from: null }, b, { from: { position: [3, 3, 3] }, to }),
  castRay: (query, a, _, pose) => query(a, pose, { origin: [3, 3, 3], direction: [-1, -1, -1] }),
  castRayAll: (query, a, _, pose) => query(a, pose, { origin: [3, 3, 3], direction: [-1, -1, -1] }),
  castRays: (query, a, _, pose) => query(a, pose, Float32Array.of(3, 3, 3, -1, -1, -1)),
  closestPoint: (query, a, _, pose) => query(a, pose, [0.1, 0.2, 0.1]),
  containsPoint: (query, a, _, pose) => query(a, pose, [0.1, 0.1, 0.1]),
};

function answersOf(name, exports) {
  const shapes = makeShapes(exports);
  const poses = [0.05, 0.45].map((x) => ({ position: [x, x, x] }));
  return shapes.flatMap((a) =>
    shapes.flatMap((b) => poses.map((pose) => QUERIES[name](exports[name], a, b, pose))),
  );
}

describe('a part of the kernel', () => {
  it.each(Object.keys(QUERIES))('answers %s as the whole does', async (name) => {
    const { code } = await bundleForBrowser(`export { ${name}, ${MAKERS} } from 'solidhit';`, {
      format: 'iife',
      globalName: 'part',
    });
    const part = new Function(`${code}; return part;`)();
    expect(answersOf(name, part)).toEqual(answersOf(name, library));
  });

  it('serves shapes whose own code arrives after the queries have started', () => {
    const script = `
      import { sphere } from './dist/shapes/primitives.js';
      import { distance } from './dist/query/distance.js';
      const gapTo = (shape) => distance(shape, null, sphere({ radius: 1 }), { position: [0, 3, 0] });
      const gaps = [gapTo(sphere({ radius: 1 }))];
      const { heightField } = await import('./dist/shapes/height-field.js');
      gaps.push(gapTo(heightField({ heights: [0, 0, 0, 0], rows: 2, columns: 2, cellSize: 1 })));
      const { pointCloud } = await import('./dist/shapes/point-cloud.js');
      gaps.push(gapTo(pointCloud({ points: [0, -2, 0, 9, 9, 9], radius: 1 })));
      console.log(gaps.map((gap) => gap.distance.toFixed(6)).join());`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: checkout,
    });
    expect(String(output).trim()).toBe('1.000000,2.000000,3.000000');
  });

  it('can be imported after the start, and finds shapes and settings as they were', () => {
    const script = `
      import { sphere } from './dist/shapes/primitives.js';
      import { FRAME } from './dist/runtime/generated/kernel.js';
      import { kernel } from './dist/runtime/kernel.js';
      const ball = sphere({ radius: 1 });
      const before = kernel().exports;
      // Starting the kernel again would write over these marks.
      const statics = kernel().u32.subarray(0, FRAME.heapStart / 4);
      const kept = statics.slice();
      statics.fill(7);
      const { penetration } = await import('./dist/query/penetration.js');
      const after = kernel().exports;
      const keepsMemory = statics.length > 0 && statics.every((word) => word === 7);
      statics.set(kept);
      console.log(JSON.stringify({
        wasAbsent: !('convexPenetration' in before),
        keepsFunctions: after.setPrimitive === before.setPrimitive,
        keepsMemory,
        depth: penetration(ball, null, ball, { position: [1.5, 0, 0] }).depth,
      }));`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: checkout,
    });
    expect(JSON.parse(output)).toEqual({
      wasAbsent: true,
      keepsFunctions: true,
      keepsMemory: true,
      depth: 0.5,
    });
  });
});

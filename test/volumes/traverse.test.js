import { Box3, Triangle } from 'three';
import { describe, expect, it } from 'vitest';
import { castRay, intersects, triangleMesh } from '../../src/index.ts';
import { traverse, traversePair } from '../../src/volumes/index.ts';
import { bruteForcePairs } from '../support/brute-force.js';
import { expectError, HIERARCHIES } from '../support/checks.js';
import { box, flip, sphere, torus, trianglesOf } from '../support/meshes.js';
import { bake, POSE_KINDS, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';

const cornersOf = ({ a, b, c }) => [a, b, c].map(({ x, y, z }) => [x, y, z]);

describe('traverse', () => {
  it('visits each triangle once, in world space and within the boxes above it', () => {
    const random = seeded(1);
    for (const [i, kind] of POSE_KINDS.entries()) {
      const source = flip(torus());
      const mesh = triangleMesh({ ...source, solid: true }).prepare(HIERARCHIES[i % 5]);
      const { pose, matrix } = randomPose(random, { kind });
      const seen = [];
      let above = [];
      const enter = (bounds, depth) => {
        above = [...above.slice(0, depth), new Box3().copy(bounds)];
        return true;
      };
      const visit = (triangle) => {
        expect(seen[triangle.index]).toBeUndefined();
        seen[triangle.index] = cornersOf(triangle);
        const { a, b, c } = triangle;
        expect(above.every((bounds) => [a, b, c].every((p) => bounds.containsPoint(p)))).toBe(true);
      };
      expect(traverse(mesh, pose, { enter, visit })).toBe(false);
      expect(seen).toEqual(trianglesOf(bake(source, matrix)));
    }
  });

  it('skips, takes whole, orders and stops', () => {
    const mesh = triangleMesh(sphere({ segments: 8 }));
    const region = new Box3().setFromArray([0.1, -2, -2, 2, 2, 2]);
    const counts = [0, 0];
    traverse(mesh, null, {
      enter: (bounds) => (region.containsBox(bounds) ? 'all' : region.intersectsBox(bounds)),
      visit: (triangle, isTaken) => {
        if (isTaken || region.intersectsTriangle(new Triangle().copy(triangle))) counts[+isTaken]++;
      },
    });
    const expected = trianglesOf(sphere({ segments: 8 })).filter((t) => t.some(([x]) => x >= 0.1));
    expect(counts[0] + counts[1]).toBe(expected.length);
    expect(Math.min(...counts)).toBeGreaterThan(0);

    const first = [];
    const visit = ({ a }) => first.push(a.y) === 1;
    expect(traverse(mesh, null, { order: ({ min }) => min.y, visit })).toBe(true);
    expect(first).toEqual([expect.closeTo(-1, 0)]);
  });

  it('lets a callback throw, query, traverse and dispose', () => {
    const mesh = triangleMesh(torus());
    const fail = () => {
      throw new RangeError('mine');
    };
    expect(() => traverse(mesh, null, { visit: fail })).toThrow('mine');
    const seen = [];
    traverse(mesh, null, {
      visit(triangle) {
        if (seen.push(triangle) < 20) {
          intersects(mesh, null, mesh, { position: [0.1, 0, 0] });
          castRay(mesh, { scale: 3 }, { origin: [0, 0, 0], direction: [1, 0, 0] });
          traverse(mesh, { scale: 2 }, { visit: () => true });
        } else mesh.dispose();
        triangleMesh(box()).prepare().dispose();
      },
    });
    expect(seen.sort((p, q) => p.index - q.index).map(cornersOf)).toEqual(trianglesOf(torus()));
  });

  it('refuses a deformation under way, and bad callbacks', () => {
    const mesh = triangleMesh(torus());
    const visit = () => mesh.setPositions(torus().positions);
    expectError(() => traverse(mesh, null, { visit }), 'UNSUPPORTED', /deformed/);
    expectError(() => traverse(mesh, null, {}), 'INVALID_OPTION', /visit is undefined/);
    expectError(() => traverse(mesh, null, { enter() {}, visit }), 'INVALID_OPTION', /returned/);
  });
});

describe('traversePair', () => {
  it('visits every pair that meets, once, and few others', () => {
    const { pose, matrix } = randomPose(seeded(2), { kind: 'sheared', reach: 0.5 });
    const a = triangleMesh(torus());
    const b = triangleMesh(sphere());
    const seen = [];
    traversePair(a, null, b, pose, { visit: (s, t) => void seen.push(`${s.index},${t.index}`) });
    const expected = bruteForcePairs(torus(), bake(sphere(), matrix)).map(String);
    expect(expected.length).toBeGreaterThan(20);
    expect(expected.filter((pair) => !seen.includes(pair))).toEqual([]);
    expect(new Set(seen).size).toBe(seen.length);
    expect(seen.length).toBeLessThan((a.triangleCount * b.triangleCount) / 5);
  });

  it('takes one mesh twice, and stops', () => {
    const mesh = triangleMesh(box());
    let count = 0;
    const callbacks = { enter: () => true, visit: () => ++count === 145 };
    expect(traversePair(mesh, null, mesh, { position: [9, 0, 0] }, callbacks)).toBe(false);
    expect(count).toBe(144);
    expect(traversePair(mesh, null, mesh, null, callbacks)).toBe(true);
  });
});

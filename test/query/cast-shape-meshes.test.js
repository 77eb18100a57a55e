import { describe, expect, it } from 'vitest';
import { castShape, compound, distance, intersects, triangleMesh } from '../../src/index.ts';
import * as meshes from '../support/meshes.js';
import { path, PATH_KINDS, randomPath } from '../support/motions.js';
import { seeded } from '../support/random.js';
import { add, times } from '../support/vectors.js';

const ring = triangleMesh(meshes.torus({ segments: 32, sides: 12 }));
const splinters = triangleMesh(meshes.soup(seeded(1), { count: 300, size: 0.2 }));
const sheets = triangleMesh(meshes.soup(seeded(2), { count: 5, size: 3 }));
const crumb = triangleMesh(meshes.sphere({ radius: 0.05, centre: [0.5, 0, 0] }));
const links = compound({
  children: [
    { shape: ring, pose: { position: [0.5, 0, 0], scale: 0.5 } },
    { shape: splinters, pose: { position: [-0.5, 0, 0], scale: [0.3, 0.5, -0.4] } },
  ],
});

const PAIRS = [
  ['two rings', ring, ring],
  ['loose triangles', splinters, splinters],
  ['large triangles and small ones', sheets, ring],
  ['a crumb that swings about a point outside it', ring, crumb],
  ['meshes in a compound', links, ring],
];

/** Walks a path by its distances, of which none closes faster than `speed`, up to a contact. */
function firstContact(gapAt, speed, end) {
  let time = 0;
  for (let steps = 0; steps < 400 && time < end; steps++) {
    const gap = gapAt(time);
    if (gap < 1e-7) return time;
    // The least step carries the walk into any contact that it creeps up to.
    time += Math.max(gap / speed, end / 400);
  }
  return end;
}

describe('a mesh cast at a mesh', () => {
  it.each(PAIRS)('stops at the first contact of %s', (name, a, b) => {
    const random = seeded(name.length);
    const outcomes = new Set();
    for (const kind of [...PATH_KINDS, 'straight', 'straight', 'turning', 'turning']) {
      for (const otherKind of ['straight', 'turning']) {
        const way = random.direction();
        const pathA = randomPath(random, kind, random.point(0.3), random.point(0.5));
        const end = add(times(way, -2), random.point(random.between(0, 8)));
        const pathB = randomPath(random, otherKind, times(way, 7), end);
        const gapAt = (time) => distance(a, pathA.at(time), b, pathB.at(time)).distance;

        const time = castShape(a, pathA.motion, b, pathB.motion)?.time;
        const swapped = castShape(b, pathB.motion, a, pathA.motion)?.time;
        outcomes.add(time === undefined);
        expect(swapped ?? 2).toBeCloseTo(time ?? 2, 8);
        expect(firstContact(gapAt, 40, time ?? 1)).toBeGreaterThan((time ?? 1) - 1e-5);
        if (time === undefined) continue;
        expect(gapAt(time)).toBeGreaterThan(0);
        expect(gapAt(time)).toBeLessThan(1e-9);
      }
    }
    expect(outcomes.size).toBe(2);
  });

  it.each([1e-30, 1e-6, 1e6, 1e30])('hits at the same time when all is scaled by %d', (scale) => {
    const random = seeded(5);
    for (const angle of [0, 0, 1, 3]) {
      const [rotation, axis, way] = [random.quaternion(), random.direction(), random.direction()];
      const timeAt = (size) => {
        const parts = { axis, angle, scale: [size, size, size] };
        const thrown = path({ ...parts, rotation, from: times(way, 4 * size), to: [0, 0, 0] });
        return castShape(ring, path(parts).motion, splinters, thrown.motion).time;
      };
      expect(timeAt(scale)).toBeCloseTo(timeAt(1), 9);
    }
  });

  it('keeps its gap between float32 matrices, which stretch by their rounding', () => {
    const random = seeded(6);
    for (let i = 0; i < 20; i++) {
      const { at, motion } = randomPath(random, 'turning', times(random.direction(), 4), [0, 0, 0]);
      const rounded = { from: Float32Array.from(at(0)), to: Float32Array.from(at(1)) };
      const { time } = castShape(splinters, { from: null }, ring, rounded);
      expect(time).toBeCloseTo(castShape(splinters, { from: null }, ring, motion).time, 4);
    }
  });

  it.each([0, 2])('lands a dense face on another, turning by %d about their normal', (angle) => {
    const cube = triangleMesh(meshes.box({ size: 2, segments: 40 }));
    const fall = path({ from: [0.3, 5, 0.1], to: [0.1, 1, 0.2], angle });
    const hit = castShape(cube, { from: null }, cube, fall.motion);
    expect(hit.time).toBeCloseTo(0.75, 10);
    expect(hit.normal.y).toBeCloseTo(1, 12);
    expect(intersects(cube, null, cube, fall.at(hit.time))).toBe(false);
  });
});

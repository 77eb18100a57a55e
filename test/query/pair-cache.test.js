import { describe, expect, it } from 'vitest';
import {
  convexHull,
  distance,
  intersects,
  PairCache,
  penetration,
  triangleMesh,
} from '../../src/index.ts';
import { countTests } from '../../src/volumes/index.ts';
import { expectError, HIERARCHIES } from '../support/checks.js';
import * as meshes from '../support/meshes.js';
import { compose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import {
  argumentsOf,
  carried,
  describeScene,
  expectSeparation,
  scenesOf,
} from '../support/separations.js';
import { sampleNamed, SHAPE_PAIRS } from '../support/shapes.js';

const FRAMES = 24;
const MARGIN = 0.2;
/** A cache changes the path of the search, and so its rounding. */
const DIGITS = 11;

function expectSameAnswers(pair, cache, where) {
  const gap = distance(...pair).distance;
  expect(intersects(...pair, { cache }), where).toBe(gap === 0);
  expect(distance(...pair, { cache }).distance, where).toBeCloseTo(gap, DIGITS);
  expect(intersects(...pair, { cache, margin: MARGIN }), where).toBe(gap <= MARGIN);
  const limited = distance(...pair, { cache, maxDistance: MARGIN }).distance;
  expect(limited, where).toBeCloseTo(gap <= MARGIN ? gap : Infinity, DIGITS);
  return gap;
}

describe('a PairCache changes no answer', () => {
  it.each(SHAPE_PAIRS)('while %s pass through one another', (name, sampleA, sampleB) => {
    const cache = new PairCache();
    const [[a, start]] = scenesOf(seeded(name.length), sampleA, sampleB, 1);
    for (let frame = 0; frame <= FRAMES; frame++) {
      const t = (2 * frame) / FRAMES - 1;
      const b = carried(start, compose({ position: [3 * t, t, 0], rotation: [t, 0, 0.5 * t, 1] }));
      expectSameAnswers(argumentsOf(a, b), cache, describeScene(a, b));
    }
  });

  it('when it comes from another pair, order or scale', () => {
    const random = seeded(1);
    const cache = new PairCache();
    for (let round = 0; round < 3; round++) {
      for (const [, sampleA, sampleB] of random.shuffled(SHAPE_PAIRS)) {
        const scene = random.pick([...scenesOf(random, sampleA, sampleB, 6)]);
        const reference = distance(...argumentsOf(...scene)).distance;
        expect(intersects(...argumentsOf(...scene), { cache })).toBe(reference === 0);
        const scale = random.pick([1e-9, 1, 1, 1e9]);
        const [a, b] = scene.map((placed) => carried(placed, compose({ scale })));
        const tolerance = 1e-9 * scale;
        expectSeparation(a, b, { reference: reference * scale, tolerance, options: { cache } });
      }
    }
  });

  it('when its vertices and triangles are those of a much larger shape, since disposed of', () => {
    const globe = meshes.sphere({ segments: 16 });
    const random = seeded(2);
    for (const create of [
      () => convexHull({ points: globe.positions }),
      () => triangleMesh(globe),
    ]) {
      for (const name of ['box', 'capsule', 'hull', 'flat hull', 'surface mesh']) {
        const [large, cache] = [create(), new PairCache()];
        distance(large, null, large, { position: [1, 2, 3] }, { cache });
        large.dispose();
        const [[a, b]] = scenesOf(random, sampleNamed(name), sampleNamed(name), 1);
        expectSeparation(a, b, { options: { cache } });
      }
    }
  });

  it('while two hulls of a thousand vertices roll around each other', () => {
    const random = seeded(3);
    const hull = convexHull({ points: Array.from({ length: 1000 }, random.direction).flat() });
    const cache = new PairCache();
    const outcomes = new Set();
    for (let t = 0; t < 6; t += 0.02) {
      const reach = 2 + 0.3 * Math.sin(5 * t);
      const position = [reach * Math.cos(t), reach * Math.sin(t), 0];
      const pair = [hull, { rotation: [t, 1, 0, 2] }, hull, { position, rotation: [0, t, 1, 1] }];
      outcomes.add(expectSameAnswers(pair, cache, `at ${t}`) > 0);
    }
    expect(outcomes.size).toBe(2);
  });

  it.each([100, 300, 1000])('while hulls of %i vertices sink in, barely or deeply', (count) => {
    const random = seeded(count);
    const hull = convexHull({ points: Array.from({ length: count }, random.direction).flat() });
    const cache = new PairCache();
    let overlaps = 0;
    for (let t = 0; t < 6; t += 0.02) {
      const reach = 1.75 + 0.25 * Math.sin(2 * t);
      const position = [reach * Math.cos(t), reach * Math.sin(t), 0];
      const pair = [hull, { rotation: [t, 1, 0, 2] }, hull, { position, rotation: [0, t, 1, 1] }];
      const depth = penetration(...pair)?.depth ?? -1;
      expect(penetration(...pair, { cache })?.depth ?? -1, `at ${t}`).toBeCloseTo(depth, DIGITS);
      if (depth > 0) overlaps++;
    }
    expect(overlaps).toBeGreaterThan(150);
  });

  it('after a mesh is deformed', () => {
    const source = meshes.torus();
    const [ring, other] = [triangleMesh(source), triangleMesh(source)];
    const cache = new PairCache();
    for (const scale of [1, 0.2, -1.5, 3]) {
      ring.setPositions(source.positions.map((value) => value * scale));
      expectSameAnswers([ring, null, other, { position: [3.5, 0.1, 0.2] }], cache, `at ${scale}`);
    }
  });
});

describe('a PairCache of two crossing meshes', () => {
  const surface = (segments) => triangleMesh({ ...meshes.sphere({ segments }), solid: false });
  const globe = surface(24);
  const orbit = (t, reach) => ({
    position: [reach * Math.cos(t), reach * Math.sin(t), 0],
    rotation: [0, t, 1, 1],
  });

  it.each(HIERARCHIES)('halves the tests of %s volumes while they move a little', (hierarchy) => {
    const testsWith = (cache) =>
      countTests(() => {
        for (let t = 0; t < 0.1; t += 0.001) {
          expect(intersects(globe, null, globe, orbit(t, 1.2), { hierarchy, cache })).toBe(true);
        }
      }).volumeTests;
    expect(testsWith(new PairCache())).toBeLessThan(testsWith(undefined) / 2);
  });

  it('changes no answer when it comes from other meshes, trees or poses', () => {
    const random = seeded(4);
    const lone = triangleMesh(meshes.soup(random, { count: 1, size: 2 }));
    const shapes = [globe, surface(8), surface(2), lone];
    const cache = new PairCache();
    let hits = 0;
    for (let i = 0; i < 600; i++) {
      const pose = orbit(random.between(0, 6), random.between(1, 2.3));
      const pair = [random.pick(shapes), null, random.pick(shapes), pose];
      const meets = intersects(...pair);
      expect(intersects(...pair, { cache, hierarchy: random.pick(HIERARCHIES) })).toBe(meets);
      hits += Number(meets);
    }
    expect(hits).toBeGreaterThan(200);
    expect(hits).toBeLessThan(500);
  });
});

it.each([null, {}, PairCache, new Uint32Array(15)])('%s is refused as a cache', (cache) => {
  const { shape } = sampleNamed('box');
  for (const query of [intersects, distance]) {
    expectError(() => query(shape, null, shape, null, { cache }), 'INVALID_OPTION', /PairCache/);
  }
});

import { describe, expect, it } from 'vitest';
import {
  deserialize,
  selfIntersections,
  serialize,
  sphere as ball,
  triangleMesh,
} from '../../src/index.ts';
import { bruteForcePairs } from '../support/brute-force.js';
import { expectError, HIERARCHIES, sortedPairs } from '../support/checks.js';
import {
  box,
  flip,
  fromTriangles,
  gridSoup,
  keepTriangles,
  merge,
  mesh,
  patch,
  soup,
  sphere,
  toFloat32,
  torus,
  trianglesOf,
  unindex,
} from '../support/meshes.js';
import { isOnTriangle, meetBeyondShared, trianglesIntersect } from '../support/oracle.js';
import { bake, compose, randomPose } from '../support/poses.js';
import { seeded } from '../support/random.js';
import { add, pointsOf } from '../support/vectors.js';

const moved = ({ positions, indices }, move) => mesh(pointsOf(positions).flatMap(move), indices);

function listed({ pairs, count }) {
  return Array.from({ length: count }, (_, i) => `${pairs[2 * i]} ${pairs[2 * i + 1]}`).sort();
}

const pairsOf = (source, options) =>
  listed(selfIntersections(triangleMesh({ ...source, ...options })));

function bruteForce(source) {
  const triangles = trianglesOf(source);
  const ends = (pick) =>
    triangles.map((t) => [0, 1, 2].map((k) => pick(t[0][k], t[1][k], t[2][k])));
  const [lows, highs] = [ends(Math.min), ends(Math.max)];
  const isBelow = (i, j) => highs[i].some((high, axis) => high < lows[j][axis]);
  const pairs = [];
  for (let j = 0; j < triangles.length; j++) {
    for (let i = 0; i < j; i++) {
      if (isBelow(i, j) || isBelow(j, i)) continue;
      if (meetBeyondShared(triangles[i], triangles[j])) pairs.push(`${i} ${j}`);
    }
  }
  return pairs.sort();
}

describe('two triangles', () => {
  const [o, x, y, z] = [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]]; // prettier-ignore
  const on = (distance) => [distance, 0, 0];

  // prettier-ignore
  it.each([
    ['hinged at an edge', [o, x, y], [x, o, z], false],
    ['flat beside an edge', [o, x, y], [x, o, [0, -1, 0]], false],
    ['folded flat about an edge', [o, x, y], [x, o, [1, 1, 0]], true],
    ['folded all but flat', [o, x, y], [x, o, [1, 1, 1e-300]], false],
    ['touching at a corner', [o, x, y], [o, z, [-1, -1, 0]], false],
    ['piercing from a corner', [o, x, y], [o, [1, 1, 1], [1, 1, -1]], true],
    ['at a T-junction', [o, x, y], [o, on(2), z], true],
    ['copies', [o, x, y], [x, y, o], true],
    ['back to back', [o, x, y], [o, y, x], true],
    ['one collapsed on to an edge', [o, x, y], [o, o, x], false],
    ['one collapsed on to a corner', [o, x, y], [x, x, x], false],
    ['one a sliver along an edge', [o, x, y], [o, on(1), x], false],
    ['one a point on the face', [o, x, y], [[1, 1, 0], [1, 1, 0], [1, 1, 0]], true],
    ['one a needle through a corner', [o, x, y], [z, o, [0, 0, -1]], false],
    ['slivers that run on past one end', [o, x, on(5)], [o, x, on(6)], true],
    ['slivers that run on past either end', [o, x, on(5)], [o, x, on(-1)], false],
    ['copies of a sliver', [o, on(1), x], [o, on(1), x], false],
  ])('%s', (_, a, b, meets) => {
    expect(meetBeyondShared(a, b)).toBe(meets);
    for (const pair of [[a, b], [b, a]]) {
      expect(pairsOf(fromTriangles(pair))).toEqual(meets ? ['0 1'] : []);
    }
  });
});

/** A fan whose rim goes round `laps` times. */
function fan(count, laps, heightAt) {
  const rim = (i) => {
    const angle = (2 * Math.PI * laps * (i % count)) / count;
    return [Math.cos(angle), Math.sin(angle), heightAt(angle / laps)];
  };
  return fromTriangles(Array.from({ length: count }, (_, i) => [[0, 0, 0], rim(i), rim(i + 1)]));
}

/** An open tube of long triangles, along no axis. */
function slantingPipe(count) {
  const upright = patch(count, 1, (column, row) => {
    const angle = (2 * Math.PI * (column % count)) / count;
    return [Math.cos(angle), Math.sin(angle), 30 * row];
  });
  return bake(upright, compose({ rotation: [0.3, 0.4, 0.1, Math.sqrt(0.74)] }));
}

const sheet = patch(7, 7, (column, row) => [column, row, 0]);
const crumpled = (source, random, reach) => moved(source, (p) => add(p, random.point(reach)));
const snapped = (source) => moved(source, (p) => p.map(Math.round));

describe('the pairs equal exact brute force', () => {
  it.each([
    ['a soup', (random) => soup(random, { count: 120, size: 0.5 })],
    ['a soup on a tiny grid', (random) => gridSoup(random, { count: 45, reach: 1 })],
    [
      'triangles on a line',
      (random) => moved(gridSoup(random, { count: 20 }), ([t]) => [t, 2 * t, -t]),
    ],
    [
      'triangles in a plane',
      (random) => moved(gridSoup(random, { count: 30, reach: 2 }), ([s, t]) => [s, t, s + t]),
    ],
    ['a crumpled sphere', (random) => crumpled(sphere({ segments: 3 }), random, 0.5)],
    [
      'a crumpled, flat sheet',
      (random) => moved(crumpled(sheet, random, 0.8), ([s, t]) => [s, t, 0]),
    ],
    ['a crumpled sheet on a grid', (random) => snapped(crumpled(sheet, random, 1))],
    [
      'a torus that passes through itself',
      () => torus({ radius: 0.5, tube: 0.8, segments: 9, sides: 7 }),
    ],
    ['a fan that goes round twice', () => fan(41, 2, (angle) => Math.sin(angle) / 9)],
    [
      'two fans about one point',
      () =>
        merge(
          fan(20, 1, () => 0.1),
          fan(21, 1, Math.sin),
        ),
    ],
    ['a double-sided box', () => merge(box({ segments: 2 }), flip(box({ segments: 2 })))],
    ['boxes that touch', () => merge(box({ segments: 2 }), box({ centre: [1, 0, 0] }))],
  ])('for %s', (_, make) => {
    const random = seeded(7);
    const source = make(random);
    const expected = bruteForce(source);
    expect(expected.length).toBeGreaterThan(0);
    expect(pairsOf(source)).toEqual(expected);
    expect(pairsOf(unindex(source))).toEqual(expected);
    expect(pairsOf(flip(source), { solid: true })).toEqual(expected);
    expect(pairsOf(merge(source, box({ centre: [1e9, 0, 0] })))).toEqual(expected);
    for (const scale of [2 ** -100, 2 ** 100]) {
      expect(pairsOf(bake(source, compose({ scale })))).toEqual(expected);
    }
    const rounded = toFloat32(bake(source, randomPose(random).matrix));
    expect(pairsOf(rounded)).toEqual(bruteForce(rounded));
  });

  it.each([
    ['a sphere', sphere({ segments: 20 })],
    ['a box', unindex(box({ segments: 9 }))],
    ['a sheet', sheet],
    ['a sphere with holes', keepTriangles(sphere(), (i) => i % 5 > 0)],
    ['a fan of 50,000 triangles', fan(50_000, 1, () => 0.5)],
    ['a slanting pipe of 40,000', slantingPipe(20_000)],
    ['an empty mesh', mesh([], [])],
  ])('and %s has none', (_, source) => {
    const result = selfIntersections(triangleMesh(source));
    expect(result).toEqual({ count: 0, pairs: new Uint32Array(), segments: null, complete: true });
  });

  it.each(HIERARCHIES)('as a mesh with a tree of %s crumples, tears and heals', (hierarchy) => {
    const random = seeded(8);
    const whole = sphere({ segments: 2 });
    const shape = triangleMesh(unindex(whole)).prepare(hierarchy);
    const frames = [whole, crumpled(whole, random, 0.7), crumpled(whole, random, 0.7)].map(unindex);
    for (const frame of [...frames, crumpled(frames[0], random, 0.05), frames[1]]) {
      shape.setPositions(frame.positions);
      const expected = bruteForce(frame);
      expect(listed(selfIntersections(shape))).toEqual(expected);
      expect(listed(selfIntersections(deserialize(serialize(shape))))).toEqual(expected);
    }
  });

  it('when a blade cuts a slanting pipe', () => {
    const pipe = slantingPipe(300);
    const [a, b, c] = trianglesOf(pipe)[0];
    const centre = [0, 1, 2].map((axis) => (a[axis] + b[axis] + c[axis]) / 3);
    const blade = box({ size: 0.3, centre });
    const expected = bruteForcePairs(pipe, blade);
    expect(expected.length).toBeGreaterThan(20);
    const { pairs } = selfIntersections(triangleMesh(merge(pipe, blade)));
    const across = pairs.map((triangle, at) => triangle - 600 * (at % 2));
    expect(sortedPairs({ pairs: across, count: pairs.length / 2 })).toEqual(expected);
  });

  it('when vertices that met by chance part again', () => {
    const random = seeded(9);
    const loose = unindex(sphere({ segments: 2 }));
    const shape = triangleMesh(loose);
    for (const reach of [0.1, 0, 0.1]) {
      const frame = crumpled(loose, random, reach);
      shape.setPositions(frame.positions);
      expect(listed(selfIntersections(shape))).toEqual(bruteForce(frame));
    }
  });
});

describe('options', () => {
  const source = soup(seeded(10), { count: 500, size: 0.8 });
  const shape = triangleMesh(source);
  const all = listed(selfIntersections(shape));

  it('segments lie on both triangles', () => {
    const triangles = trianglesOf(source);
    const { pairs, segments } = selfIntersections(shape, { segments: true, maxPairs: 100 });
    expect(segments).toHaveLength(600);
    pointsOf(segments).forEach((point, end) => {
      const [a, b] = [pairs[end & ~1], pairs[end | 1]].map((index) => triangles[index]);
      expect(
        trianglesIntersect(a, b) && isOnTriangle(point, a, 1e-9) && isOnTriangle(point, b, 1e-9),
      ).toBe(true);
    });
  });

  it('a limit stops the search, and says so', () => {
    expect(all.length).toBeGreaterThan(2048);
    expect(new Set(all).size).toBe(all.length);
    for (const options of [{ maxPairs: 0 }, { maxPairs: all.length - 1 }, { timeoutMs: 0 }]) {
      const result = selfIntersections(shape, options);
      expect(result.complete).toBe(false);
      expect(new Set([...all, ...listed(result)]).size).toBe(all.length);
    }
    expect(selfIntersections(shape, { maxPairs: all.length }).complete).toBe(true);
  });

  it('an earlier result is reused', () => {
    const out = selfIntersections(triangleMesh(box()));
    expect(selfIntersections(shape, undefined, out)).toBe(out);
    expect(listed(out)).toEqual(all);
  });

  it('bad arguments are refused', () => {
    const gone = triangleMesh(box());
    gone.dispose();
    expectError(() => selfIntersections(gone), 'DISPOSED', /mesh/);
    expectError(() => selfIntersections(ball({ radius: 1 })), 'INVALID_GEOMETRY', /triangleMesh/);
    expectError(() => selfIntersections(shape, { maxPairs: -1 }), 'INVALID_OPTION', /maxPairs/);
    expectError(() => selfIntersections(shape, { margin: 1 }), 'INVALID_OPTION', /margin/);
  });
});

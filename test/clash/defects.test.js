import { describe, expect, it } from 'vitest';
import { countDefects } from '../../src/clash/index.ts';
import { expectError } from '../support/checks.js';
import {
  box,
  flip,
  fromTriangles,
  keepTriangles,
  merge,
  mesh,
  patch,
  sphere,
  trianglesOf,
  unindex,
} from '../support/meshes.js';
import { bake, compose } from '../support/poses.js';

const flipSome = (source, count) =>
  fromTriangles(trianglesOf(source).map((t, i) => (i % 3 || i >= 3 * count ? t : t.toReversed())));
const sheet = patch(4, 4, (column, row) => [column, row, 0]);
const tube = patch(8, 2, (i, z) => [
  ...[Math.cos, Math.sin].map((f) => f((Math.PI * (i % 8)) / 4)),
  z,
]);

describe('countDefects', () => {
  it.each([
    ['nothing', mesh([], []), 0, 0, 0],
    ['a sphere', sphere(), 0, 0, 0],
    ['a hollow box', merge(box({ size: 2 }), flip(box())), 0, 0, 0],
    ['a sphere with two holes', keepTriangles(sphere(), (i) => i !== 10 && i !== 45), 0, 2, 0],
    ['a sheet', sheet, 0, 1, 0],
    ['a tube', tube, 0, 2, 0],
    ['a sphere with flipped faces', flipSome(sphere(), 7), 0, 0, 7],
    ['a sheet with flipped faces', flipSome(sheet, 2), 0, 1, 2],
    ['an inverted box', flip(box()), 0, 0, 12],
    ['a double-sided box', merge(flip(box()), box()), 12, 0, 0],
  ])('of %s', (_, source, selfIntersections, holes, flippedFaces) => {
    const elsewhere = bake(source, compose({ scale: 1024, position: [1e4, 0, 0] }));
    for (const each of [source, unindex(source), elsewhere]) {
      expect(countDefects(each)).toEqual({
        selfIntersections,
        holes,
        flippedFaces,
        complete: true,
      });
    }
  });

  it('stops counting in a heap of copies', () => {
    const heap = mesh(
      [0, 0, 0, 1, 0, 0, 0, 1, 0],
      Array.from({ length: 30_000 }, (_, i) => i % 3),
    );
    expect(countDefects(heap)).toMatchObject({ selfIntersections: 1e6, complete: false });
  });

  it('refuses what is no mesh', () => {
    expectError(() => countDefects(null), 'INVALID_GEOMETRY', /countDefects/);
    expectError(
      () => countDefects({ positions: [0, NaN, 0] }),
      'INVALID_GEOMETRY',
      /mesh: positions/,
    );
  });
});

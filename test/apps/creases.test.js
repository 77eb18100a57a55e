import { expect, test } from 'vitest';
import { findCreases } from '../../apps/report/view/creases.ts';
import { box, fromTriangles, patch, sphere, trianglesOf, weld } from '../support/meshes.js';

function creaseCount(source) {
  const { positions, indices } = weld(source);
  return findCreases(new Float32Array(positions), new Uint32Array(indices)).length / 2;
}

const everyOtherFlipped = (source) =>
  fromTriangles(trianglesOf(source).map((corners, i) => (i % 2 ? corners.toReversed() : corners)));

test.each([
  ['a box', 12, box()],
  ['a box with three segments to a side', 36, box({ segments: 3 })],
  ['a box that is wound both ways', 12, everyOtherFlipped(box())],
  ['a smooth ball', 0, sphere({ segments: 8 })],
  ['an open sheet of 3 by 2 squares', 10, patch(3, 2, (u, v) => [u, v, 0])],
])('%s has %i edges to draw', (_, count, source) => {
  expect(creaseCount(source)).toBe(count);
});

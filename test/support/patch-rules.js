// The three rules of a convex patch, in BigInt and with nothing of the library's.

import { expect } from 'vitest';
import { trianglesOf } from './meshes.js';
import { toLattice, trianglesIntersect } from './oracle.js';
import { cross, dot, subtract } from './vectors.js';

const normalOf = ([a, b, c]) => cross(subtract(b, a), subtract(c, a));

const heightsOver = (triangle, points) =>
  points.map((point) => dot(normalOf(triangle), subtract(point, triangle[0])));

/** The rules that two triangles would break by sharing a patch, whichever came first. */
export function brokenRules(first, second) {
  const { points } = toLattice([...first, ...second]);
  const [a, b] = [points.slice(0, 3), points.slice(3)];
  const heights = [heightsOver(a, b), heightsOver(b, a)];
  const isInFront = (corners) => corners.some((height) => height > 0n);
  const crosses = (corners) => isInFront(corners) && corners.some((height) => height < 0n);
  const broken = [];
  if (dot(normalOf(a), normalOf(b)) <= 0n) broken.push('facing');
  if (heights.some(isInFront)) broken.push('front');
  if (heights.some(crosses) && !trianglesIntersect(first, second)) broken.push('crossing');
  return broken;
}

/** Checks that the patches hold each triangle once, and every pair in a patch against the rules. */
export function expectConvexPatches(mesh, patches) {
  const triangles = trianglesOf(mesh);
  expect(patches.flat().sort((i, j) => i - j)).toEqual([...triangles.keys()]);
  const faults = patches.flatMap((patch) =>
    patch.flatMap((i, place) =>
      patch
        .slice(0, place)
        .flatMap((j) => brokenRules(triangles[i], triangles[j]).map((rule) => `${i} ${j} ${rule}`)),
    ),
  );
  expect(faults).toEqual([]);
}

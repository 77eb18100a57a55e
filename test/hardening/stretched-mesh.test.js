// Rounding gives a mesh that is stretched without measure a width that no search should resolve.
import { expect, it } from 'vitest';
import { intersects, triangleMesh } from '../../src/index.ts';
import * as meshes from '../support/meshes.js';
import { seeded } from '../support/random.js';

const { positions, indices } = meshes.weld(meshes.box());
const openBox = triangleMesh({ positions, indices: indices.slice(6), solid: true });
const ring = triangleMesh({ ...meshes.torus({ sides: 5 }), solid: false });

it.each([1e20, 1e30, 1e40])('a ring that is %d times too long is searched to an end', (length) => {
  const random = seeded(1);
  for (let i = 0; i < 10; i++) {
    const pose = {
      position: random.point(2),
      rotation: random.quaternion(),
      scale: [length, 1, 1],
    };
    expect(intersects(openBox, null, ring, pose)).toBe(intersects(ring, pose, openBox, null));
  }
});

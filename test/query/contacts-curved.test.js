// Convex shapes pressed into fine meshes, where most pairs of pieces are settled by closed forms.
import { describe, expect, it } from 'vitest';
import { CircleGeometry, SphereGeometry } from 'three';
import {
  box,
  capsule,
  convexHull,
  cylinder,
  distance,
  penetration,
  sphere,
  triangleMesh,
} from '../../src/index.ts';
import { bothOrders, turn } from '../support/contacts.js';
import { seeded } from '../support/random.js';
import { dot, toArray } from '../support/vectors.js';

const arraysOf = (geometry) => ({
  positions: geometry.getAttribute('position').array,
  indices: geometry.getIndex().array,
});

const SHAPES = {
  box: box({ halfExtents: [0.4, 0.3, 0.5] }),
  cylinder: cylinder({ radius: 0.45, halfHeight: 0.3 }),
  ball: sphere({ radius: 0.3 }),
  capsule: capsule({ radius: 0.2, halfHeight: 0.1 }),
};
const MESHES = {
  globe: arraysOf(new SphereGeometry(1, 32, 16).rotateX(0.4).translate(0, -1, 0)),
  fan: arraysOf(new CircleGeometry(2, 64).rotateX(-Math.PI / 2)),
};

// Both meshes are convex, so their hulls give the answer by another route.
describe.each(Object.keys(MESHES))('on a %s', (name) => {
  const mesh = triangleMesh(MESHES[name]);
  const hull = convexHull({ points: MESHES[name].positions });

  it.each(Object.keys(SHAPES))('a %s is as deep as in the hull', (kind) => {
    const random = seeded(7);
    for (const sunk of [-0.015, -0.005, 0.002, 0.01, 0.03, 0.05]) {
      const pose = {
        position: [random.between(-0.1, 0.1), 0.3 - sunk, random.between(-0.1, 0.1)],
        rotation: turn([0.6, 0, 0.8], random.between(-0.02, 0.02)),
      };
      const overlap = penetration(hull, null, SHAPES[kind], pose);
      const depth = overlap?.depth ?? -distance(hull, null, SHAPES[kind], pose).distance;
      for (const [deepest] of bothOrders(mesh, null, SHAPES[kind], pose, { margin: 0.05 })) {
        expect(deepest.depth).toBeCloseTo(depth, 5);
        if (overlap) expect(dot(deepest.normal, toArray(overlap.normal))).toBeGreaterThan(0.9999);
      }
    }
  });
});

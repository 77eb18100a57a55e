// Operations, as in shape-operations.js, for every hit of a ray and for picking.
import assert from 'node:assert/strict';
import { Line, Mesh, Points, Raycaster, SphereGeometry, Vector3 } from 'three';
import { anyPoint, anyPose, anyRay } from './values.js';

export function rayOperations({ api, random, shapes, meshes, oddShapes }) {
  /** Picks an object before and after an edit, and returns the distances that it and three.js find. */
  function pickTwice(raycaster, hits) {
    const object = new (random.pick([Mesh, Points, Line]))(new SphereGeometry(2, 8, 6));
    try {
      api.acceleratedRaycast.call(object, raycaster, []);
      object.geometry.translate(...anyPoint(random));
      api.acceleratedRaycast.call(object, raycaster, hits);
      const expected = [];
      object.raycast(raycaster, expected);
      return [hits, expected].map((list) => list.map((hit) => hit.distance));
    } finally {
      object.geometry.dispose();
    }
  }

  return {
    acceleratedRaycast: [
      3,
      () => ({
        call: [
          pickTwice,
          new Raycaster(new Vector3(...anyPoint(random)), new Vector3(...random.direction())),
          [],
        ],
        verify: ([found, expected]) => assert.deepEqual(found, expected),
      }),
    ],
    castRayAll: [
      120,
      () => {
        const pool = random.integer(0, 30) ? random.pick([shapes, meshes]) : oddShapes;
        const given = [pool.take(), anyPose(random), anyRay(random)];
        return {
          call: [api.castRayAll, ...given],
          verify: (hits) => {
            hits.slice(1).forEach((hit, i) => assert.ok(hit.distance > hits[i].distance));
            if (pool !== meshes) return;
            const [first, nearest] = [api.castRay(...given), hits[0]].map(
              (hit) => hit?.distance ?? -1,
            );
            assert.ok(Math.abs(first - nearest) <= 1e-9 * (1 + Math.abs(first)));
          },
        };
      },
    ],
  };
}

// Operations, as in shape-operations.js, for every hit of a ray.
import assert from 'node:assert/strict';
import { anyPose, anyRay } from './values.js';

export function rayOperations({ api, random, shapes, meshes, oddShapes }) {
  return {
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

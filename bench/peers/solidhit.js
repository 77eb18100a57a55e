import { timerOf } from '../measure/race.js';
import { memoize } from '../memoize.js';
import { intersects, intersectsMany, triangleMesh, trianglePairs } from '../../dist/index.js';

/** @import { Contestant, Geometry, Hierarchy, Query, Workload } from '../types.js' */
/** @typedef {ReturnType<typeof triangleMesh>} TriangleMesh */

/** @type {Hierarchy[]} The default comes first. */
export const HIERARCHIES = ['obb', 'aabb', 'sphere', 'dop18', 'cd'];

/**
 * Only the triangles, which is all that the peers see.
 * @type {(geometry: Geometry) => TriangleMesh}
 */
export const surfaceOf = memoize((geometry) =>
  triangleMesh({ ...geometry, solid: false }).prepare(),
);

/**
 * As users get it: solid if it is closed.
 * @type {(geometry: Geometry) => TriangleMesh}
 */
export const defaultMeshOf = memoize((geometry) => triangleMesh(geometry).prepare());

/**
 * @param {Query} query
 * @param {Workload} workload
 * @param {(geometry: Geometry) => TriangleMesh} meshOf
 * @param {{ hierarchy: Hierarchy }} [options]
 * @returns {Contestant}
 */
export function solidhitContestant(query, { scene, posesA, posesB }, meshOf = surfaceOf, options) {
  const [a, b] = [meshOf(scene.a), meshOf(scene.b)];
  if (query === 'intersects') {
    return {
      time: timerOf(() => {
        for (let i = 0; i < posesA.length; i++) intersects(a, posesA[i], b, posesB[i], options);
      }),
      answers: () => posesA.map((poseA, i) => intersects(a, poseA, b, posesB[i], options)),
    };
  }
  const out = trianglePairs(a, posesA[0], b, posesB[0]);
  return {
    time: timerOf(() => {
      for (let i = 0; i < posesA.length; i++) {
        trianglePairs(a, posesA[i], b, posesB[i], options, out);
      }
    }),
    answers: () => posesA.map((poseA, i) => trianglePairs(a, poseA, b, posesB[i], options).pairs),
  };
}

/**
 * The whole workload as one call of `intersectsMany`.
 * @param {Workload} workload
 * @returns {Contestant}
 */
export function batchContestant({ scene, posesA, posesB }) {
  const [a, b] = [surfaceOf(scene.a), surfaceOf(scene.b)];
  const [packedA, packedB] = [posesA, posesB].map((poses) =>
    Float64Array.from(poses.flatMap((pose) => [...pose])),
  );
  const ask = () => intersectsMany(a, packedA, b, packedB);
  return { time: timerOf(ask), answers: () => Array.from(ask(), Boolean) };
}

/**
 * Times everything from the caller's arrays to a mesh that is ready for queries.
 * @param {Parameters<typeof triangleMesh>[0]} options
 */
export const solidhitBuildTimer = (options) =>
  timerOf(() => triangleMesh(options).prepare().dispose());

import RAPIER from '@dimforge/rapier3d-simd-compat';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { ordersOf } from '../measure/tuning.js';
import { memoize } from '../memoize.js';
import { enlarge, enlargementOf } from '../scenes/enlarge.js';

/** @import { Geometry, Scene, Setup, Workload } from '../types.js' */

await RAPIER.init();

/** Raw shapes, because the public methods of `Shape` build the tree again on every call. */
const shapesOf = memoize((/** @type {Scene} */ { a, b }) => {
  const scale = enlargementOf(a);
  const shapeOf = memoize((/** @type {Geometry} */ geometry) => {
    const { positions, indices } = enlarge(geometry, scale);
    return new RAPIER.TriMesh(positions, indices).intoRaw();
  });
  return { scale, a: shapeOf(a), b: shapeOf(b) };
});

/**
 * @param {Float64Array} pose
 * @param {number} scale
 */
function rawPose(pose, scale) {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  new Matrix4().fromArray(pose).decompose(position, rotation, new Vector3());
  return {
    position: RAPIER.VectorOps.intoRaw(position.multiplyScalar(scale)),
    rotation: RAPIER.RotationOps.intoRaw(rotation),
  };
}

/**
 * Rapier tells whether two meshes meet, but has no query for their triangle pairs.
 * @param {Workload} workload
 * @returns {Setup[]}
 */
export function rapierSetups({ scene, posesA, posesB }) {
  const { scale, a, b } = shapesOf(scene);
  const sides = [
    { shape: a, poses: posesA.map((pose) => rawPose(pose, scale)) },
    { shape: b, poses: posesB.map((pose) => rawPose(pose, scale)) },
  ];
  return ordersOf(scene).map((swapped) => {
    const [own, other] = swapped ? sides.toReversed() : sides;
    return {
      description: `intersectsShape${swapped ? ' from B' : ''}`,
      ask(pose) {
        const [p, q] = [own.poses[pose], other.poses[pose]];
        return own.shape.intersectsShape(
          p.position,
          p.rotation,
          other.shape,
          q.position,
          q.rotation,
        );
      },
    };
  });
}

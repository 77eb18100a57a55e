// As shape-operations.js, for batches, which must give the very answers of single calls.
import assert from 'node:assert/strict';
import { compose } from '../../support/poses.js';
import { anyPoint, anyPose, anyRay } from './values.js';

export function batchOperations({ api, random, shapes, meshes }) {
  const shape = () => (random.integer(0, 1) ? shapes : meshes).take();
  const several = (make) => Array.from({ length: random.pick([0, 1, 3, 5, 19]) }, make);
  const floats = (numbers) => random.pick([Float32Array, Float64Array]).from(numbers);

  /** The poses as a batch takes them, and the one at each index. */
  function posesOf(count) {
    const way = random.integer(0, 1);
    const matrix = () => compose({ position: anyPoint(random), rotation: random.quaternion() });
    const list = Array.from({ length: count }, () => (way ? anyPose(random) : [...matrix()]));
    if (way) return [list, (i) => list[i]];
    const packed = floats(list.flat());
    return [packed, (i) => packed.subarray(16 * i, 16 * i + 16)];
  }

  const ofPairs = (name, Type, optionsOf, single) => () => {
    const { length } = several(() => 0);
    const [a, b, still, options] = [shape(), shape(), anyPose(random), optionsOf()];
    const [posesA, poseA] = random.integer(0, 1) ? posesOf(length) : [still, () => still];
    const [posesB, poseB] = posesOf(length);
    const out = random.integer(0, 1) ? new Type(length) : undefined;
    return {
      call: [api[name], a, posesA, b, posesB, options, out],
      verify: (answers) =>
        assert.deepEqual(
          answers,
          Type.from({ length }, (_, i) => single(a, poseA(i), b, poseB(i), options)),
        ),
    };
  };

  return {
    intersectsMany: [
      10,
      ofPairs(
        'intersectsMany',
        Uint8Array,
        () => ({ margin: random.pick([0, 0.1]) }),
        api.intersects,
      ),
    ],
    distanceMany: [
      4,
      ofPairs(
        'distanceMany',
        Float64Array,
        () => ({ maxDistance: random.pick([undefined, 0.5]) }),
        (...given) => api.distance(...given).distance,
      ),
    ],
    castRays: [
      10,
      () => {
        const [target, pose, maxDistance] = [shape(), anyPose(random), random.pick([undefined, 1])];
        const rays = floats(several(() => Object.values(anyRay(random))).flat(2));
        return {
          call: [api.castRays, target, pose, rays, { maxDistance }],
          verify({ distances, parts }) {
            for (let i = 0; i < rays.length / 6; i++) {
              const [origin, direction] = [0, 3].map((k) => rays.slice(6 * i + k, 6 * i + k + 3));
              const hit = api.castRay(target, pose, { origin, direction, maxDistance });
              assert.deepEqual(
                [distances[i], parts[i]],
                [hit?.distance ?? Infinity, hit?.part ?? -1],
              );
            }
          },
        };
      },
    ],
  };
}

// As shape-operations.js, for selections, cross-sections and traversals.
import assert from 'node:assert/strict';
import { anyPoint, anyPose, anySize } from './values.js';

/** From (0, 0, 3) down the z axis, and then the same with no perspective. */
const CAMERAS = [
  [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.2, -1, 0, 0, 1.4, 3],
  [0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -0.5, 0, 0, 0, 0, 1],
];

export function selectionOperations({ api, random, meshes, worlds }) {
  const plane = () => ({
    normal: random.pick([random.direction(), [0, 1, 0], [1, 0, 1]]),
    constant: random.pick([0, 0.5, random.between(-1, 1)]),
  });
  const some = (least, most, make) => Array.from({ length: random.integer(least, most) }, make);
  const region = () => {
    const point = anyPoint(random);
    return random.pick([
      { planes: some(0, 6, plane) },
      { min: point, max: point.map((value) => value + 2 * anySize(random)) },
      { center: point, radius: 2 * anySize(random) },
      { camera: random.pick(CAMERAS), polygon: some(3, 8, () => anyPoint(random).slice(1)) },
    ]);
  };
  const posed = () => [meshes.take(), anyPose(random)];

  return {
    selectTriangles: [
      30,
      () => {
        const given = [...posed(), region()];
        return {
          call: [api.selectTriangles, ...given, { contained: true }],
          verify(contained) {
            const touched = api.selectTriangles(...given);
            assert.ok(contained.every((triangle) => touched.includes(triangle)));
          },
        };
      },
    ],
    selectColliders: [
      10,
      () => ({
        call: [
          api.selectColliders,
          worlds.take(),
          region(),
          { contained: random.pick([true, false]) },
        ],
        // A chain of valid poses may multiply into a bad one.
        mayThrow: ['INVALID_POSE', 'LIMIT_EXCEEDED'],
      }),
    ],
    crossSection: [
      20,
      () => {
        const [mesh, pose] = posed();
        return {
          call: [api.crossSection, mesh, pose, plane()],
          verify: (lines) => assert.ok(!mesh.solid || lines.every(({ closed }) => closed)),
        };
      },
    ],
    traverse: [
      10,
      () => {
        const [mesh, pose] = posed();
        let count = 0;
        return {
          call: [api.traverse, mesh, pose, { enter: () => true, visit: () => void count++ }],
          verify: () => assert.equal(count, mesh.triangleCount),
        };
      },
    ],
    traversePair: [
      5,
      () => ({ call: [api.traversePair, ...posed(), ...posed(), { visit: () => false }] }),
    ],
  };
}

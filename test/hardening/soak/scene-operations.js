// As shape-operations.js, for broad phases and worlds.
import assert from 'node:assert/strict';
import { memberPlans } from './members.js';
import { bound } from './shape-operations.js';
import * as any from './values.js';

const { anyPoint, anyPose, BROAD_PHASES, HIERARCHIES } = any;

function countOverlaps(boxes) {
  let count = 0;
  for (let i = 0; i < boxes.length; i += 6) {
    for (let j = 0; j < i; j += 6) {
      const meets = (k) => boxes[i + k] <= boxes[j + k + 3] && boxes[j + k] <= boxes[i + k + 3];
      if (meets(0) && meets(1) && meets(2)) count++;
    }
  }
  return count;
}

export function sceneOperations({ api, random, shapes, meshes, broadPhases, worlds, simulations }) {
  const shape = () => (random.integer(0, 1) ? shapes : meshes).take();
  const broadPhase = () => random.pick(BROAD_PHASES);
  const { creating, recordOf, within, removal, adding, onScene, onMember, parent, place } =
    memberPlans(random);

  return {
    BroadPhase: [1, () => creating(broadPhases, api.BroadPhase, { kind: broadPhase() })],
    findPairs: [
      8,
      () => {
        const corners = Array.from({ length: random.integer(0, 80) }, () => anyPoint(random));
        const boxes = random
          .pick([Float32Array, Float64Array])
          .from(corners.flatMap((low) => [...low, ...low.map((value) => value + 0.5)]));
        return {
          call: [bound(broadPhases.take(), 'findPairs'), boxes],
          verify: (pairs) => assert.equal(pairs.length / 2, countOverlaps(boxes)),
        };
      },
    ],
    'dispose of a scene': [
      0.3,
      () => ({ call: [() => random.pick([broadPhases, worlds, simulations]).disposeOne()] }),
    ],

    World: [
      0.7,
      () =>
        creating(worlds, api.World, {
          broadPhase: broadPhase(),
          hierarchy: random.pick(HIERARCHIES),
        }),
    ],
    'world.add': [
      25,
      adding(worlds, 'add', (member) => ({
        shape: shape(),
        pose: anyPose(random),
        parent: parent(member),
        fixed: random.integer(0, 3) === 0,
        sensor: random.integer(0, 7) === 0,
        group: random.pick([1, 1, 2]),
        mask: random.pick([1, 1, 2]),
      })),
    ],
    'world.addFrame': [3, adding(worlds, 'addFrame', (member) => ({ parent: parent(member) }))],
    'world.remove': [5, within(worlds, removal)],
    'node.setPose': [40, onMember(worlds, 'setPose', () => [anyPose(random)])],
    'world.setPoses': [
      5,
      onScene(worlds, 'setPoses', (member) => [[member()], Object.values(place()).flat()]),
    ],
    'world.ignorePair': [
      4,
      onScene(worlds, 'ignorePair', (member) => [member(), member(), random.pick([true, false])]),
    ],
    'world.update': [
      35,
      within(worlds, (world) => ({
        call: [bound(world, 'update'), random.pick([{}, { maxTests: 2, priority: () => 1 }])],
        after({ began, ended, colliding }) {
          const record = recordOf(world);
          assert.equal(colliding.length, record.colliding + began.length - ended.length);
          record.colliding = colliding.length;
        },
      })),
    ],
    'world.castRay': [10, onScene(worlds, 'castRay', () => [any.anyRay(random)])],
    'world.castShape': [0.3, onScene(worlds, 'castShape', () => [shape(), any.anyMotion(random)])],
    'world.overlaps': [10, onScene(worlds, 'overlaps', () => [shape(), anyPose(random)])],
    'world.nearest': [10, onScene(worlds, 'nearest', () => [shape(), anyPose(random)])],
    'world.moveAndSlide': [
      2,
      onScene(worlds, 'moveAndSlide', (member) => [member(), random.point(), { stepHeight: 0.2 }]),
    ],
  };
}

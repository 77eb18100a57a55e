// As shape-operations.js, for broad phases, worlds and simulations.
import assert from 'node:assert/strict';
import { bound } from './shape-operations.js';
import * as any from './values.js';

const { anyPoint, anyPose, BROAD_PHASES, HIERARCHIES } = any;

/** Past this many members, a scene is only taken from. */
const MOST_MEMBERS = 10;

/** A member may have gone with its parent, and a chain of valid poses may multiply into a bad one. */
const OF_A_MEMBER = ['DISPOSED', 'INVALID_OPTION', 'INVALID_POSE', 'LIMIT_EXCEEDED', 'UNSUPPORTED'];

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
  const creating = (pool, Type, options) => ({
    call: [(given) => new Type(given), options],
    after: (made) => pool.put(made),
  });
  const records = new WeakMap();
  function recordOf(scene) {
    if (!records.has(scene)) records.set(scene, { members: [], colliding: 0 });
    return records.get(scene);
  }

  /** `plan` gets a scene from the pool, and a way to pick one of its members. */
  const within = (pool, plan) => () => {
    const scene = pool.take();
    const { members } = recordOf(scene);
    const member = () => random.pick(members);
    return { mayThrow: OF_A_MEMBER, ...plan(scene, member, members) };
  };
  const removal = (scene, member, members) => {
    const [gone] = members.splice(members.indexOf(member()), 1);
    return { call: [bound(scene, 'remove'), gone], isNeverSpoilt: members.length >= MOST_MEMBERS };
  };
  const adding = (pool, name, optionsOf) =>
    within(pool, (scene, member, members) => {
      if (members.length > MOST_MEMBERS) return removal(scene, member, members);
      return {
        call: [bound(scene, name), optionsOf(member)],
        after: (made) => members.push(made),
        mayThrow: [...OF_A_MEMBER, 'INVALID_GEOMETRY'],
      };
    });
  const onScene = (pool, name, argumentsOf) =>
    within(pool, (scene, member) => ({ call: [bound(scene, name), ...argumentsOf(member)] }));
  const onMember = (pool, name, argumentsOf) =>
    within(pool, (scene, member) => {
      const chosen = member();
      return { call: chosen?.[name] ? [bound(chosen, name), ...argumentsOf()] : [() => {}] };
    });
  const parent = (member) => (random.integer(0, 3) ? undefined : member());
  const place = () => ({ position: random.point(3), rotation: random.quaternion() });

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

    Simulation: [
      0.7,
      () =>
        creating(simulations, api.Simulation, { gravity: [0, -9, 0], broadPhase: broadPhase() }),
    ],
    addBody: [
      8,
      adding(simulations, 'addBody', () => ({
        shape: shape(),
        pose: place(),
        type: random.pick(['dynamic', 'dynamic', 'fixed', 'kinematic']),
        mass: 1,
        restitution: random.between(0, 1),
      })),
    ],
    addHinge: [
      1,
      adding(simulations, 'addHinge', (member) => ({
        a: member(),
        b: parent(member),
        anchor: anyPoint(random),
        axis: random.direction(),
      })),
    ],
    'simulation.remove': [2, within(simulations, removal)],
    applyImpulse: [
      4,
      onMember(simulations, 'applyImpulse', () => [random.point(), random.point()]),
    ],
    'body.setPose': [3, onMember(simulations, 'setPose', () => [place()])],
    step: [
      1.5,
      within(simulations, (simulation, _, members) => ({
        call: [bound(simulation, 'step'), 1 / 60],
        always() {
          for (const { position, velocity, angle = 0 } of members) {
            const numbers = [
              angle,
              ...Object.values({ ...position }),
              ...Object.values({ ...velocity }),
            ];
            assert.ok(numbers.every(Number.isFinite), 'A body or a hinge is not finite.');
          }
        },
      })),
    ],
  };
}

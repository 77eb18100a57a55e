// The manual's character, inside a simulation.
import { describe, expect, it } from 'vitest';
import { capsule, cylinder, triangleMesh } from '../../src/index.ts';
import { addFloor, at, block, simulation } from '../support/dynamics.js';
import * as meshes from '../support/meshes.js';

const PERSON = capsule({ radius: 0.35, halfHeight: 0.55 });
const YAW = [0, Math.sin(0.4), 0, Math.cos(0.4)];

const addPlayer = (sim, position, options) =>
  sim.addBody({ shape: PERSON, pose: { position }, type: 'kinematic', pushForce: 0, ...options });

function frame(sim, player, speed, rotation = undefined) {
  const move = [speed / 60, -0.02, 0];
  const { position, hits, ground } = sim.world.moveAndSlide(player.collider, move);
  player.setPose({ position, rotation });
  for (const { collider } of hits) {
    if (collider !== ground?.collider)
      collider.data.push({ velocity: [speed, 0, 0], maxForce: 400 });
  }
  sim.step(1 / 60);
  return [position, ground?.collider.data.data];
}

describe.each([
  ['crate', block(0.5), 1],
  ['stack', block(0.5), 3],
  ['barrel', cylinder({ radius: 0.4, halfHeight: 0.5 }), 1],
  ['mesh crate', triangleMesh(meshes.box({ size: [1, 1, 1], segments: 2 })), 2],
])('a %s', (_, shape, count) => {
  it.each([
    ['stands', {}, () => undefined],
    ['stands with no limit to its force', { pushForce: Infinity }, () => undefined],
    ['stands turned', {}, () => YAW],
    [
      'is given back its own rotation',
      { shape: block(0.3, 0.9, 0.3) },
      (own, i) => (i ? own : [0, 0.3, 0, 0.7]),
    ],
  ])('sleeps under a character that %s', (_, options, rotationOf) => {
    const sim = simulation();
    addFloor(sim);
    const props = Array.from({ length: count }, (_, i) =>
      sim.addBody({ shape, pose: at(0.02 * i, 0.51 + 1.01 * i, 0), mass: 10, data: i }),
    );
    const player = addPlayer(sim, [0.1, count + 1, 0.05], options);
    for (let i = 0; i < 200; i++) {
      const [, ground] = frame(sim, player, 0, rotationOf(player.rotation, i));
      if (i > 150) expect([ground, props[0].sleeping]).toEqual([count - 1, true]);
    }
  });
});

it.each(['kinematic', 'fixed'])('a crate sleeps on a %s body that is posed where it is', (type) => {
  const sim = simulation();
  const pose = { position: [0.1, 1.3, 0.7], rotation: [0.01, 0.3, 0, 0.7] };
  const deck = sim.addBody({ shape: block(2, 0.1, 2), pose, type });
  const crate = sim.addBody({ shape: block(0.3), pose: at(0, 1.8, 0.7) });
  for (let i = 0; i < 120; i++) {
    deck.setPose(i % 2 ? pose : { position: deck.position, rotation: deck.rotation });
    sim.step(1 / 60);
    if (i > 90) expect(crate.sleeping).toBe(true);
  }
});

it('a character keeps up with a platform that creeps', () => {
  const sim = simulation();
  const raft = sim.addBody({ shape: block(2, 0.5, 2), type: 'kinematic', velocity: [0, 0, 3e-5] });
  const player = addPlayer(sim, [0, 1.4, 0]);
  for (let i = 0; i < 300; i++) frame(sim, player, 0);
  expect(player.position.z / raft.position.z).toBeCloseTo(1, 1);
});

describe('rollback', () => {
  function scene() {
    const sim = simulation();
    // Two decks lie in one place, so the ground is decided by a tie.
    const [deck] = ['deck', 'twin'].map((data) =>
      sim.addBody({
        shape: block(4, 0.5, 4),
        type: 'kinematic',
        velocity: [0.5, 0, 1],
        angularVelocity: [0, 0.3, 0],
        data,
      }),
    );
    const crate = sim.addBody({ shape: block(0.3), pose: at(1.2, 0.8, 0), mass: 5 });
    const player = addPlayer(sim, [0, 1.41, 0]);
    const play = (count) =>
      Array.from({ length: count }, () => [frame(sim, player, 1), crate.position]);
    return { sim, deck, crate, player, play };
  }

  it.each([
    ['nothing more', () => {}],
    ['its platform is removed', ({ sim, deck }) => sim.remove(deck)],
    ['its platform is fixed', ({ deck }) => deck.setType('fixed')],
    ['it is removed', ({ sim, player }) => sim.remove(player)],
    [
      'a pair is ignored',
      ({ sim, player, crate }) => sim.world.ignorePair(player.collider, crate.collider),
    ],
  ])('gives a riding character the same bits after %s', (_, change) => {
    for (const lead of [0, 10]) {
      const given = scene();
      given.play(lead);
      const snapshot = given.sim.snapshot();
      const expected = given.play(45);
      change(given);
      given.sim.restore(snapshot);
      expect(given.play(45)).toEqual(expected);
    }
  });

  it('brings a body back with the pairs that it ignored', () => {
    const { sim, crate, player, play } = scene();
    sim.world.ignorePair(player.collider, crate.collider);
    const snapshot = sim.snapshot();
    const expected = play(60);
    sim.remove(crate);
    sim.restore(snapshot);
    expect(play(60)).toEqual(expected);
  });
});

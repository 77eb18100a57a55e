import { intersects, triangleMesh } from 'solidhit';
import { countTests } from 'solidhit/volumes';
import { Vector3 } from 'three';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../apps/game/rules/arena.ts';
import { Autopilot } from '../../../apps/game/rules/autopilot.ts';
import { Game, STEP } from '../../../apps/game/rules/game.ts';
import { rolled } from '../../../apps/game/rules/things.ts';
import { Catalogue } from '../../../apps/game/shapes/catalogue.ts';
import { ahead, count, emptyGame, fly } from './flight.js';

const shapes = new Catalogue();
afterAll(() => shapes.dispose());

const keyholes = [...shapes.crosses, ...shapes.tees, ...shapes.tightTees];

function addKeyhole(game, distance, angle, keyhole = shapes.tees[0]) {
  return game.arena.add({
    role: 'frame',
    piece: keyhole,
    keyhole,
    position: ahead(distance),
    rotation: rolled(angle),
  });
}

/** The course's own gate, alone, 75 units ahead. */
function gameWithGate() {
  const game = emptyGame(shapes);
  Object.assign(game.course, { cursor: 75, count: 0 }).gate();
  return { game, leaves: game.arena.things.filter(({ role }) => role === 'leaf') };
}

const swingOf = ({ body: { rotation: q }, rotation }) =>
  rotation.angleTo(rotation.clone().set(q.x, q.y, q.z, q.w));

describe('shapes', () => {
  it('are all closed and face outward', () => {
    const pieces = Object.values(shapes)
      .flat()
      .filter((piece) => piece.model);
    expect(pieces.length).toBeGreaterThan(20);
    for (const { model } of pieces) {
      const mesh = triangleMesh({ positions: model.positions, indices: model.indices });
      expect(mesh.solid).toBe(true);
      mesh.dispose();
    }
  });

  it('let the ship through every keyhole, but neither its hull nor the ship askew', () => {
    for (const { mesh, offset } of keyholes) {
      const meets = (shape, angle) =>
        Array.from({ length: 40 }, (_, i) => ({
          position: [offset, 0, 0.2 * i - 4],
          rotation: rolled(angle),
        })).some((pose) => intersects(shape, pose, mesh, null));
      expect([
        meets(shapes.ship.mesh, 0),
        meets(shapes.ship.hull, 0),
        meets(shapes.ship.mesh, 0.75),
      ]).toEqual([false, true, true]);
    }
  });
});

describe('rules', () => {
  it('pay more for threading than for a roomy pass, and raise the chain', () => {
    const game = emptyGame(shapes);
    addKeyhole(game, 20, 0);
    game.arena.add({ role: 'rock', piece: shapes.rings[2], position: ahead(50) });
    game.arena.add({ role: 'rock', piece: shapes.rings[2], position: ahead(70, 14) });
    const events = fly(game, 4.5).map(({ kind, points }) => [kind, points]);
    expect(events).toEqual([
      ['thread', 250],
      ['through', 200],
    ]);
    expect(game).toMatchObject({ score: 450, chain: 3, lives: 3 });
  });

  it('give a ship for ten threads', () => {
    const game = emptyGame(shapes);
    for (let i = 1; i <= 10; i++) addKeyhole(game, 10 * i, 0);
    fly(game, 5.5);
    expect(game).toMatchObject({ threads: 10, lives: 4 });
  });

  it('take one life for a hit, bounce the ship back, and pay nothing', () => {
    const game = emptyGame(shapes);
    addKeyhole(game, 20, 0, shapes.tees[2]);
    while (game.lives === 3 && game.distance < 30) fly(game, STEP);
    expect(game.ship.velocity.z).toBeGreaterThan(0);
    fly(game, 4);
    expect(game).toMatchObject({ lives: 2, score: 0 });
    expect(game.distance).toBeGreaterThan(40);
  });

  it('let no wing tip skip a barrier at top speed', () => {
    for (let phase = 0; phase < 1; phase += 0.1) {
      const game = emptyGame(shapes);
      game.ship.position.set(1.1, 0, -1e5);
      game.ship.velocity.z = -game.cruise;
      game.arena.add({ role: 'frame', piece: shapes.tees[0], position: ahead(1e5 + 8 + phase) });
      fly(game, 0.3);
      expect(game.lives).toBe(2);
    }
  });

  it('end with the last life', () => {
    const game = emptyGame(shapes);
    for (let i = 0; i < 4; i++) addKeyhole(game, 30 + 80 * i, 0, shapes.tees[2]);
    const events = fly(game, 16);
    expect([count(events, 'crash'), count(events, 'over'), game.lives]).toEqual([2, 1, 0]);
    expect(fly(game, 1, { fire: true })).toEqual([]);
  });

  it('send a struck rock tumbling away', () => {
    const game = emptyGame(shapes);
    const { body } = game.arena.add({
      role: 'rock',
      piece: shapes.rings[0],
      position: ahead(20, 4.6),
    });
    expect(count(fly(game, 1.6), 'crash')).toBe(1);
    expect(body.velocity.z).toBeLessThan(-0.5);
    expect(Math.abs(body.angularVelocity.y)).toBeGreaterThan(0.1);
  });

  it('swing a gate that is shot, about its hinges', () => {
    const { game, leaves } = gameWithGate();
    const events = fly(game, 3.2, { fire: true });
    for (const leaf of leaves) {
      expect(swingOf(leaf)).toBeGreaterThan(1.2);
      expect(leaf.position.distanceTo(leaf.body.position)).toBeLessThan(0.05);
    }
    events.push(...fly(game, 1.5));
    expect([count(events, 'bump', 'crash'), count(events, 'through', 'thread')]).toEqual([0, 1]);
  });

  it('swing a gate that is bumped, at the cost of the chain alone', () => {
    const { game, leaves } = gameWithGate();
    game.chain = 4;
    const events = fly(game, 4.1);
    expect(Math.max(...leaves.map(swingOf))).toBeGreaterThan(0.8);
    events.push(...fly(game, 2));
    expect(count(events, 'bump')).toBeGreaterThan(0);
    expect(game).toMatchObject({ lives: 3, chain: 1, score: 0 });
  });
});

describe('the budget', () => {
  it.each([0, 1, 4])('of %i tests never delays a hit on the ship', (maxTests) => {
    const stepOfCrash = (settings) => {
      const game = emptyGame(shapes, settings);
      for (let i = 0; i < 8; i++) {
        const spin = new Vector3(0, 0, 0.3);
        game.arena.add({
          role: 'drifter',
          piece: shapes.rings[0],
          position: ahead(20 + 3.6 * i, 40),
          spin,
        });
        game.arena.add({
          role: 'mine',
          piece: shapes.mine,
          position: ahead(20 + 3.6 * i, 40),
          spin,
        });
      }
      addKeyhole(game, 20, 1);
      let steps = 0;
      for (; game.lives === 3 && steps < 200; steps++) fly(game, STEP);
      return { steps, deferred: game.touches.deferred };
    };
    const [tight, free] = [stepOfCrash({ maxTests }), stepOfCrash({ maxTests: Infinity })];
    expect(free.steps).toBeLessThan(200);
    expect(tight.steps).toBe(free.steps);
    expect(tight.deferred).toBeGreaterThan(0);
  });
});

describe('the switches', () => {
  function flight(settings) {
    const game = new Game(shapes, 5);
    const pilot = new Autopilot(game);
    fly(game, 4, pilot);
    game.arena.configure({ ...DEFAULT_SETTINGS, ...settings });
    let volumeTests = 0;
    for (let i = 0; i < 6 / STEP; i++) {
      const controls = pilot.controls();
      volumeTests += countTests(() => game.step(controls)).volumeTests;
    }
    const outcome = [game.score, game.lives, ...game.ship.position];
    game.dispose();
    return { outcome, volumeTests };
  }

  it('change the work of each hierarchy, and not the flight', () => {
    const flights = ['obb', 'cd', 'dop18', 'aabb', 'sphere'].map((hierarchy) =>
      flight({ hierarchy }),
    );
    expect(new Set(flights.map(({ volumeTests }) => volumeTests)).size).toBe(5);
    for (const { outcome } of flights) expect(outcome).toEqual(flights[0].outcome);
  });

  it('change the broad phase that is asked, and not the flight', () => {
    const kinds = ['bvh', 'axis-sort', 'sweep-and-prune', 'grid', 'octree', 'kd-tree', 'bsp-tree'];
    const finders = kinds.map((broadPhase) => {
      const game = new Game(shapes, 5);
      game.arena.configure({ ...DEFAULT_SETTINGS, broadPhase });
      const { finder } = game.arena.world.collisions;
      const findPairs = vi.spyOn(finder, 'findPairs');
      fly(game, STEP);
      expect(findPairs).toHaveBeenCalled();
      return (finder.rule ?? finder).constructor;
    });
    expect(new Set(finders).size).toBe(kinds.length);
    expect(flight({ broadPhase: 'octree' }).outcome).toEqual(flight({}).outcome);
  });

  it('leave a swinging gate on its hinges and within its limits', () => {
    const { game, leaves } = gameWithGate();
    fly(game, 1, { fire: true });
    const before = leaves.map(swingOf);
    expect(Math.min(...before)).toBeGreaterThan(0.2);
    game.arena.configure({ ...DEFAULT_SETTINGS, hierarchy: 'cd' });
    leaves.forEach((leaf, i) => expect(swingOf(leaf)).toBeCloseTo(before[i], 5));
    for (let i = 0; i < 20; i++) {
      fly(game, 0.1);
      for (const leaf of leaves) expect(swingOf(leaf)).toBeLessThan(1.95);
    }
  });
});

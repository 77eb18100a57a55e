import { describe, expect, it } from 'vitest';
import { box, halfSpace, sphere, World } from '../../src/index.js';
import { expectError } from '../support/checks.js';

const ball = sphere({ radius: 0.5 });
const at = (x) => ({ position: [x, 0.5, 0] });

/** A ball on the ground, and along x a sensor, a wall of group 2 and a wall of group 1. */
function stage() {
  const world = new World();
  const shape = box({ halfExtents: [0.5, 2, 2] });
  const ground = world.add({ shape: halfSpace(), pose: { position: [0, -0.01, 0] }, group: 4 });
  const player = world.add({ shape: ball, pose: at(0) });
  const [sensor, glass, wall] = [{ sensor: true }, { group: 2 }, {}].map((options, i) =>
    world.add({ shape, pose: at(3 * (i + 1)), fixed: true, mask: 1, ...options }),
  );
  return { world, ground, player, sensor, glass, wall };
}
const RAY = { origin: [0, 0.5, 0], direction: [1, 0, 0] };
const THROW = { from: at(0), to: at(20) };

describe('a sensor', () => {
  it('reports a mover that enters and leaves, and does not stop it', () => {
    const { world, player, sensor } = stage();
    expect(world.moveAndSlide(player, [3, 0, 0]).position.x).toBe(3);
    expect(world.update().began).toEqual([{ a: player, b: sensor }]);
    expect(world.overlaps(ball, at(3), { exclude: player })).toEqual([sensor]);
    expect(world.moveAndSlide(player, [1.5, 0, 0])).toMatchObject({ hits: [], squeezed: false });
    expect(world.update().ended).toEqual([{ a: player, b: sensor }]);
  });

  it('is passed by rays, casts and the search for the nearest', () => {
    const { world, player, glass } = stage();
    const filter = { exclude: player, mask: 3 };
    expect(world.castRay(RAY, filter).collider).toBe(glass);
    expect(world.castShape(ball, THROW, filter).collider).toBe(glass);
    expect(world.nearest(ball, at(0), filter).collider).toBe(glass);
  });
});

it('a query excludes one collider or several, and nothing else', () => {
  const { world, player, glass, wall } = stage();
  expect(world.castRay(RAY).collider).toBe(player);
  expect(world.castRay(RAY, { exclude: [player, glass] }).collider).toBe(wall);
  expectError(() => world.castRay(RAY, { exclude: 3 }), 'INVALID_OPTION', /exclude/);
  expectError(() => world.add({ shape: ball, sensor: 1 }), 'INVALID_OPTION', /sensor/);
});

it('a move looks at the groups of its mask, and says what it met and stands on', () => {
  const { world, ground, player, wall } = stage();
  const result = world.moveAndSlide(player, [20, -0.1, 0], { mask: 5 });
  expect(result.position.x).toBeCloseTo(8, 3);
  expect(result.ground.collider).toBe(ground);
  expect(result.ground.normal.y).toBeCloseTo(1, 9);
  expect(result.hits.map(({ normal }) => Math.round(normal.x) + 0)).toEqual([0, -1]);
  expect(result.hits[1].collider).toBe(wall);
  expect(result.hits[1].point.x).toBeCloseTo(8.5, 3);
});

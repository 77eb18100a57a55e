import { expect, it, vi } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../apps/game/rules/arena.ts';
import { Autopilot } from '../../../apps/game/rules/autopilot.ts';
import { Game } from '../../../apps/game/rules/game.ts';
import { Catalogue } from '../../../apps/game/shapes/catalogue.ts';
import { kernel } from '../../../dist/runtime/kernel.js';
import { count, fly } from './flight.js';

/** The blocks of kernel memory that are taken from now on, and not given back. */
function watchBlocks() {
  const { allocator } = kernel();
  const live = new Set();
  const [allocate, free] = [allocator.allocate.bind(allocator), allocator.free.bind(allocator)];
  vi.spyOn(allocator, 'allocate').mockImplementation((bytes) => {
    const block = allocate(bytes);
    live.add(block);
    return block;
  });
  vi.spyOn(allocator, 'free').mockImplementation((block) => {
    live.delete(block);
    free(block);
  });
  return live;
}

it('five minutes can be survived, get harder, and leak nothing', () => {
  const live = watchBlocks();
  const shapes = new Catalogue();
  const game = new Game(shapes, 1);
  const pilot = new Autopilot(game);
  // Drifters stay beside the lane and are most of the work, so only the first few are kept.
  game.course.drifters = () => {};
  const grinds = [];
  const minutes = [1, 2, 3, 4, 5].map(() => {
    const add = vi.spyOn(game.arena, 'add');
    const events = fly(game, 60, pilot);
    grinds.push(count(events, 'grind'));
    const obstacles = add.mock.calls.length;
    add.mockRestore();
    game.arena.configure(DEFAULT_SETTINGS);
    expect(game.lives).toBeGreaterThan(0);
    expect(game.arena.things.length).toBeLessThan(50);
    for (const kind of ['thread', 'through', 'blast'])
      expect(count(events, kind), kind).toBeGreaterThan(0);
    return { cruise: game.cruise, obstacles };
  });
  expect(grinds[0]).toBeGreaterThan(0);
  minutes
    .slice(1)
    .forEach(({ cruise }, i) => expect(cruise).toBeGreaterThan(minutes[i].cruise + 1));
  expect(minutes[4].obstacles).toBeGreaterThan(1.4 * minutes[0].obstacles);

  game.dispose();
  expect(live.size, 'the gauge sees the shapes').toBeGreaterThan(50);
  shapes.dispose();
  expect(live.size).toBe(0);
});

it('a seed repeats its flight, and another seed does not', () => {
  const shapes = new Catalogue();
  const [first, again, other] = [7, 7, 8].map((seed) => {
    const game = new Game(shapes, seed);
    const events = fly(game, 12, new Autopilot(game));
    game.dispose();
    return events.map(({ kind, point }) => [kind, ...point]);
  });
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
  shapes.dispose();
});

import { Vector3 } from 'three';
import { DEFAULT_SETTINGS } from '../../../apps/game/rules/arena.ts';
import { Game, STEP } from '../../../apps/game/rules/game.ts';

export const IDLE = { x: 0, y: 0, roll: 0, fire: false };

export const ahead = (distance, x = 0, y = 0) => new Vector3(x, y, -distance);

/** A game whose lane holds only what the test puts there. */
export function emptyGame(shapes, settings) {
  const game = new Game(shapes, 1, { ...DEFAULT_SETTINGS, ...settings });
  for (const thing of game.arena.things) game.arena.remove(thing);
  game.course.extend = () => {};
  return game;
}

/** Flies on, with fixed controls or a pilot's. Returns the events. */
export function fly(game, seconds, pilot = {}) {
  const events = [];
  for (let i = 0; i < Math.round(seconds / STEP); i++) {
    game.step(pilot.controls?.() ?? { ...IDLE, ...pilot });
    events.push(...game.events);
  }
  return events;
}

export const count = (events, ...kinds) => events.filter(({ kind }) => kinds.includes(kind)).length;

// Keys are coarse, so a keyhole draws in a ship that is nearly lined up and is not being steered.
import { type Controls, ROLL_SPEED, type Ship, STEER_SPEED } from './ship.js';
import { fitOf, type Thing } from './things.js';

const RANGE = 40;
const MOST_OFFSET = 1.5;
const MOST_TWIST = 0.55;
/** Per second. */
const PULL = 2.2;

export function withDraught(controls: Controls, ship: Ship, things: Thing[]): Controls {
  const gapTo = ({ position }: Thing): number => ship.position.z - position.z;
  const next = things.find((thing) => thing.keyhole && gapTo(thing) > -2 && gapTo(thing) < RANGE);
  if (!next?.keyhole) return controls;
  const fit = fitOf(next, next.keyhole, 1 / PULL, ship.roll);
  const [x, y, roll] = [fit.x - ship.position.x, fit.y - ship.position.y, fit.roll - ship.roll];
  if (Math.hypot(x, y) > MOST_OFFSET || Math.abs(roll) > MOST_TWIST) return controls;
  return {
    x: controls.x || (PULL * x) / STEER_SPEED,
    y: controls.y || (PULL * y) / STEER_SPEED,
    roll: controls.roll || (PULL * roll) / ROLL_SPEED,
    fire: controls.fire,
  };
}

// Flies behind the title screen, with the controls that a player has.
import { intersects } from 'solidhit';
import { MathUtils, Vector3 } from 'three';
import { circle } from '../shapes/model.js';
import type { Game } from './game.js';
import { type Controls, ROLL_SPEED, STEER_SPEED } from './ship.js';
import { depthOf, fitOf, placementAfter, rolled, type Thing } from './things.js';

interface Aim {
  x: number;
  y: number;
  roll: number;
}

const SPOTS = [0, 2, 4, 6].flatMap((radius) => circle(radius, Math.max(1, 2 * radius)));
/** Steps between second thoughts. */
const PATIENCE = 12;
/** Per second. */
const EAGERNESS = 5;
/** It keeps clear by trying a ship this much larger. */
const CAUTION = 1.35;
const SAMPLE_SPACING = 1.5;
const FIRING_RANGE = 70;

export class Autopilot {
  private aim: Aim = { x: 0, y: 0, roll: 0 };
  private steps = 0;

  constructor(private readonly game: Game) {}

  controls(): Controls {
    const { ship, arena } = this.game;
    const ahead = arena.things
      .filter(
        (thing) =>
          !thing.struck && thing.role !== 'drifter' && this.gapTo(thing) > -depthOf(thing) - 1,
      )
      .sort((a, b) => this.gapTo(a) - this.gapTo(b));
    const next = ahead.find(({ role, keyhole }) => role !== 'frame' || keyhole);
    const isTarget =
      (next?.role === 'mine' || next?.role === 'leaf') && this.gapTo(next) < FIRING_RANGE;

    if (next?.keyhole) {
      this.aim = fitOf(
        next,
        next.keyhole,
        Math.max(1 / EAGERNESS, this.secondsTo(this.gapTo(next))),
        ship.roll,
      );
    } else if (next?.role === 'leaf') {
      this.aim = { x: 0, y: 0, roll: ship.roll };
    } else if (next?.role === 'mine' && this.gapTo(next) > 16) {
      this.aim = { x: next.body.position.x, y: next.body.position.y, roll: ship.roll };
    } else if (next && this.steps++ % PATIENCE === 0) {
      const near = ahead.filter((thing) => this.gapTo(thing) < this.gapTo(next) + 8);
      this.aim = this.wayPast(near);
    }
    const toward = (error: number, speed: number): number =>
      MathUtils.clamp((EAGERNESS * error) / speed, -1, 1);
    return {
      x: toward(this.aim.x - ship.position.x, STEER_SPEED),
      y: toward(this.aim.y - ship.position.y, STEER_SPEED),
      roll: toward(this.aim.roll - ship.roll, ROLL_SPEED),
      fire: isTarget,
    };
  }

  private gapTo({ body }: Thing): number {
    return this.game.ship.position.z - body.position.z;
  }

  private secondsTo(gap: number): number {
    return gap / this.game.cruise;
  }

  /** The nearest place and roll that are clear, or the present aim if none is. */
  private wayPast(things: Thing[]): Aim {
    const { position, roll } = this.game.ship;
    const effort = (aim: Aim): number =>
      Math.hypot(aim.x - position.x, aim.y - position.y) + 2 * Math.abs(aim.roll - roll);
    const options = SPOTS.flatMap(({ x, y }) =>
      [0, 0.9, -0.9].map((turn) => ({ x, y, roll: roll + turn })),
    );
    options.sort((a, b) => effort(a) - effort(b));
    return (
      [this.aim, ...options].find((aim) => things.every((thing) => this.clears(aim, thing))) ??
      this.aim
    );
  }

  private clears({ x, y, roll }: Aim, thing: Thing): boolean {
    const { ship, shapes } = this.game;
    const [gap, reach] = [this.gapTo(thing), depthOf(thing) + shapes.ship.radius];
    for (let along = Math.max(0, gap - reach); along < gap + reach; along += SAMPLE_SPACING) {
      const pose = {
        position: new Vector3(x, y, ship.position.z - along),
        rotation: rolled(roll),
        scale: CAUTION,
      };
      if (
        intersects(
          shapes.ship.mesh,
          pose,
          thing.piece.mesh,
          placementAfter(thing, this.secondsTo(along)),
        )
      )
        return false;
    }
    return true;
  }
}

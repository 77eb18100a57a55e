import type { Shape } from 'solidhit';
import { Vector3 } from 'three';
import { NOSE } from '../shapes/ship.js';
import type { Arena } from './arena.js';
import type { Ship } from './ship.js';
import { FORWARD, type Thing, vectorOf } from './things.js';

export interface Shot {
  readonly position: Vector3;
  readonly velocity: Vector3;
  /** Seconds left. */
  life: number;
}

const SPEED = 150;
const LIFE = 0.75;
const RELOAD = 0.14;
const IMPULSE = 7;
/** A shot keeps this share of its speed and of its life when it glances off. */
const RICOCHET = 0.45;

export class Guns {
  shots: Shot[] = [];
  private wait = 0;
  private side = 1;

  constructor(
    private readonly arena: Arena,
    private readonly shape: Shape,
  ) {}

  /** Fires the two barrels in turn, always straight down the lane. Returns whether one went off. */
  trigger(isHeld: boolean, ship: Ship, seconds: number): boolean {
    this.wait -= seconds;
    if (!isHeld || this.wait > 0) return false;
    this.wait = RELOAD;
    this.side = -this.side;
    this.shots.push({
      position: new Vector3(0.72 * this.side, 0, NOSE / 2)
        .applyQuaternion(ship.rotation)
        .add(ship.position),
      velocity: FORWARD.clone().multiplyScalar(SPEED),
      life: LIFE,
    });
    return true;
  }

  /** A shot flies further in a step than a gate is thick, so each is swept. */
  fly(seconds: number, onHit: (thing: Thing, point: Vector3) => void): void {
    for (const shot of this.shots) {
      const { position, velocity } = shot;
      const end = position.clone().addScaledVector(velocity, seconds);
      const hit = this.arena.sweep(this.shape, { from: { position }, to: { position: end } });
      position.lerp(end, hit?.time ?? 1);
      shot.life -= seconds;
      if (!hit) continue;
      const { thing, point, normal } = hit;
      if (thing.role !== 'frame')
        thing.body.applyImpulse(velocity.clone().multiplyScalar(IMPULSE / SPEED), point);
      velocity.reflect(normal).multiplyScalar(RICOCHET);
      shot.life *= thing.role === 'mine' ? 0 : RICOCHET;
      onHit(thing, vectorOf(point));
    }
    this.shots = this.shots.filter(({ life }) => life > seconds);
  }
}

// The yard's rules, which need no browser.
import { type Body, type Hinge, Simulation, type Snapshot } from 'solidhit/dynamics';
import { Euler, MathUtils, Matrix4 } from 'three';
import type { Triple } from '../../model.js';
import { Character, GRAVITY, type Heading } from './character.js';
import { addGrounds, DECK, HALF_DEPTH } from './grounds.js';
import { block, LOOSE, Props } from './props.js';
import { addRagdoll } from './ragdoll.js';

export const STEP = 1 / 60;
/** Radians a second, for one turn a minute. */
const RPM = (2 * Math.PI) / 60;
/** In newton metres: enough to sweep a light crate or the ragdoll along. */
const MOTOR_TORQUE = 400;
const PADDLE_CENTRE: Triple = [2.9, 0.37, 1.2];
const PLATFORM = { halfExtents: [0.7, 0.08, 0.78] as Triple, clearance: 0.02, period: 10 };

/** It shuttles between the decks, and waits at each. */
function platformAt(seconds: number): Triple {
  const [halfWidth, halfHeight] = PLATFORM.halfExtents;
  const inset = halfWidth + PLATFORM.clearance;
  const phase = MathUtils.pingpong((2 * seconds) / PLATFORM.period);
  const share = MathUtils.smoothstep(phase, 0.2, 0.8);
  const x = MathUtils.lerp(DECK.gap[0] + inset, DECK.gap[1] - inset, share);
  return [x, DECK.height - halfHeight, (DECK.front - HALF_DEPTH) / 2];
}

export class Yard {
  private readonly simulation = new Simulation({ gravity: [0, -GRAVITY, 0] });
  readonly props = new Props(this.simulation);
  readonly character = new Character(this.props, [-4.4, 0, 0.6]);
  private readonly platform: Body;
  private readonly axle: Hinge;
  private readonly start: Snapshot;
  private motorRpm = 0;
  private steps = 0;

  constructor() {
    const { props, simulation } = this;
    addGrounds(props);
    this.platform = props.add('platform', [block(...PLATFORM.halfExtents)], {
      pose: { position: platformAt(0) },
      type: 'kinematic',
    });
    const paddle = props.add('paddle', [block(1.5, 0.35, 0.06), block(0.06, 0.35, 1.5)], {
      pose: { position: PADDLE_CENTRE },
      mass: 60,
    });
    this.axle = simulation.addHinge({ a: paddle, anchor: PADDLE_CENTRE, axis: [0, 1, 0] });
    const crates: Triple[] = [
      [-2.6, 0.3, 2.3],
      [-1.9, 0.3, 2.4],
      [-2.25, 0.9, 2.35],
      [3.6, 0.3, 2],
      [4.2, DECK.height + 0.3, -2.4],
    ];
    for (const position of crates) {
      props.add('crate', [block(0.3, 0.3, 0.3)], { pose: { position }, mass: 12, group: LOOSE });
    }
    props.add('heavy crate', [block(0.45, 0.45, 0.45)], {
      pose: { position: [0.2, 0.45, 2.6] },
      mass: 400,
      group: LOOSE,
    });
    const toppling = new Matrix4().makeRotationFromEuler(new Euler(-0.5, -0.7, 0.15, 'YXZ'));
    addRagdoll(props, toppling.setPosition(-1.8, 0.5, 0.8));
    this.start = simulation.snapshot();
  }

  /** How fast the paddle really turns, which is less than the motor's speed while it is held. */
  get paddleRpm(): number {
    return this.axle.a.angularVelocity.y / RPM;
  }

  setMotor(rpm: number): void {
    this.motorRpm = rpm;
    this.axle.setMotor({ velocity: rpm * RPM, maxForce: MOTOR_TORQUE });
  }

  step(heading: Heading): void {
    // The platform goes first, so that the character rides it.
    this.platform.setPose({ position: platformAt(++this.steps * STEP) });
    this.character.walk(heading, STEP);
    this.simulation.step(STEP);
  }

  /** Puts everything back. The motor keeps its setting. */
  reset(): void {
    this.simulation.restore(this.start);
    this.character.reset();
    this.steps = 0;
    this.setMotor(this.motorRpm);
  }

  dispose(): void {
    this.simulation.dispose();
    this.props.dispose();
  }
}

import { Euler, MathUtils, Quaternion, Vector3 } from 'three';

/** Each axis runs from -1 to 1. Positive is right, up and anticlockwise. */
export interface Controls {
  x: number;
  y: number;
  roll: number;
  fire: boolean;
}

export const LANE_RADIUS = 6.5;
export const STEER_SPEED = 13;
export const ROLL_SPEED = 3.8;

// Rates, per second, at which the ship's motion follows what is asked of it.
const STEER_RESPONSE = 11;
const ROLL_RESPONSE = 16;
const THRUST_RESPONSE = 1.8;

/** Radians of pitch and yaw for each unit of sideways speed. */
const LEAN = 0.014;

/** Its `position` and `rotation` make it a pose. */
export class Ship {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly velocity = new Vector3();
  roll = 0;
  rollSpeed = 0;

  fly(controls: Controls, cruise: number, seconds: number): void {
    const { position, velocity } = this;
    const speed = STEER_SPEED / Math.max(1, Math.hypot(controls.x, controls.y));
    velocity.x = MathUtils.damp(velocity.x, controls.x * speed, STEER_RESPONSE, seconds);
    velocity.y = MathUtils.damp(velocity.y, controls.y * speed, STEER_RESPONSE, seconds);
    velocity.z = MathUtils.damp(velocity.z, -cruise, THRUST_RESPONSE, seconds);
    this.rollSpeed = MathUtils.damp(
      this.rollSpeed,
      controls.roll * ROLL_SPEED,
      ROLL_RESPONSE,
      seconds,
    );
    position.addScaledVector(velocity, seconds);
    this.roll += this.rollSpeed * seconds;

    const inward = Math.min(1, LANE_RADIUS / Math.hypot(position.x, position.y));
    position.x *= inward;
    position.y *= inward;
    this.rotation.setFromEuler(new Euler(LEAN * velocity.y, -LEAN * velocity.x, this.roll));
  }
}

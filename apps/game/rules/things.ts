import type { Vec3 } from 'solidhit';
import type { Body } from 'solidhit/dynamics';
import { MathUtils, Quaternion, Vector3 } from 'three';
import type { Keyhole, Piece } from '../shapes/catalogue.js';

export const FORWARD = new Vector3(0, 0, -1);
export const Z_AXIS = new Vector3(0, 0, 1);

/** What the course asks for. */
export interface Plan {
  /** A `drifter` is a rock beside the lane. A `frame` holds a leaf or a rotor, or is a keyhole. */
  readonly role: 'rock' | 'drifter' | 'mine' | 'frame' | 'leaf' | 'rotor';
  readonly piece: Piece;
  readonly position: Vector3;
  readonly rotation?: Quaternion;
  readonly velocity?: Vector3;
  readonly spin?: Vector3;
  /** Through `position`. */
  readonly hinge?: { axis: Vector3; limits?: [number, number] };
  /** The frame that this part belongs to. Touching the part forfeits the frame's reward. */
  readonly frame?: Thing;
  readonly keyhole?: Keyhole;
}

/** Something in the ship's way. */
export interface Thing extends Plan {
  body: Body;
  /** The ship has touched it, and now passes through it. */
  struck: boolean;
  /** The ship's convex hull has touched it. */
  grazed: boolean;
  /** The ship has been inside its convex hull. */
  entered: boolean;
  /** It can earn nothing more. */
  settled: boolean;
  /** It has been shot. */
  shot: boolean;
}

export interface Placement {
  position: Vector3;
  rotation: Quaternion;
}

export const vectorOf = ({ x, y, z }: Vec3): Vector3 => new Vector3(x, y, z);

export const rolled = (angle: number): Quaternion =>
  new Quaternion().setFromAxisAngle(Z_AXIS, angle);

/** How far it reaches along the lane, to either side of its origin. */
export const depthOf = ({ role, piece }: Thing): number =>
  role === 'frame' || role === 'rotor' ? 1 : piece.radius;

/** Where it will be if it keeps its velocities. */
export function placementAfter({ body }: Thing, seconds: number): Placement {
  const spin = vectorOf(body.angularVelocity);
  const angle = spin.length() * seconds;
  const { x, y, z, w } = body.rotation;
  return {
    position: vectorOf(body.position).addScaledVector(body.velocity, seconds),
    rotation: new Quaternion()
      .setFromAxisAngle(spin.normalize(), angle)
      .multiply(new Quaternion(x, y, z, w)),
  };
}

/** Where a ship fits a keyhole after some time, with the fitting roll that is nearest to `roll`. */
export function fitOf(
  thing: Thing,
  { offset, period }: Keyhole,
  seconds: number,
  roll: number,
): { x: number; y: number; roll: number } {
  const { z, w } = placementAfter(thing, seconds).rotation;
  const angle = 2 * Math.atan2(z, w);
  const turn = MathUtils.euclideanModulo(angle - roll + period / 2, period) - period / 2;
  return { x: offset * Math.cos(angle), y: offset * Math.sin(angle), roll: roll + turn };
}

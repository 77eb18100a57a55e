import { type Contact, contacts } from 'solidhit';
import { massProperties, resolveImpact } from 'solidhit/dynamics';
import { MathUtils, type Vector3 } from 'three';
import type { Piece } from '../shapes/catalogue.js';
import type { Ship } from './ship.js';
import { FORWARD, placementAfter, type Thing, vectorOf } from './things.js';

const SHIP_MASS = 3;

/** A wing can cut right through in one step. Contacts are sought from before that, this far off. */
const REACH = 1.5;

/** The fastest that a bounce throws the ship back, so that a crash stays easy to follow. */
const MOST_RECOIL = 9;

/** Bounces the ship and a thing off each other, and returns where they met. */
export function bounce(ship: Ship, piece: Piece, thing: Thing, seconds: number): Vector3 {
  const { body } = thing;
  const pose = placementAfter(thing, 0);
  const before = {
    position: ship.position.clone().addScaledVector(ship.velocity, -seconds),
    rotation: ship.rotation,
  };
  const found = contacts(piece.mesh, before, thing.piece.mesh, pose, { margin: REACH }).contacts;
  const contact = found.reduce<Contact | undefined>(
    (a, b) => (a && a.depth >= b.depth ? a : b),
    undefined,
  );
  if (!contact) return ship.position.clone();

  const { point } = contact;
  // A nose in the seam between two leaves would only wedge them against their hinges.
  const normal = thing.role === 'leaf' ? FORWARD : contact.normal;
  const other =
    thing.role === 'frame' || thing.role === 'rotor'
      ? null
      : {
          ...massProperties(thing.piece.mesh, { mass: body.mass, pose }),
          velocity: body.velocity,
          angularVelocity: body.angularVelocity,
        };
  const { a, impulse } = resolveImpact(
    { mass: SHIP_MASS, centerOfMass: ship.position, velocity: ship.velocity },
    other,
    { point, normal, restitution: 0.45, friction: 0.2 },
  );
  if (other) body.applyImpulse(impulse, point);
  ship.velocity.copy(a.velocity).setZ(Math.min(a.velocity.z, MOST_RECOIL));
  const twist = vectorOf(point).sub(ship.position).cross(vectorOf(impulse)).z;
  ship.rollSpeed -= MathUtils.clamp(twist / SHIP_MASS, -8, 8);
  return vectorOf(point);
}

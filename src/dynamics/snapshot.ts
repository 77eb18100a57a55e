// Saves all that decides a simulation's future, and puts it back.
import type { MotorSettings } from '../runtime/joint-record.js';
import type { SavedMemory } from '../runtime/kernel-simulation.js';
import type { BodyOwner, RigidBody, SavedBody } from './body.js';
import { restoreColliders, saveColliders, type SavedColliders } from './collider-state.js';
import type { EventLog, SavedEvents } from './events.js';
import type { JointHandle } from './joints/joint.js';
import type { Slots } from './slots.js';

export interface Contents {
  readonly owner: BodyOwner;
  readonly bodies: Slots<RigidBody>;
  readonly joints: Slots<JointHandle>;
  readonly log: EventLog;
}

export interface SavedContents {
  readonly memory: SavedMemory;
  readonly bodies: readonly (RigidBody | null)[];
  readonly joints: readonly (JointHandle | null)[];
  readonly bodyStates: ReadonlyMap<RigidBody, SavedBody>;
  readonly colliders: SavedColliders;
  readonly motors: ReadonlyMap<JointHandle, MotorSettings | null>;
  readonly events: SavedEvents;
  readonly isDisturbed: boolean;
}

export function save({ owner, bodies, joints, log }: Contents): SavedContents {
  return {
    memory: owner.memory.save(),
    bodies: [...bodies.items],
    joints: [...joints.items],
    bodyStates: new Map(bodies.present.map((body) => [body, body.save()])),
    colliders: saveColliders(bodies.present),
    motors: new Map(joints.present.map((joint) => [joint, joint.motor])),
    events: log.save(),
    isDisturbed: owner.isDisturbed,
  };
}

/** What was added since is removed, and what was removed comes back under the same handle. */
export function restore({ owner, bodies, joints, log }: Contents, saved: SavedContents): void {
  for (const [body, state] of saved.bodyStates) body.checkRestorable(state);
  owner.memory.reserveFor(saved.memory);

  for (const joint of joints.present) if (!saved.motors.has(joint)) joint.detach(owner);
  for (const body of bodies.present) if (!saved.bodyStates.has(body)) body.release();
  owner.memory.restore(saved.memory);
  bodies.assign(saved.bodies);
  joints.assign(saved.joints);
  for (const [body, state] of saved.bodyStates) body.restore(owner, state);
  restoreColliders(owner.world, saved.colliders);
  for (const [joint, motor] of saved.motors) {
    joint.motor = motor;
    if (!joint.owner) joint.attach(owner);
  }
  log.restore(saved.events);
  for (const joint of log.events.broken) joint.broken = true;
  owner.isDisturbed = saved.isDisturbed;
}

import { toMatrix } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { axesOf, fromFrame, turnBetween } from '../math/frames.js';
import { readFlag, readOptions } from '../math/options.js';
import { type Pose, POSE_LENGTH } from '../math/pose.js';
import { add, cross, subtract, times, vec3, vectorAt } from '../math/vec3.js';
import { type Quat, readVector, type Vec3, type Vec3Like } from '../math/vectors.js';
import { BodyRecord, type Build } from '../runtime/body-record.js';
import type { KernelSimulation } from '../runtime/kernel-simulation.js';
import type { ColliderNode } from '../world/scene-node.js';
import type { World } from '../world/world.js';
import { type BodySettings, readRate } from './body-options.js';
import { buildOf, withLockedRotation } from './build.js';
import { isSameStretch, type Placement, readPlacement } from './placement.js';
import type { Body, Hinge } from './types.js';

const POSE_OPTIONS = ['teleport'] as const;

/** On its way from a record to a collider. */
const latestPose = /* @__PURE__ */ new Float64Array(POSE_LENGTH);

/** What a body needs of its simulation. */
export interface BodyOwner {
  readonly memory: KernelSimulation;
  readonly world: World<Body>;
  /** Set when a body appears or jumps, so that the next step runs even if all are asleep. */
  isDisturbed: boolean;
}

/** What a body needs of its hinges. */
export interface BodyHinge extends Hinge {
  readonly a: RigidBody;
  readonly b: RigidBody | null;
  forgetMotion(owner: BodyOwner): void;
}

export function removed(name: string): SolidhitError {
  return new SolidhitError(
    'DISPOSED',
    `${name} has been removed from its simulation, or the simulation disposed of; add it again.`,
  );
}

/** A handle on a record in the kernel's memory. */
export class RigidBody implements Body {
  /** Leads from a proxy, whose traps would run in the middle of a change, to the body itself. */
  readonly self: RigidBody = this;
  readonly collider: ColliderNode<Body>;
  readonly record: BodyRecord;
  readonly hinges: BodyHinge[] = [];
  readonly isDynamic: boolean;
  data: unknown;
  /** null once removed. */
  owner: BodyOwner | null;
  private build: Build;
  private stretch: Float64Array;
  private revision: number;
  /** For a kinematic body that has been given a pose: where it was. */
  private departure: Placement | null = null;
  /** During that step: where it is going, and its own velocities. */
  private arrival: { placement: Placement; velocity: Vec3; spin: Vec3 } | null = null;

  constructor(
    owner: BodyOwner,
    readonly slot: number,
    private readonly settings: BodySettings,
  ) {
    const { shape, type, placement, group, mask } = settings;
    this.isDynamic = type === 'dynamic';
    this.data = settings.data;
    this.stretch = placement.stretch;
    this.build = this.measure(shape, placement.stretch);
    owner.memory.clearBody(slot);
    this.record = new BodyRecord(owner.memory, slot);
    const fixed = type === 'fixed';
    const pose = toMatrix(placement.stretch);
    this.collider = owner.world.add({
      shape,
      pose,
      fixed,
      group,
      mask,
      data: this,
    }) as ColliderNode<Body>;
    this.revision = this.collider.use.body.retain().revision;
    this.owner = owner;

    this.record.setTraits(this.settings);
    this.record.velocity = settings.velocity;
    if (!settings.lockRotation) this.record.spin = settings.spin;
    this.record.setBuild(this.build, this.stretch);
    this.place(placement);
    owner.isDisturbed = true;
  }

  get position(): Vec3 {
    return this.record.position;
  }

  get rotation(): Quat {
    return this.record.rotation;
  }

  get velocity(): Vec3 {
    return this.record.velocity;
  }

  get angularVelocity(): Vec3 {
    return this.record.spin;
  }

  get mass(): number {
    return this.build.mass;
  }

  get sleeping(): boolean {
    return this.record.isAsleep;
  }

  applyImpulse(impulse: Vec3Like, point?: Vec3Like): void {
    const linear = readVector(impulse, 'impulse');
    const angular = this.momentOf(linear, point);
    if (this.wake()) this.record.addImpulse(linear, angular);
  }

  applyForce(force: Vec3Like, point?: Vec3Like): void {
    const linear = readVector(force, 'force');
    const angular = this.momentOf(linear, point);
    if (!this.wake()) return;
    this.record.addForce(linear);
    this.record.addTorque(angular);
  }

  applyTorque(torque: Vec3Like): void {
    const angular = readVector(torque, 'torque');
    if (this.wake()) this.record.addTorque(angular);
  }

  setVelocity(velocity: Vec3Like): void {
    const vector = readRate(velocity, 'velocity', this.settings.type);
    this.wake();
    this.record.velocity = vector;
  }

  setAngularVelocity(angularVelocity: Vec3Like): void {
    const vector = readRate(angularVelocity, 'angularVelocity', this.settings.type);
    this.wake();
    if (!this.settings.lockRotation) this.record.spin = vector;
  }

  setPose(pose: Pose, options?: { teleport?: boolean }): void {
    const placement = readPlacement(pose);
    const teleports =
      readFlag(readOptions(options, 'setPose', POSE_OPTIONS).teleport, 'teleport') ?? false;
    this.checkPresent();
    const isRescaled = !isSameStretch(this.stretch, placement.stretch);
    if (isRescaled) this.rebuild(placement.stretch);
    const travels = this.settings.type === 'kinematic' && !teleports;
    this.departure = travels ? (this.departure ?? this.placement) : null;
    this.place(placement);
    if (!travels || isRescaled) this.disturb();
  }

  /** Returns whether it is dynamic. */
  wake(): boolean {
    this.checkPresent();
    this.record.wake();
    return this.isDynamic;
  }

  /** Readies its shape for a step, and sets a kinematic body off towards the pose it was given. */
  prepare(seconds: number): void {
    const { body } = this.collider.use;
    if (body.revision !== this.revision) this.followDeformation();
    this.record.setShape(body.isEmpty ? 0 : body.ready());
    const { departure } = this;
    if (!departure) return;
    const { placement, velocity, angularVelocity } = this;
    this.arrival = { placement, velocity, spin: angularVelocity };
    this.departure = null;
    this.place(departure);
    this.record.velocity = times(subtract(placement.position, departure.position), 1 / seconds);
    this.record.spin = times(turnBetween(departure.rotation, placement.rotation), 1 / seconds);
  }

  moveCollider(): void {
    this.record.copyPose(latestPose);
    this.collider.setLocal(latestPose, 0);
  }

  /** Returns to where its collider is, and stops if it was out of range. */
  goBack(): void {
    const { isInRange, velocity, spin } = this.record;
    const last = this.collider.local;
    const { rotation } = readPlacement(toMatrix(Float64Array.of(...last.slice(0, 9), 0, 0, 0)));
    const owner = this.checkPresent();
    owner.memory.clearBody(this.slot);
    this.record.setTraits(this.settings);
    this.record.setBuild(this.build, this.stretch);
    this.place({ position: vectorAt(last, 9), rotation, stretch: this.stretch });
    if (isInRange) {
      this.record.velocity = velocity;
      this.record.spin = spin;
    }
    for (const hinge of this.hinges) hinge.forgetMotion(owner);
    this.disturb();
  }

  /** Ends what was asked for one step. */
  conclude(): void {
    const { arrival } = this;
    this.record.clearForces();
    if (!arrival) return;
    this.arrival = null;
    this.place(arrival.placement);
    this.record.velocity = arrival.velocity;
    this.record.spin = arrival.spin;
  }

  /** Leaves it with a copy of its last state. */
  release(): void {
    this.record.release();
    this.owner = null;
    this.collider.use.body.free();
  }

  private get placement(): Placement {
    return { position: this.position, rotation: this.rotation, stretch: this.stretch };
  }

  private checkPresent(): BodyOwner {
    if (this.owner) return this.owner;
    throw removed('This body');
  }

  private measure(shape: BodySettings['shape'], stretch: Float64Array): Build {
    const { mass, density, lockRotation } = this.settings;
    const build = buildOf(shape, stretch, this.isDynamic ? { mass, density } : null);
    return lockRotation ? withLockedRotation(build) : build;
  }

  private rebuild(stretch: Float64Array): void {
    this.build = this.measure(this.collider.use.handle, stretch);
    this.stretch = stretch;
    this.record.setBuild(this.build, this.stretch);
  }

  private followDeformation(): void {
    this.rebuild(this.stretch);
    this.revision = this.collider.use.body.revision;
    this.place(this.placement);
    this.disturb();
  }

  private disturb(): void {
    const owner = this.checkPresent();
    owner.memory.forgetContacts(this.slot);
    owner.isDisturbed = true;
    this.wake();
    for (const { a, b } of this.hinges) (a === this ? b : a)?.wake();
  }

  private place({ position, rotation }: Placement): void {
    this.checkPresent();
    const centre = add(position, fromFrame(axesOf(rotation), this.build.centre));
    this.record.place(position, rotation, centre);
    this.moveCollider();
  }

  private momentOf(vector: Vec3, point: Vec3Like | undefined): Vec3 {
    if (point === undefined) return vec3(0, 0, 0);
    return cross(subtract(readVector(point, 'point'), this.record.centre), vector);
  }
}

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
import { shapeBody } from '../shapes/shape-handle.js';
import { type BodySettings, checkType, readRate } from './body-options.js';
import { buildOf, withLockedRotation } from './build.js';
import { isSamePlace, isSameStretch, type Placement, readPlacement } from './placement.js';
import type { Joint } from './joints/types.js';
import { type Push, readPush } from './push.js';
import type { Body, BodyType, PushOptions } from './types.js';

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

/** What a body needs of its joints. */
export interface BodyJoint extends Joint {
  readonly a: RigidBody;
  readonly b: RigidBody | null;
  readonly collides: boolean;
  /** Writes its record afresh, with no memory of any motion. */
  reset(): void;
}

/** All that can change of a body outside its record. */
export interface SavedBody {
  readonly settings: BodySettings;
  readonly build: Build;
  readonly stretch: Float64Array;
  readonly revision: number;
  readonly departure: Placement | null;
  readonly pushes: readonly Push[] | null;
}

export function removed(name: string): SolidhitError {
  return new SolidhitError(
    'DISPOSED',
    `${name} has been removed from its simulation, or the simulation disposed of; add it again.`,
  );
}

function measure(
  settings: BodySettings,
  shape: BodySettings['shape'],
  stretch: Float64Array,
): Build {
  const { type, mass, density, lockRotation } = settings;
  const build = buildOf(shape, stretch, type === 'dynamic' ? { mass, density } : null);
  return lockRotation ? withLockedRotation(build) : build;
}

/** A handle on a record in the kernel's memory. */
export class RigidBody implements Body {
  /** Leads from a proxy, whose traps would run in the middle of a change, to the body itself. */
  readonly self: RigidBody = this;
  collider: ColliderNode<Body>;
  readonly record: BodyRecord;
  readonly joints: BodyJoint[] = [];
  /** Of each collider that it has, so that a new one wins and loses the same ties. */
  private readonly serial: number;
  readonly isSensor: boolean;
  isDynamic: boolean;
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
  /** For the next step; null for none. */
  pushes: readonly Push[] | null = null;

  constructor(
    owner: BodyOwner,
    slot: number,
    private settings: BodySettings,
  ) {
    const { shape, type, placement } = settings;
    this.isDynamic = type === 'dynamic';
    this.isSensor = settings.sensor;
    this.data = settings.data;
    this.stretch = placement.stretch;
    this.build = measure(settings, shape, placement.stretch);
    owner.memory.clearBody(slot);
    this.record = new BodyRecord(owner.memory, slot);
    this.collider = this.addCollider(owner, settings, shape);
    this.serial = this.collider.serial;
    this.revision = this.collider.use.body.revision;
    this.owner = owner;

    this.record.setTraits(this.settings);
    this.record.velocity = settings.velocity;
    if (!settings.lockRotation) this.record.spin = settings.spin;
    this.record.setBuild(this.build, this.stretch);
    this.place(placement);
    owner.isDisturbed = true;
  }

  get slot(): number {
    return this.record.slot;
  }

  set slot(slot: number) {
    this.record.slot = slot;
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

  get type(): BodyType {
    return this.settings.type;
  }

  /** Of mass, in the shape's frame. */
  get localCentre(): Vec3 {
    return this.build.centre;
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

  push(options: PushOptions): void {
    const push = readPush(options);
    if (this.wake()) this.pushes = [...(this.pushes ?? []), push];
  }

  setType(type: BodyType): void {
    checkType(type);
    const owner = this.checkPresent();
    if (type === this.type) return;
    const settings = { ...this.settings, type };
    const build = measure(settings, this.collider.use.handle, this.stretch);
    const { record, placement } = this;
    const { centre, velocity, spin } = record;
    this.takeSettings(owner, settings);
    this.departure = this.pushes = null;
    owner.memory.clearBody(this.slot);
    record.setTraits(settings);
    this.setBuild(build, this.stretch);
    this.place(placement);
    if (type !== 'fixed') {
      record.velocity = add(velocity, cross(spin, subtract(record.centre, centre)));
      record.spin = spin;
    }
    for (const joint of this.joints) joint.reset();
    this.disturb();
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
    // Telling a still body each frame to stay where it is must not keep what rests on it awake.
    if (!this.isDynamic && !isRescaled && !this.departure && isSamePlace(this.placement, placement))
      return;
    this.departure = travels ? (this.departure ?? this.placement) : null;
    this.place(placement);
    if (isRescaled) for (const joint of this.joints) joint.reset();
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
    // It may have been resting on what it now ignores.
    if (this.collider.isRefiltered) this.wake();
    this.collider.isRefiltered = false;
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
    this.disturb();
  }

  /** Ends what was asked for one step. */
  conclude(): void {
    const { arrival } = this;
    this.record.clearForces();
    this.pushes = null;
    if (!arrival) return;
    this.arrival = null;
    this.place(arrival.placement);
    this.record.velocity = arrival.velocity;
    this.record.spin = arrival.spin;
  }

  /** Leaves it with a copy of its last state. */
  release(): void {
    this.dropCollider(this.checkPresent());
    this.record.release();
    this.owner = null;
  }

  save(): SavedBody {
    const { settings, build, stretch, revision, departure, pushes } = this;
    return { settings, build, stretch, revision, departure, pushes };
  }

  /** One that has been removed needs its shape again. */
  checkRestorable({ settings }: SavedBody): void {
    if (!this.owner) shapeBody(settings.shape, 'The shape of a body that the snapshot brings back');
  }

  /** Its record has been put back. */
  restore(owner: BodyOwner, saved: SavedBody): void {
    this.takeSettings(owner, saved.settings);
    this.owner = owner;
    this.record.reclaim();
    this.build = saved.build;
    this.stretch = saved.stretch;
    this.revision = saved.revision;
    this.departure = saved.departure;
    this.pushes = saved.pushes;
    this.moveCollider();
  }

  private get placement(): Placement {
    return { position: this.position, rotation: this.rotation, stretch: this.stretch };
  }

  private checkPresent(): BodyOwner {
    if (this.owner) return this.owner;
    throw removed('This body');
  }

  /** The body holds its shape too, in case the collider is taken out of the world. */
  private addCollider(
    { world }: BodyOwner,
    settings: BodySettings,
    shape: BodySettings['shape'],
  ): ColliderNode<Body> {
    const { type, placement, group, mask } = settings;
    const options = {
      shape,
      pose: toMatrix(placement.stretch),
      fixed: type === 'fixed',
      group,
      mask,
    };
    const collider = world.add({
      ...options,
      sensor: settings.sensor,
      data: this,
    }) as ColliderNode<Body>;
    collider.use.body.retain();
    return collider;
  }

  private dropCollider({ world }: BodyOwner): void {
    if (this.collider.owner) world.remove(this.collider);
    this.collider.use.body.free();
  }

  /** A collider is fixed for life or not at all, so that may take a new one. */
  private takeSettings(owner: BodyOwner, settings: BodySettings): void {
    if (!this.owner) this.collider = this.addCollider(owner, settings, settings.shape);
    else if (this.collider.fixed !== (settings.type === 'fixed')) {
      const collider = this.addCollider(owner, settings, this.collider.use.handle);
      for (const other of this.collider.ignored ?? [])
        owner.world.ignorePair(collider, other as ColliderNode<Body>);
      this.dropCollider(owner);
      this.collider = collider;
    }
    this.collider.serial = this.serial;
    this.settings = settings;
    this.isDynamic = settings.type === 'dynamic';
  }

  private setBuild(build: Build, stretch: Float64Array): void {
    this.build = build;
    this.stretch = stretch;
    this.record.setBuild(build, stretch);
  }

  private rebuild(stretch: Float64Array): void {
    this.setBuild(measure(this.settings, this.collider.use.handle, stretch), stretch);
  }

  private followDeformation(): void {
    this.rebuild(this.stretch);
    this.revision = this.collider.use.body.revision;
    this.place(this.placement);
    for (const joint of this.joints) joint.reset();
    this.disturb();
  }

  private disturb(): void {
    const owner = this.checkPresent();
    owner.memory.forgetContacts(this.slot);
    owner.isDisturbed = true;
    this.wake();
    for (const { a, b } of this.joints) (a === this ? b : a)?.wake();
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

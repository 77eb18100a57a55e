import { toMatrix } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { readFlag, readOptions } from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { add, cross, subtract, times, vec3, vectorAt } from '../math/vec3.js';
import type { Quat, Vec3, Vec3Like } from '../math/vectors.js';
import * as record from '../runtime/body-record.js';
import type { KernelSimulation } from '../runtime/kernel-simulation.js';
import { kernel } from '../runtime/kernel.js';
import type { ColliderNode } from '../world/scene-node.js';
import type { World } from '../world/world.js';
import { type BodySettings, readRate, readVector } from './body-options.js';
import { type Build, buildOf, withLockedRotation } from './build.js';
import type { HingeJoint } from './hinge.js';
import {
  isSameStretch,
  mapVector,
  type Placement,
  readPlacement,
  rotate,
  turnBetween,
} from './placement.js';
import type { Body } from './types.js';

/** Above anything that valid input gives, and low enough that its square is finite. */
const MOST_STATE = 1e130;

/** What a body needs of its simulation. */
export interface BodyOwner {
  readonly memory: KernelSimulation;
  readonly world: World<Body>;
  /** Set when a body appears or jumps, so that the next step runs even if all are asleep. */
  isDisturbed: boolean;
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
  readonly hinges: HingeJoint[] = [];
  readonly isDynamic: boolean;
  data: unknown;
  /** null once removed. */
  owner: BodyOwner | null;
  private build: Build;
  private stretch: Float64Array;
  private revision: number;
  /** Its record, as it was when removed. */
  private remains: Float64Array | null = null;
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

    this.writeSettings();
    this.write(record.VELOCITY, settings.velocity);
    if (!settings.lockRotation) this.write(record.SPIN, settings.spin);
    this.writeBuild();
    this.place(placement);
    owner.isDisturbed = true;
  }

  get position(): Vec3 {
    return this.read(record.POSE + 9);
  }

  get rotation(): Quat {
    const { numbers } = this;
    const at = this.at + record.ROTATION;
    return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], w: numbers[at + 3] };
  }

  get velocity(): Vec3 {
    return this.read(record.VELOCITY);
  }

  get angularVelocity(): Vec3 {
    return this.read(record.SPIN);
  }

  get mass(): number {
    return this.build.mass;
  }

  get sleeping(): boolean {
    return this.owner !== null && kernel().u32[2 * this.at + record.IS_ASLEEP] !== 0;
  }

  applyImpulse(impulse: Vec3Like, point?: Vec3Like): void {
    const linear = readVector(impulse, 'impulse');
    const angular = this.momentOf(linear, point);
    if (!this.wake()) return;
    this.addTo(record.VELOCITY, times(linear, 1 / this.mass));
    this.addTo(record.SPIN, mapVector(this.numbers, this.at + record.INVERSE_INERTIA, angular));
  }

  applyForce(force: Vec3Like, point?: Vec3Like): void {
    const linear = readVector(force, 'force');
    const angular = this.momentOf(linear, point);
    if (!this.wake()) return;
    this.addTo(record.FORCE, linear);
    this.addTo(record.TORQUE, angular);
  }

  applyTorque(torque: Vec3Like): void {
    const angular = readVector(torque, 'torque');
    if (this.wake()) this.addTo(record.TORQUE, angular);
  }

  setVelocity(velocity: Vec3Like): void {
    const vector = readRate(velocity, 'velocity', this.settings.type);
    this.wake();
    this.write(record.VELOCITY, vector);
  }

  setAngularVelocity(angularVelocity: Vec3Like): void {
    const vector = readRate(angularVelocity, 'angularVelocity', this.settings.type);
    this.wake();
    if (!this.settings.lockRotation) this.write(record.SPIN, vector);
  }

  setPose(pose: Pose, options?: { teleport?: boolean }): void {
    const placement = readPlacement(pose);
    const teleports = readFlag(readOptions(options).teleport, 'teleport') ?? false;
    this.checkPresent();
    const isRescaled = !isSameStretch(this.stretch, placement.stretch);
    if (isRescaled) this.rebuild(placement.stretch);
    const travels = this.settings.type === 'kinematic' && !teleports;
    this.departure = travels ? (this.departure ?? this.placement) : null;
    this.place(placement);
    if (!travels || isRescaled) this.disturb();
  }

  /** The index of its record in `numbers`. */
  get at(): number {
    return this.owner ? this.owner.memory.bodyAt(this.slot) : 0;
  }

  /** Returns whether it is dynamic. */
  wake(): boolean {
    this.checkPresent();
    kernel().u32[2 * this.at + record.IS_ASLEEP] = 0;
    this.numbers[this.at + record.STILL_FOR] = 0;
    this.numbers[this.at + record.STAY_TIME] = 0;
    return this.isDynamic;
  }

  /** Readies its shape for a step, and sets a kinematic body off towards the pose it was given. */
  prepare(seconds: number): void {
    const { body } = this.collider.use;
    if (body.revision !== this.revision) this.followDeformation();
    const shape = body.isEmpty ? 0 : body.ready();
    kernel().u32[2 * this.at + record.SHAPE] = shape;
    const { departure } = this;
    if (!departure) return;
    const { placement, velocity, angularVelocity } = this;
    this.arrival = { placement, velocity, spin: angularVelocity };
    this.departure = null;
    this.place(departure);
    this.write(
      record.VELOCITY,
      times(subtract(placement.position, departure.position), 1 / seconds),
    );
    this.write(
      record.SPIN,
      times(turnBetween(departure.rotation, placement.rotation), 1 / seconds),
    );
  }

  /** False once a step has overflowed. The kernel must not be given such a body again. */
  get isInRange(): boolean {
    const { numbers, at } = this;
    let sum = 0;
    for (let i = at; i < at + 3; i++) {
      sum += Math.abs(numbers[i + record.CENTRE]) + Math.abs(numbers[i + record.ROTATION]);
      sum += Math.abs(numbers[i + record.VELOCITY]) + Math.abs(numbers[i + record.SPIN]);
    }
    return sum <= MOST_STATE;
  }

  /** Returns to where its collider is, and stops if it was out of range. */
  goBack(): void {
    const { isInRange, velocity, angularVelocity } = this;
    const last = this.collider.local;
    const { rotation } = readPlacement(toMatrix(Float64Array.of(...last.slice(0, 9), 0, 0, 0)));
    const owner = this.checkPresent();
    owner.memory.clearBody(this.slot);
    this.writeSettings();
    this.writeBuild();
    this.place({ position: vectorAt(last, 9), rotation, stretch: this.stretch });
    if (isInRange) {
      this.write(record.VELOCITY, velocity);
      this.write(record.SPIN, angularVelocity);
    }
    for (const hinge of this.hinges) hinge.forgetMotion(owner);
    this.disturb();
  }

  /** Ends what was asked for one step. */
  conclude(): void {
    const { numbers, at, arrival } = this;
    for (let i = 0; i < 6; i++) numbers[at + record.FORCE + i] = 0;
    if (!arrival) return;
    this.arrival = null;
    this.place(arrival.placement);
    this.write(record.VELOCITY, arrival.velocity);
    this.write(record.SPIN, arrival.spin);
  }

  /** Leaves it with a copy of its last state. */
  release(): void {
    this.remains = this.numbers.slice(this.at, this.at + record.BODY_LENGTH);
    this.owner = null;
    this.collider.use.body.free();
  }

  private get numbers(): Float64Array {
    return this.remains ?? kernel().f64;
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
    this.writeBuild();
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

  private writeSettings(): void {
    const { settings } = this;
    kernel().u32[2 * this.at + record.TYPE] = record.BODY_TYPES.indexOf(settings.type) + 1;
    this.numbers.set(settings.material, this.at + record.FRICTION);
    this.numbers[this.at + record.ROLLING_RESISTANCE] = settings.rollingResistance;
  }

  private writeBuild(): void {
    const { build, numbers, at } = this;
    numbers[at + record.INVERSE_MASS] = 1 / build.mass;
    numbers[at + record.RADIUS] = build.radius;
    numbers[at + record.SIZE] = build.size;
    numbers[at + record.THICKNESS] = build.thickness;
    numbers.set(build.inertia, at + record.LOCAL_INERTIA);
    numbers.set(build.inverseInertia, at + record.LOCAL_INVERSE_INERTIA);
    numbers.set(this.stretch, at + record.FIT);
    this.write(record.FIT + 9, times(build.centre, -1));
    kernel().u32[2 * at + record.IS_ISOTROPIC] = Number(build.isIsotropic);
    kernel().u32[2 * at + record.IS_BALL] = Number(build.isBall);
  }

  private place({ position, rotation }: Placement): void {
    this.write(record.ROTATION, rotation);
    this.numbers[this.at + record.ROTATION + 3] = rotation.w;
    this.write(record.CENTRE, add(position, rotate(rotation, this.build.centre)));
    this.checkPresent().memory.placeBody(this.slot);
    // Going to the centre of mass and back would round the position that was given.
    this.write(record.POSE + 9, position);
    this.collider.setLocal(this.numbers, this.at + record.POSE);
  }

  private momentOf(vector: Vec3, point: Vec3Like | undefined): Vec3 {
    if (point === undefined) return vec3(0, 0, 0);
    return cross(subtract(readVector(point, 'point'), this.read(record.CENTRE)), vector);
  }

  private read(field: number): Vec3 {
    const { numbers } = this;
    const at = this.at + field;
    return vec3(numbers[at] + 0, numbers[at + 1] + 0, numbers[at + 2] + 0);
  }

  private write(field: number, { x, y, z }: Vec3): void {
    const { numbers } = this;
    const at = this.at + field;
    numbers[at] = x;
    numbers[at + 1] = y;
    numbers[at + 2] = z;
  }

  private addTo(field: number, vector: Vec3): void {
    this.write(field, add(vectorAt(this.numbers, this.at + field), vector));
  }
}

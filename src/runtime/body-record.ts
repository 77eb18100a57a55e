// A Body of kernel/dynamics/body.ts, by the names of its fields.
import { POSE_LENGTH } from '../math/pose.js';
import { add, times, vec3, vectorAt } from '../math/vec3.js';
import type { Quat, Vec3 } from '../math/vectors.js';
import type { Address } from './address.js';
import * as abi from './generated/dynamics.js';
import type { KernelSimulation } from './kernel-simulation.js';
import { kernel } from './kernel.js';

export const BODY_TYPES = ['fixed', 'kinematic', 'dynamic'] as const;

/** What a body is given once. */
export interface BodyTraits {
  type: (typeof BODY_TYPES)[number];
  friction: number;
  restitution: number;
  linearDrag: number;
  quadraticDrag: number;
  rollingResistance: number;
  /** Whether `rollingResistance` was left to the default. */
  rollsFreely: boolean;
  angularDamping: number;
  gravityScale: number;
  pushForce: number;
  sensor: boolean;
}

/** What follows from a body's shape, stretch and mass. */
export interface Build {
  mass: number;
  /** Of mass, in the stretched shape. */
  centre: Vec3;
  inertia: number[];
  inverseInertia: number[];
  isIsotropic: boolean;
  isBall: boolean;
  radius: number;
  size: number;
  thickness: number;
}

const POSITION = abi.BODY_POSE + abi.AFFINE_TRANSLATION;

export class BodyRecord {
  /** The record as it was when its slot was given up. */
  private remains: Float64Array | null = null;

  constructor(
    private readonly memory: KernelSimulation,
    public slot: number,
  ) {}

  get position(): Vec3 {
    return this.read(POSITION);
  }

  get rotation(): Quat {
    const { numbers } = this;
    const at = this.at + abi.BODY_ROTATION;
    const w = numbers[at + abi.QUATERNION_W];
    return { x: numbers[at], y: numbers[at + 1], z: numbers[at + 2], w };
  }

  /** Of mass. */
  get centre(): Vec3 {
    return this.read(abi.BODY_CENTRE);
  }

  get velocity(): Vec3 {
    return this.read(abi.BODY_VELOCITY);
  }

  set velocity(velocity: Vec3) {
    this.write(abi.BODY_VELOCITY, velocity);
  }

  get spin(): Vec3 {
    return this.read(abi.BODY_SPIN);
  }

  set spin(spin: Vec3) {
    this.write(abi.BODY_SPIN, spin);
  }

  get isAsleep(): boolean {
    return this.remains === null && kernel().u32[2 * this.at + abi.BODY_IS_ASLEEP_WORD] !== 0;
  }

  /** Whether the last step changed its pose. */
  get hasMoved(): boolean {
    return kernel().u32[2 * this.at + abi.BODY_HAS_MOVED_WORD] !== 0;
  }

  /** False once a step has overflowed. The kernel must not be given such a body again. */
  get isInRange(): boolean {
    const { numbers, at } = this;
    let sum = 0;
    for (let i = at; i < at + 3; i++) {
      sum += Math.abs(numbers[i + abi.BODY_CENTRE]) + Math.abs(numbers[i + abi.BODY_ROTATION]);
      sum += Math.abs(numbers[i + abi.BODY_VELOCITY]) + Math.abs(numbers[i + abi.BODY_SPIN]);
    }
    return sum <= abi.MOST_STATE;
  }

  copyPose(out: Float64Array | number[]): void {
    const { numbers } = this;
    const at = this.at + abi.BODY_POSE;
    for (let i = 0; i < POSE_LENGTH; i++) out[i] = numbers[at + i];
  }

  /** Grows its box at the start of the step, which is at `boxAt`, to hold its path. */
  growBox(boxes: Float64Array, boxAt: number): void {
    const { numbers, at } = this;
    for (let i = 0; i < 3; i++) {
      boxes[boxAt + i] += numbers[at + abi.BODY_GROW_LOW + i];
      boxes[boxAt + 3 + i] += numbers[at + abi.BODY_GROW_HIGH + i];
    }
  }

  setTraits(traits: BodyTraits): void {
    const { numbers, at } = this;
    kernel().u32[2 * at + abi.BODY_TYPE_WORD] = abi.BODY_TYPE_NAMES.indexOf(traits.type);
    numbers[at + abi.BODY_FRICTION] = traits.friction;
    numbers[at + abi.BODY_RESTITUTION] = traits.restitution;
    numbers[at + abi.BODY_LINEAR_DRAG] = traits.linearDrag;
    numbers[at + abi.BODY_QUADRATIC_DRAG] = traits.quadraticDrag;
    numbers[at + abi.BODY_ROLLING_RESISTANCE] = traits.rollingResistance;
    numbers[at + abi.BODY_ANGULAR_DAMPING] = traits.angularDamping;
    numbers[at + abi.BODY_GRAVITY_SCALE] = traits.gravityScale;
    numbers[at + abi.BODY_PUSH_FORCE] = traits.pushForce;
    kernel().u32[2 * at + abi.BODY_ROLLS_FREELY_WORD] = Number(traits.rollsFreely);
    kernel().u32[2 * at + abi.BODY_IS_SENSOR_WORD] = Number(traits.sensor);
  }

  setBuild(build: Build, stretch: Float64Array): void {
    const { numbers, at } = this;
    numbers[at + abi.BODY_INVERSE_MASS] = 1 / build.mass;
    numbers[at + abi.BODY_RADIUS] = build.radius;
    numbers[at + abi.BODY_SIZE] = build.size;
    numbers[at + abi.BODY_THICKNESS] = build.thickness;
    numbers.set(build.inertia, at + abi.BODY_LOCAL_INERTIA);
    numbers.set(build.inverseInertia, at + abi.BODY_LOCAL_INVERSE_INERTIA);
    numbers.set(stretch, at + abi.BODY_FIT);
    this.write(abi.BODY_FIT + abi.AFFINE_TRANSLATION, times(build.centre, -1));
    kernel().u32[2 * at + abi.BODY_IS_ISOTROPIC_WORD] = Number(build.isIsotropic);
    kernel().u32[2 * at + abi.BODY_IS_BALL_WORD] = Number(build.isBall);
  }

  /** 0 for an empty one. */
  setShape(shape: Address): void {
    kernel().u32[2 * this.at + abi.BODY_SHAPE_WORD] = shape;
  }

  place(position: Vec3, rotation: Quat, centre: Vec3): void {
    this.write(abi.BODY_ROTATION, rotation);
    this.numbers[this.at + abi.BODY_ROTATION + abi.QUATERNION_W] = rotation.w;
    this.write(abi.BODY_CENTRE, centre);
    this.memory.placeBody(this.slot);
    // Going to the centre of mass and back would round the position that was given.
    this.write(POSITION, position);
  }

  wake(): void {
    const { numbers, at } = this;
    kernel().u32[2 * at + abi.BODY_IS_ASLEEP_WORD] = 0;
    numbers[at + abi.BODY_STILL_FOR] = 0;
    numbers[at + abi.BODY_STAY + abi.STAY_TIME] = 0;
  }

  addImpulse(linear: Vec3, angular: Vec3): void {
    const { numbers, at } = this;
    const share = numbers[at + abi.BODY_INVERSE_MASS];
    numbers[at + abi.BODY_VELOCITY] += linear.x * share;
    numbers[at + abi.BODY_VELOCITY + 1] += linear.y * share;
    numbers[at + abi.BODY_VELOCITY + 2] += linear.z * share;
    for (let i = 0; i < 3; i++) {
      const row = at + abi.BODY_INVERSE_INERTIA + i;
      numbers[at + abi.BODY_SPIN + i] +=
        numbers[row] * angular.x + numbers[row + 3] * angular.y + numbers[row + 6] * angular.z;
    }
  }

  addForce(force: Vec3): void {
    this.addTo(abi.BODY_FORCE, force);
  }

  addTorque(torque: Vec3): void {
    this.addTo(abi.BODY_TORQUE, torque);
  }

  clearForces(): void {
    const { numbers, at } = this;
    for (let i = at; i < at + 3; i++)
      numbers[i + abi.BODY_FORCE] = numbers[i + abi.BODY_TORQUE] = 0;
  }

  /** Keeps a copy, which can be read after the slot has gone to another body. */
  release(): void {
    this.remains = this.numbers.slice(this.at, this.at + abi.BODY_BYTES / 8);
  }

  /** Its slot holds it once more. */
  reclaim(): void {
    this.remains = null;
  }

  private get numbers(): Float64Array {
    return this.remains ?? kernel().f64;
  }

  private get at(): number {
    return this.remains ? 0 : this.memory.bodyAt(this.slot);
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

// A Joint of kernel/dynamics/joints/joint.ts, by the names of its fields.
import * as abi from './generated/dynamics.js';
import type { KernelSimulation } from './kernel-simulation.js';
import { kernel } from './kernel.js';

export type JointKind = Exclude<(typeof abi.JOINT_KIND_NAMES)[number], 'vacant'>;

export interface MotorSettings {
  velocity: number;
  position: number;
  /** In radians a second; 0 to drive the velocity alone. */
  angularFrequency: number;
  dampingRatio: number;
  maxForce: number;
}

/** What a joint is given, apart from its bodies and its frames on them. */
export interface JointTraits {
  kind: JointKind;
  limits: readonly [number, number];
  swingLimit: number;
  motor: MotorSettings | null;
  breakForce: number;
}

/** A body's slot, and the joint's frame in that body's axes about its centre of mass. */
export interface JointSide {
  slot: number;
  frame: Float64Array;
}

export class JointRecord {
  constructor(
    private readonly memory: KernelSimulation,
    public slot: number,
  ) {}

  get position(): number {
    return kernel().f64[this.memory.jointAt(this.slot) + abi.JOINT_POSITION] + 0;
  }

  get force(): number {
    return kernel().f64[this.memory.jointAt(this.slot) + abi.JOINT_FORCE];
  }

  /** Leaves it with no memory of any motion, apart from the whole turns in `position`. */
  reset(traits: JointTraits, base: JointSide, mover: JointSide, position: number): void {
    this.memory.clearJoint(this.slot);
    const { f64, u32 } = kernel();
    const at = this.memory.jointAt(this.slot);
    u32[2 * at + abi.JOINT_KIND_WORD] = abi.JOINT_KIND_NAMES.indexOf(traits.kind);
    u32[2 * at + abi.JOINT_A_WORD] = base.slot;
    u32[2 * at + abi.JOINT_B_WORD] = mover.slot;
    f64.set(base.frame, at + abi.JOINT_LOCAL_A);
    f64.set(mover.frame, at + abi.JOINT_LOCAL_B);
    [f64[at + abi.JOINT_LOWER], f64[at + abi.JOINT_UPPER]] = traits.limits;
    f64[at + abi.JOINT_SWING_LIMIT] = traits.swingLimit;
    f64[at + abi.JOINT_BREAK_FORCE] = traits.breakForce;
    f64[at + abi.JOINT_POSITION] = position;
    if (traits.motor) this.setMotor(traits.motor);
    this.memory.placeJoint(this.slot);
  }

  /** For a joint that has a motor already, whose rows then stay as they are. */
  setMotor(motor: MotorSettings): void {
    const { f64 } = kernel();
    const at = this.memory.jointAt(this.slot);
    f64[at + abi.JOINT_MOTOR_VELOCITY] = motor.velocity;
    f64[at + abi.JOINT_MOTOR_POSITION] = motor.position;
    f64[at + abi.JOINT_MOTOR_FREQUENCY] = motor.angularFrequency;
    f64[at + abi.JOINT_MOTOR_DAMPING_RATIO] = motor.dampingRatio;
    f64[at + abi.JOINT_MOTOR_MAX_FORCE] = motor.maxForce;
  }
}

import type { RobotJoint } from '../robot/index.js';

/** In metres or radians. A joint with no limit is sampled this far from rest. */
const OPEN_RANGE = Math.PI;

function bounded(joint: RobotJoint): RobotJoint {
  const { lower, upper } = joint;
  const rest = Math.min(Math.max(0, lower), upper);
  return {
    ...joint,
    lower: Number.isFinite(lower) ? lower : rest - OPEN_RANGE,
    upper: Number.isFinite(upper) ? upper : rest + OPEN_RANGE,
  };
}

/** MoveIt's default pose: each joint at 0 or, if its limits forbid that, midway between them. */
export const defaultPose = (joints: readonly RobotJoint[]): number[] =>
  joints
    .map(bounded)
    .map(({ lower, upper }) => (lower <= 0 && upper >= 0 ? 0 : (lower + upper) / 2));

/** Seeded configurations within the joints' limits. */
export class Sampler {
  private readonly joints: readonly RobotJoint[];

  constructor(
    joints: readonly RobotJoint[],
    private state: number,
  ) {
    this.joints = joints.map(bounded);
  }

  uniform(): number[] {
    return this.joints.map((joint) => this.within(joint));
  }

  /** Puts some joints at a limit: that is where rare collisions are, and uniform samples are not. */
  extreme(): number[] {
    const share = this.random();
    return this.joints.map((joint) => {
      if (joint.type === 'continuous' || this.random() > share) return this.within(joint);
      return this.random() < 0.5 ? joint.lower : joint.upper;
    });
  }

  private within({ lower, upper }: RobotJoint): number {
    return lower + this.random() * (upper - lower);
  }

  /** A Weyl sequence through MurmurHash3's finaliser, in [0, 1). */
  private random(): number {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }
}

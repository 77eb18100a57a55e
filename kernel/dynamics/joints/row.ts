import { structAt } from '../../memory/pointers';
import { Twist } from '../twist';

export enum RowKind {
  Held,
  Limited,
  Driven,
}

const TWISTS_AT: usize = (offsetof<JointRow>() + 15) & ~15;
export const JOINT_ROW_BYTES: usize = TWISTS_AT + 6 * offsetof<Twist>();

/** One coordinate of a joint, as the solver sees it. Five twists and a row of factors follow. */
@unmanaged
export class JointRow {
  kind: RowKind;
  isAngular: i32;
  /** Whether the last solve found it held, or at a limit. */
  isBound: i32;
  /** Whether the tree solves it, and not the passes. */
  isInTree: i32;
  /** In the tree: above 0 if it presses at `low`, below if at `high`, and 0 if it may do either. */
  side: f64;
  /** The coordinate, and its bounds. */
  value: f64;
  lower: f64;
  upper: f64;
  /** For an angle: how far its axis turns as the joint turns a radian across it, as on a cone. */
  curvature: f64;
  /** For a motor's spring: the mass or the moment of inertia that it moves. */
  load: f64;
  /** The rate that a unit impulse gives. */
  inverseMass: f64;
  /** A solve brings the rate between these, less `compliance` times the impulse. */
  low: f64;
  high: f64;
  compliance: f64;
  mostImpulse: f64;
  impulse: f64;
  /** After the solver's previous pass. */
  lastImpulse: f64;
  /** What it bore in the last solve, for warm starting. */
  force: f64;
  /** The rate that the last solve left. */
  lastRate: f64;
  /** The rate at which a straight drift ends where the joint's curved path does. */
  aim: f64;
  /** Of the tree's factorisation, and its solve. */
  inversePivot: f64;
  unknown: f64;

  /** The rate is the sum of each body's motion times its Jacobian. */
  get jacobianA(): Twist {
    return this.twist(0);
  }

  get jacobianB(): Twist {
    return this.twist(1);
  }

  /** What a unit impulse does to each body's motion. */
  get responseA(): Twist {
    return this.twist(2);
  }

  get responseB(): Twist {
    return this.twist(3);
  }

  /** Likewise for the tree's parent, given the rows that were eliminated before. */
  get treeResponse(): Twist {
    return this.twist(4);
  }

  /** Its row of L, in the LDL factors of its joint's block, by distance from the diagonal. */
  get factors(): Twist {
    return this.twist(5);
  }

  jacobian(isOfB: i32): Twist {
    return this.twist(isOfB);
  }

  @inline
  rate(a: Twist, b: Twist): f64 {
    return this.jacobianA.dotBoth(a, this.jacobianB, b);
  }

  @inline
  apply(a: Twist, b: Twist, impulse: f64): void {
    a.addScaled(this.responseA, impulse);
    b.addScaled(this.responseB, impulse);
  }

  private twist(index: i32): Twist {
    return structAt<Twist, JointRow>(this, TWISTS_AT + <usize>index * offsetof<Twist>());
  }
}

import { Group } from '../group';

/** Bodies that contacts and joints join. All that is decided about them follows from them alone. */
@unmanaged
export class Island extends Group {
  /** Its contact constraints lie end to end: those of kinematic bodies first, and of fixed ones last. */
  contacts: usize;
  afterPushers: usize;
  beforeFixed: usize;
  contactsEnd: usize;
  /** The constraints that are solved in batches lie before `contacts`, from here on. */
  batched: usize;
  batches: usize;
  batchesEnd: usize;
  /** How many of its joints are in the tree's order. */
  treeCount: i32;
  /** How many close a loop instead. */
  loopCount: i32;
  /** How many rows of those are solved exactly. */
  loopRowCount: i32;
  nodeCount: i32;
  /** The most that a solve may make. */
  passes: i32;
  pointCount: i32;
  /** Whether any of its pairs bounces, or closes too fast for a substep. */
  hasTimedPairs: i32;
  mass: f64;
  /** The least and the greatest mass of one of its bodies. */
  lightest: f64;
  heaviest: f64;
  /** Bounds the momentum that its bodies can have by the end of the step, if nothing drives them. */
  momentum: f64;
  /** No two of its points are further apart. */
  extent: f64;
  /** Twice the kinetic energy of a change that is too small to matter to any of its bodies. */
  tolerance: f64;
  /** About twice the kinetic energy of its bodies' spins. */
  tumbling: f64;
  /** The usual length of its substeps, and the time that it has come to, in seconds. */
  substep: f64;
  elapsed: f64;

  /** `elapsed` as a share of the step. */
  get time(): f64 {
    return min(this.elapsed / this.state.duration, 1);
  }

  /** The impulse that takes the whole island to a speed, twice over. More could only jam it. */
  mostImpulse(speed: f64): f64 {
    return 2 * (this.momentum + this.mass * speed);
  }
}

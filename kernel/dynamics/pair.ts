import { Vec3 } from '../math/vec3';
import { structsAfter } from '../memory/pointers';

export const POINT_BYTES: usize = offsetof<Point>() + 4 * offsetof<Vec3>();
export const PAIR_BYTES: usize = (offsetof<Pair>() + 5 * offsetof<Vec3>() + 15) & ~15;

/** A contact as it lasts from step to step. Four vectors follow its fields. */
@unmanaged
export class Point {
  /** The share of the step for which it was found. */
  time: f64;
  /** Between the surfaces at that time. */
  gap: f64;
  /** What it bore at the end of the last step, for warm starting. */
  force: f64;
  /** Of the features that touch. */
  id: u32;
  private padding: u32;

  /** On A's surface, in A's frame. */
  get onA(): Vec3 {
    return structsAfter<Vec3, Point>(this).at(0);
  }

  get onB(): Vec3 {
    return structsAfter<Vec3, Point>(this).at(1);
  }

  /** From A to B, in A's frame. */
  get normal(): Vec3 {
    return structsAfter<Vec3, Point>(this).at(2);
  }

  /** The force on B, in the world. */
  get friction(): Vec3 {
    return structsAfter<Vec3, Point>(this).at(3);
  }
}

/** Two bodies whose boxes overlap, with `a` below `b`. Five vectors follow its fields. */
@unmanaged
export class Pair {
  a: i32;
  b: i32;
  firstPoint: i32;
  pointCount: i32;
  /** The group's next pair, or NONE. */
  next: i32;
  /** Whether an impact was resolved in this step. */
  wasStruck: i32;
  /** Whether it pressed in the last step. */
  wasPressed: i32;
  /** The pair with whose immovable body its own lies flush, or NONE. */
  flushWith: i32;
  /** Whether it touches now, and whether it was last reported to. */
  isTouching: i32;
  wasTouching: i32;
  /** Whether its bodies' paths through this step have been swept against each other. */
  isSwept: i32;
  /** Whether it is a kinematic body's, and the other could not be moved out of the way. */
  isOverpowered: i32;
  /** Whether its island solves it in a batch. */
  isBatched: i32;
  /** CURVED_A and CURVED_B, if that body has a curved piece at any of the points. */
  curves: u32;
  /** How far the surfaces can travel from the start of this collision step without meeting, or 0. */
  room: f64;
  /** The points are all that lay within this distance. Negative when they must be found again. */
  margin: f64;
  /** Seconds for which it still counts as rolling on an uneven surface. */
  unevenFor: f64;
  /** The mean of late of the speed at which it rolls, in radians a second. */
  meanRollSpeed: f64;

  /** Likewise of the angular velocity itself, which is the shorter if the roller has turned back. */
  get meanRoll(): Vec3 {
    return structsAfter<Vec3, Pair>(this).at(4);
  }

  /** Where it last pressed, in the frame of that surface. */
  get lastNormal(): Vec3 {
    return structsAfter<Vec3, Pair>(this).at(1);
  }

  /** Where the smaller body was in the frame of the larger, when the points were found. */
  get placement(): Vec3 {
    return structsAfter<Vec3, Pair>(this).at(0);
  }

  /** The x and y axes of the smaller body, likewise. */
  axis(index: i32): Vec3 {
    return structsAfter<Vec3, Pair>(this).at(2 + index);
  }
}

/** Stands for a pair that the last step did not have. It has no points. */
export const unknownPair = changetype<Pair>(memory.data(<i32>PAIR_BYTES, 16));

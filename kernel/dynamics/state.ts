// One simulation, in memory that the runtime owns: see src/runtime/kernel-simulation.ts.
import { Vec3 } from '../math/vec3';
import { Structs, Values } from '../memory/pointers';
import { Body, BODY_BYTES } from './body';
import { Hinge, HINGE_BYTES } from './joints/hinge';
import { Pair, PAIR_BYTES, Point, POINT_BYTES, unknownPair } from './pair';
import { Row } from './solver/row';

/** The end of a list. */
export const NONE = -1;

/** It extends gravity. */
@unmanaged
export class State extends Vec3 {
  /** Of this step, in seconds. */
  duration: f64;
  bodies: usize;
  hinges: usize;
  /** Two bodies each, in order. */
  candidates: Values<i32>;
  pairs: usize;
  oldPairs: usize;
  points: usize;
  oldPoints: usize;
  /** Room for a row for each point. */
  rows: Structs<Row>;
  /** Room for an event for each pair. */
  events: usize;
  bodyCount: i32;
  hingeCount: i32;
  candidateCount: i32;
  pairCount: i32;
  oldPairCount: i32;
  pointCount: i32;
  pointCapacity: i32;
  eventCount: i32;

  get gravity(): Vec3 {
    return this;
  }

  body(index: i32): Body {
    return changetype<Body>(this.bodies + <usize>index * BODY_BYTES);
  }

  hinge(index: i32): Hinge {
    return changetype<Hinge>(this.hinges + <usize>index * HINGE_BYTES);
  }

  pair(index: i32): Pair {
    return changetype<Pair>(this.pairs + <usize>index * PAIR_BYTES);
  }

  findPair(a: i32, b: i32): Pair {
    let low = 0;
    for (let high = this.pairCount; low < high;) {
      const middle = (low + high) >> 1;
      const pair = this.pair(middle);
      if (pair.a == a && pair.b == b) return pair;
      if (pair.a < a || (pair.a == a && pair.b < b)) low = middle + 1;
      else high = middle;
    }
    return unknownPair;
  }

  oldPair(index: i32): Pair {
    return changetype<Pair>(this.oldPairs + <usize>index * PAIR_BYTES);
  }

  point(pair: Pair, index: i32): Point {
    return changetype<Point>(this.points + <usize>(pair.firstPoint + index) * POINT_BYTES);
  }

  oldPoint(pair: Pair, index: i32): Point {
    return changetype<Point>(this.oldPoints + <usize>(pair.firstPoint + index) * POINT_BYTES);
  }
}

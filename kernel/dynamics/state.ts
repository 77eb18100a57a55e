// One simulation, in memory that the runtime owns: see src/runtime/kernel-simulation.ts.
import { Vec3 } from '../math/vec3';
import { Values } from '../memory/pointers';
import { Body, BODY_BYTES } from './body';
import { Joint, JOINT_BYTES } from './joints/joint';
import { Pair, PAIR_BYTES, Point, POINT_BYTES, unknownPair } from './pair';

/** The end of a list. */
export const NONE = -1;

/** It extends gravity. */
@unmanaged
export class State extends Vec3 {
  /** Of the whole step, in seconds. */
  stepDuration: f64;
  /** Of the collision step that a cluster is taking. */
  duration: f64;
  bodies: usize;
  joints: usize;
  /** Two bodies each, in order. */
  candidates: Values<i32>;
  pairs: usize;
  oldPairs: usize;
  points: usize;
  oldPoints: usize;
  /** Scratch: GROUP_LEVELS indices for each body, pair and joint. */
  indices: Values<i32>;
  /** Scratch: CONSTRAINT_BYTES for each point. */
  constraints: usize;
  /** Scratch: a Node and an index for each body of a joint. */
  nodes: usize;
  impacts: usize;
  /** Room for one for each pair, old or new. */
  touches: usize;
  bodyCount: i32;
  jointCount: i32;
  candidateCount: i32;
  pairCount: i32;
  oldPairCount: i32;
  pointCount: i32;
  impactCount: i32;
  touchCount: i32;
  brokenCount: i32;
  /** How many points, constraints and impacts there is room for. */
  capacity: i32;
  /** The pair whose shapes lack hulls, when a step stops for that. */
  waitingPair: i32;

  get gravity(): Vec3 {
    return this;
  }

  body(index: i32): Body {
    return changetype<Body>(this.bodies + <usize>index * BODY_BYTES);
  }

  joint(index: i32): Joint {
    return changetype<Joint>(this.joints + <usize>index * JOINT_BYTES);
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

  pointAt(index: i32): Point {
    return changetype<Point>(this.points + <usize>index * POINT_BYTES);
  }

  point(pair: Pair, index: i32): Point {
    return this.pointAt(pair.firstPoint + index);
  }
}

import { Structs } from '../memory/pointers';
import { Affine } from './affine';

/** The poses of two shapes, for a run of queries. */
@unmanaged
export class PosePairs {
  count: i32;
  posesA: Structs<Affine>;
  posesB: Structs<Affine>;
  /** 1, or 0 for one pose that serves every query. */
  stepA: i32;
  stepB: i32;

  poseA(query: i32): Affine {
    return this.posesA.at(query * this.stepA);
  }

  poseB(query: i32): Affine {
    return this.posesB.at(query * this.stepB);
  }
}

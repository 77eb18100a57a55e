// The state of one branch and bound: over the points of one shape, the domain, it maximises the signed
// distance from the surface of another, the field.
import { greater, Vec3 } from '../../math/vec3';
import { structAt } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Slabs } from './slabs';

/** Distances this close to the threshold, as a share of it, may be taken for either side of it. */
export const LEEWAY: f64 = 1.0 / 512;

/** Past the tolerance, only a point this many times as far as the best is worth finding. */
export const OPTIMALITY_GAP: f64 = 1.08;

/** Steps that may go to a distance that has already decided the relation. */
const MOST_REFINING_STEPS: f64 = 1e5;

/** The side of the field's surface on which distances are positive. */
export enum Side {
  Outside = -1,
  Inside = 1,
}

@unmanaged
export class Search {
  /** The greatest distance found, and at least 0. */
  best: f64;
  tolerance: f64;
  /** A region whose upper bound is no more than this is pruned. */
  threshold: f64;
  /** For the whole query. It ends a search that the tolerance makes endless. */
  stepsLeft: f64;
  private refiningStepsLeft: f64;
  /** How far from `origin` a half-space is searched, in a field that has no end either. */
  openReach: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  private originX: f64;
  private originY: f64;
  private originZ: f64;
  field: PosedShape;
  /** Around the field. There are none in a search of the outside. */
  slabs: Slabs;
  side: Side;
  private isRefining: bool;

  /** Where `best` was found. */
  get point(): Vec3 {
    return structAt<Vec3, Search>(this, offsetof<Search>('pointX'));
  }

  /** The middle of the narrowest gap between the shapes. */
  get origin(): Vec3 {
    return structAt<Vec3, Search>(this, offsetof<Search>('originX'));
  }

  get isPastTolerance(): bool {
    return this.best > this.tolerance;
  }

  /** A distance up to this is not kept: it is no improvement, or plainly within the tolerance. */
  get floor(): f64 {
    return greater(this.best, this.tolerance / 2);
  }

  /** A region within this may also be pruned. */
  get lenientThreshold(): f64 {
    return this.threshold * (1 + LEEWAY);
  }

  /** Outside, any point past the tolerance settles the question. */
  get isOver(): bool {
    const isSettled = this.side == Side.Outside && this.isPastTolerance;
    return isSettled || this.stepsLeft < 0 || this.refiningStepsLeft < 0;
  }

  start(side: Side, tolerance: f64): void {
    this.side = side;
    this.best = 0;
    this.threshold = this.tolerance = tolerance;
    this.refiningStepsLeft = MOST_REFINING_STEPS;
    this.isRefining = false;
  }

  /** For work that is linear in the triangles, and so needs no limit. */
  allow(steps: f64): void {
    this.refiningStepsLeft += steps;
  }

  spend(steps: f64): void {
    if (this.isRefining) this.refiningStepsLeft -= steps;
    else this.stepsLeft -= steps;
  }

  /** The point must belong to the domain. True if it raised the threshold. */
  offer(point: Vec3, distance: f64): bool {
    if (!(distance > this.floor)) return false;
    this.best = distance;
    this.point.copy(point);
    if (!this.isPastTolerance) return false;
    this.threshold = greater(this.threshold, distance * OPTIMALITY_GAP);
    return (this.isRefining = true);
  }
}

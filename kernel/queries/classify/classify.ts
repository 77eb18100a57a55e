// How two shapes relate. Meshes must have their OBB trees readied.
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { NO_CACHE } from '../../narrowphase/separation';
import { PosedShape } from '../../shapes/posed-shape';
import { findNearest } from '../distance/distance';
import { findCrossing } from './crossing';
import { findDepth, Shallow } from './depth';
import { liesWithin } from './inclusion';
import { Search } from './search';
import { Slabs, SLABS_BYTES } from './slabs';
import { forgetUnionBoundary } from './union-boundary';
import { Proximity } from '../../narrowphase/proximity';

export enum Relation {
  Apart,
  Touching,
  Overlapping,
  AInsideB,
  BInsideA,
  Duplicate,
  Undecided,
}

@unmanaged
export class Classification {
  depth: f64;
  distance: f64;
  private pointX: f64;
  private pointY: f64;
  private pointZ: f64;
  relation: Relation;

  get point(): Vec3 {
    return structAt<Vec3, Classification>(this, offsetof<Classification>('pointX'));
  }
}

/** In tolerances: a shape that is thinner, or a gap that is narrower, counts as having no width. */
const NO_WIDTH: f64 = 1.0 / 256;

const nearestPair = Static.of<Proximity>();
const result = Static.of<Classification>();
const search = Static.of<Search>();
const slabs = changetype<Slabs>(memory.data(SLABS_BYTES, 16));
const unused = Static.of<Vec3>();

/**
 * For shapes that are within the tolerance of each other but too thin to be deep in: whether they are
 * one body, rather than two that lie side by side. They must share the thinner one's core.
 */
function shareMaterial(a: PosedShape, b: PosedShape, finest: f64): bool {
  const radiusA = findDepth(search, a, a, finest, unused);
  const radius = lesser(radiusA, findDepth(search, b, b, finest, unused));
  if (radius <= finest) return result.distance <= finest;
  if (result.distance > 0) return false;
  result.depth = greater(result.depth, findDepth(search, a, b, radius / 2, result.point));
  return result.depth > radius / 2;
}

function relationOfNear(
  a: PosedShape,
  b: PosedShape,
  tolerance: f64,
  rounding: f64,
  depthSteps: f64,
  shallow: i32,
): Relation {
  const isAWithin = liesWithin(search, a, b, tolerance);
  const isBWithin = liesWithin(search, b, a, tolerance);
  if (result.distance == 0) {
    const stickOut = !isAWithin && !isBWithin;
    if (stickOut) search.stepsLeft = lesser(search.stepsLeft, depthSteps);
    result.depth = findDepth(search, a, b, tolerance, result.point, shallow);
    if (result.depth <= tolerance && stickOut && shallow == Shallow.Neither) {
      result.depth = greater(result.depth, findCrossing(search, a, b, tolerance, result.point));
    }
  }
  const isDeep = result.depth > tolerance;
  if (isAWithin && isBWithin) {
    const isSame = isDeep || shareMaterial(a, b, greater(NO_WIDTH * tolerance, rounding));
    return isSame ? Relation.Duplicate : Relation.Touching;
  }
  if (!isDeep) return Relation.Touching;
  return isAWithin ? Relation.AInsideB : isBWithin ? Relation.BInsideA : Relation.Overlapping;
}

/**
 * `rounding` is the finest tolerance that the world coordinates allow, and no coarser than this one.
 * Of `mostSteps`, only `depthSteps` may go to whether shapes that stick out of each other overlap.
 * A proof in `shallow` must also show that they do not cross.
 */
export function findRelation(
  a: PosedShape,
  b: PosedShape,
  tolerance: f64,
  rounding: f64,
  openReach: f64,
  mostSteps: f64,
  depthSteps: f64,
  shallow: i32,
): Classification {
  findNearest(a, b, Infinity, 0, NO_CACHE, nearestPair);
  result.depth = 0;
  result.distance = nearestPair.distance;
  search.origin.copy(result.point.lerp(nearestPair.pointA, nearestPair.pointB, 0.5));
  search.openReach = openReach;
  search.stepsLeft = mostSteps;
  search.slabs = slabs;
  forgetUnionBoundary();
  const isApart = result.distance > tolerance;
  result.relation = isApart
    ? Relation.Apart
    : relationOfNear(a, b, tolerance, rounding, depthSteps, shallow);
  if (search.stepsLeft < 0) result.relation = Relation.Undecided;
  return result;
}

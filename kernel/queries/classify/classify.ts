// How two shapes relate. Meshes must have their OBB trees readied.
import { NO_CACHE } from '../../narrowphase/separation';
import { Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { deepestPoint, findDepth } from './depth';
import { liesWithin } from './inclusion';
import { summit } from './summit';
import { openRegion } from './surface-search';
import { PosedShape } from '../../shapes/posed-shape';
import { findNearest, nearestPair } from '../distance/distance';

/** In the order of RELATIONS in src/runtime/classification.ts. */
enum Relation {
  Apart,
  Touching,
  Overlapping,
  AInsideB,
  BInsideA,
  Duplicate,
  Undecided,
}

/** The runtime reads it in order. */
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

const result = Static.of<Classification>();

function relationOfNear(a: PosedShape, b: PosedShape, asSheets: bool): Relation {
  const isAWithin = liesWithin(a, b);
  const isBWithin = liesWithin(b, a);
  if (result.distance == 0) {
    result.depth = findDepth(a, b, result.point, asSheets, isAWithin || isBWithin);
    result.point.copy(deepestPoint);
  }
  const isDeep = result.depth > summit.tolerance;
  if (summit.samplesLeft < 0) return Relation.Undecided;
  if (isAWithin && isBWithin) return Relation.Duplicate;
  if (!isDeep) return Relation.Touching;
  return isAWithin ? Relation.AInsideB : isBWithin ? Relation.BInsideA : Relation.Overlapping;
}

/** The tolerance must be well above the rounding of the world coordinates. */
export function findRelation(
  a: PosedShape,
  b: PosedShape,
  tolerance: f64,
  openReach: f64,
  mostSamples: f64,
  asSheets: bool,
): Classification {
  findNearest(a, b, Infinity, 0, NO_CACHE);
  result.depth = 0;
  result.distance = nearestPair.distance;
  result.point.lerp(nearestPair.pointA, nearestPair.pointB, 0.5);
  summit.tolerance = tolerance;
  summit.samplesLeft = mostSamples;
  openRegion.setPoint(result.point).reach = openReach;
  result.relation = result.distance > tolerance ? Relation.Apart : relationOfNear(a, b, asSheets);
  return result;
}

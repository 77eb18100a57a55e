import { readLimit, readOptions } from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { measureDistance, type Separation } from '../runtime/proximity.js';
import { LIMIT_AT } from '../runtime/query-input.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type PairCache, readCache } from './pair-cache.js';
import { readPairPoses } from './pair-poses.js';
import { checkResult, newVec3, setVec3 } from './results.js';

export type { Separation };

const OPTIONS = ['maxDistance', 'cache'] as const;

function rewrite(out: Separation): void {
  out.distance += 0;
  out.pointA.x += 0;
  out.pointB.x += 0;
  out.normal.x += 0;
}

function newSeparation(): Separation {
  return {
    distance: Infinity,
    pointA: newVec3(),
    pointB: newVec3(),
    normal: newVec3(),
    partA: 0,
    partB: 0,
  };
}

/**
 * The nearest points of two shapes: pointB = pointA + distance * normal. When they intersect, the
 * distance is 0 and both points are one that they share. Past `maxDistance`, or for an empty
 * shape, the distance is Infinity and the other fields mean nothing.
 */
export function distance(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: {
    /** A length: look no further than this. Default: no limit. */
    maxDistance?: number;
    /** Starts from what the last query of this pair found. */
    cache?: PairCache;
  },
  out?: Separation,
): Separation {
  const given = readOptions(options, 'distance', OPTIONS);
  const cache = readCache(given.cache);
  const result = out === undefined ? newSeparation() : checkResult(out, rewrite);
  const input = readPairPoses(poseA, poseB);
  input[LIMIT_AT] = readLimit(given.maxDistance, 'maxDistance');
  if (measureDistance(shapeBody(a, 'a'), shapeBody(b, 'b'), cache, input, result)) return result;

  result.distance = Infinity;
  setVec3(result.pointA, 0, 0, 0);
  setVec3(result.pointB, 0, 0, 0);
  setVec3(result.normal, 0, 1, 0);
  result.partA = result.partB = 0;
  return result;
}

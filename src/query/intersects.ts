import { readLength, readOptions } from '../math/options.js';
import { isFloatMatrix, type Pose } from '../math/pose.js';
import { MAX_MAGNITUDE } from '../math/vectors.js';
import { type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import { sentShapesAreWithin, shapesAreWithin } from '../runtime/proximity.js';
import { LIMIT_AT, sendMatrices } from '../runtime/query-input.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type PairCache, readCache } from './pair-cache.js';
import { readPairPoses } from './pair-poses.js';

const OPTIONS = ['margin', 'hierarchy', 'cache'] as const;

function readMargin({ margin }: { margin?: number }, input: Float64Array): void {
  if (typeof margin === 'number' && margin >= 0 && margin <= MAX_MAGNITUDE)
    input[LIMIT_AT] = margin;
  else input[LIMIT_AT] = readLength(margin, 'margin', 0);
}

/**
 * Whether two shapes share a point. Touching counts, and so does lying inside a solid. With a
 * margin: whether their distance is at most that.
 */
export function intersects(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: {
    /** A length: gaps up to this count too. Default: 0. */
    margin?: number;
    /** The tree that two meshes are compared with. Default: 'obb'. */
    hierarchy?: Hierarchy;
    /** Starts from what the last query of this pair found. */
    cache?: PairCache;
  },
): boolean {
  const given = readOptions(options, 'intersects', OPTIONS);
  const kind = readHierarchy(given.hierarchy);
  const cache = readCache(given.cache);
  const hasMargin = 'margin' in given;
  if (!hasMargin && isFloatMatrix(poseA) && isFloatMatrix(poseB)) {
    const bodyA = shapeBody(a, 'a');
    const bodyB = shapeBody(b, 'b');
    if (sendMatrices(poseA, poseB)) return sentShapesAreWithin(bodyA, bodyB, kind, cache, false);
  }
  const input = readPairPoses(poseA, poseB);
  // Asking first keeps a number from being merged with undefined, which would box it.
  if (hasMargin) readMargin(given, input);
  else input[LIMIT_AT] = 0;
  return shapesAreWithin(shapeBody(a, 'a'), shapeBody(b, 'b'), kind, cache, input);
}

import { SolidhitError } from '../math/errors.js';
import { readOptions } from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { OBB } from '../runtime/hierarchy.js';
import { copyPenetration, measurePenetration, type Penetration } from '../runtime/penetration.js';
import { shapesAreWithin } from '../runtime/proximity.js';
import { LIMIT_AT, sendInput } from '../runtime/query-input.js';
import { readyHulls } from '../shapes/mesh-hull.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type PairCache, readCache } from './pair-cache.js';
import { readPairPoses } from './pair-poses.js';
import { checkResult, newVec3 } from './results.js';

export type { Penetration };

const OPTIONS = ['cache'] as const;

function rewrite(out: Penetration): void {
  out.depth += 0;
  out.normal.x += 0;
}

/**
 * The move of B, depth * normal, that ends an overlap; null when the shapes do not intersect.
 * `minimal` says that no shorter move does. It is true for convex pairs, convex meshes included.
 * For other shapes the move is a short one that has been verified.
 */
export function penetration(
  a: Shape,
  poseA: Pose,
  b: Shape,
  poseB: Pose,
  options?: {
    /** Starts from what the last query of this pair found. */
    cache?: PairCache;
  },
  out?: Penetration,
): Penetration | null {
  const cache = readCache(readOptions(options, 'penetration', OPTIONS).cache);
  if (out !== undefined) checkResult(out, rewrite);
  const input = readPairPoses(poseA, poseB);
  const bodyA = shapeBody(a, 'a');
  const bodyB = shapeBody(b, 'b');

  if (bodyA.isConvex && bodyB.isConvex) {
    sendInput(input);
  } else {
    input[LIMIT_AT] = 0;
    if (!shapesAreWithin(bodyA, bodyB, OBB, null, input)) return null;
    readyHulls(bodyA, bodyB);
  }
  if (!measurePenetration(bodyA, bodyB, cache)) return null;

  const result = out ?? { depth: 0.5, normal: newVec3(), minimal: false };
  if (copyPenetration(result)) return result;
  throw new SolidhitError(
    'UNSUPPORTED',
    `No move of b (a ${b.kind}) takes it out of a (a ${a.kind}), because half-spaces have no end; ` +
      'use intersects, or a large box in place of a half-space.',
  );
}

import { SolidhitError } from '../math/errors.js';
import { readOptions } from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { OBB } from '../runtime/hierarchy.js';
import type { Address } from '../runtime/address.js';
import { KernelPrimitive } from '../runtime/kernel-primitive.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import {
  copyPenetration,
  measureConvexPenetration,
  type Penetration,
  searchPenetration,
} from '../runtime/penetration.js';
import { shapesAreWithin } from '../runtime/proximity.js';
import { LIMIT_AT, sendInput } from '../runtime/query-input.js';
import { CompoundBody } from '../shapes/compound.js';
import { readyHull } from '../shapes/mesh-hull.js';
import { MeshStorage } from '../shapes/mesh-storage.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { type PairCache, readCache } from './pair-cache.js';
import { readPairPoses } from './pair-poses.js';
import { checkResult, newVec3 } from './results.js';

export type { Penetration };

/** Contacts this shallow are best undone the way that they came, so a wider search is wasted. */
const SHALLOW = 0.1;

function rewrite(out: Penetration): void {
  out.depth += 0;
  out.normal.x += 0;
}

function hasPieces(body: KernelShape): boolean {
  return body instanceof MeshStorage || body instanceof CompoundBody;
}

function hullOf(body: KernelShape): KernelShape {
  return body instanceof MeshStorage ? readyHull(body).hull : body;
}

function isConvex(body: KernelShape): boolean {
  return body instanceof MeshStorage ? readyHull(body).isConvex : !(body instanceof CompoundBody);
}

/** A mesh leaves a half-space when its hull does. */
function leavesWithHull(body: KernelShape, other: KernelShape): boolean {
  return (
    body instanceof MeshStorage && other instanceof KernelPrimitive && other.kind === 'halfSpace'
  );
}

/**
 * The kernel's penetration of two shapes that meet, whose poses have been sent. A concave pair's
 * move need only be locally shortest if it is within `enough`, as a share of the smaller shape.
 */
export function findMove(
  a: KernelShape,
  b: KernelShape,
  cache: Uint32Array | null,
  enough = SHALLOW,
): Address {
  return isConvex(a) && isConvex(b)
    ? measureConvexPenetration(hullOf(a), hullOf(b), true, cache)
    : searchPenetration(a, hullOf(a), b, hullOf(b), enough);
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
  const cache = readCache(readOptions(options).cache);
  if (out !== undefined) checkResult(out, rewrite);
  const input = readPairPoses(poseA, poseB);
  const bodyA = shapeBody(a, 'a');
  const bodyB = shapeBody(b, 'b');

  let found: Address;
  if (hasPieces(bodyA) || hasPieces(bodyB)) {
    input[LIMIT_AT] = 0;
    if (!shapesAreWithin(bodyA, bodyB, OBB, null, input)) return null;
    found =
      leavesWithHull(bodyA, bodyB) || leavesWithHull(bodyB, bodyA)
        ? measureConvexPenetration(hullOf(bodyA), hullOf(bodyB), true, cache)
        : findMove(bodyA, bodyB, cache, 0);
  } else {
    sendInput(input);
    found = measureConvexPenetration(bodyA, bodyB, false, cache);
    if (found === 0) return null;
  }

  const result = out ?? { depth: 0.5, normal: newVec3(), minimal: false };
  if (copyPenetration(result, found)) return result;
  throw new SolidhitError(
    'UNSUPPORTED',
    `No move of b (a ${b.kind}) takes it out of a (a ${a.kind}), because half-spaces have no end; ` +
      'use intersects, or a large box in place of a half-space.',
  );
}

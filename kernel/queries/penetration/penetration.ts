// The move of B that ends an overlap.
import { Convex } from '../../shapes/convex';
import { direction } from '../../narrowphase/gjk';
import { finishDepth, isShortest, measureOverlap, resumeDepth } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { boundedSetsMeet, NO_CACHE } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { deepest, findDeepestPieces } from './deepest-pieces';
import { bestMove } from './descent';
import { obstacle } from './obstacle';
import { isFree, startProbing } from './probe';
import { searchMoves } from './search';
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Shape, ShapeKind } from '../../shapes/shape';

/** The gap that a searched move leaves, as a share of the smaller shape. */
const SKIN: f64 = 1e-10;

/** So many skins further, curved pieces are provably apart, and a move has not ended in a crack. */
const WELL_PAST: f64 = 1024;

/** Its own coordinates are the unit normal. */
@unmanaged
export class Penetration extends Vec3 {
  /** Infinity when no move was found. */
  depth: f64;
  isMinimal: i32;

  report(depth: f64, normal: Vec3, isMinimal: bool): void {
    this.copy(normal);
    this.depth = depth;
    this.isMinimal = i32(isMinimal);
  }
}

export const penetration = Static.of<Penetration>();

const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const measured = Static.of<Proximity>();
const outline = Static.of<PosedShape>();
const move = Static.of<Vec3>();

/** For two convex shapes. Unless they are known to meet, false where `intersects` is. */
export function findConvexPenetration(
  a: PosedShape,
  b: PosedShape,
  areKnownToMeet: bool,
  cache: WarmStart,
): bool {
  convexA.setShape(a);
  convexB.setShape(b);
  if (!convexA.isHalfSpace && !convexB.isHalfSpace) {
    let depth = cache == NO_CACHE ? -1.0 : resumeDepth(convexA, convexB, cache);
    if (depth < 0 && boundedSetsMeet(convexA, convexB, cache))
      depth = finishDepth(convexA, convexB, cache);
    penetration.report(depth, direction, isShortest);
    if (depth >= 0 || !areKnownToMeet) return depth >= 0;
  }
  const limit: f64 = areKnownToMeet ? Infinity : 0;
  const distance = measureOverlap(convexA, convexB, limit, NO_CACHE, measured);
  penetration.report(max(-distance, 0), measured.normal, isShortest);
  return distance != Infinity;
}

/** A convex set around a shape, given a mesh's hull. False when half-spaces leave it none. */
function enclose(out: Convex, posed: PosedShape, hull: Shape): bool {
  if (!posed.isCompound) {
    shapeBound(out, outline.place(hull, posed));
    return true;
  }
  const root = posed.compound.nodes.at(0);
  if (root.isUnbounded) return false;
  shapeBound(out, outline.placeNode(posed, root));
  return true;
}

/** The bound's reach; 0 when it has none. */
function extentOf(bound: Convex, isEnclosed: bool): f64 {
  return isEnclosed && !bound.isHalfSpace ? bound.reach : 0;
}

function isHalfSpace(posed: PosedShape): bool {
  return posed.shape.kind == ShapeKind.HalfSpace;
}

/** Whether the least possible depth will do along this normal, but for rounding. */
function clearsAtBound(normal: Vec3, noise: f64): bool {
  const depth = max(deepest.depth, 0);
  if (!isFree(move.scale(normal, depth + noise))) return false;
  if (!isFree(move.scale(normal, depth + noise + WELL_PAST * obstacle.skin))) return false;
  penetration.report(depth, normal, true);
  return true;
}

/**
 * For any two shapes that meet. A hull is the shape itself, unless that is a mesh. A move within
 * `enough`, as a share of the smaller shape, need only be locally shortest.
 */
export function findPenetration(
  a: PosedShape,
  hullA: Shape,
  b: PosedShape,
  hullB: Shape,
  enough: f64,
): void {
  findDeepestPieces(a, b);
  const isEnclosedA = enclose(convexA, a, hullA);
  const isEnclosedB = enclose(convexB, b, hullB);
  if (deepest.depth == Infinity || (deepest.depth >= 0 && (isHalfSpace(a) || isHalfSpace(b)))) {
    // Every piece leaves a half-space the same way, so the deepest decides.
    return penetration.report(deepest.depth, deepest, true);
  }

  const reachA = extentOf(convexA, isEnclosedA);
  const reachB = extentOf(convexB, isEnclosedB);
  let size = reachA > 0 && reachB > 0 ? lesser(reachA, reachB) : reachA + reachB;
  if (size == 0) size = deepest.depth > 0 ? deepest.depth : 1;
  let magnitude = a.translation.taxicab() + b.translation.taxicab() + reachA + reachB + size;
  if (isEnclosedA) magnitude += convexA.anchor.taxicab();
  if (isEnclosedB) magnitude += convexB.anchor.taxicab();
  const noise = 2 * WORLD_ROUNDING * magnitude;
  obstacle.skin = greater(SKIN * size, noise);

  startProbing(a, b);
  if (deepest.depth >= 0 && clearsAtBound(deepest, noise)) return;
  bestMove.depth = Infinity;
  if (isEnclosedA && isEnclosedB) {
    const depth = max(-measureOverlap(convexA, convexB, Infinity, NO_CACHE, measured), 0);
    bestMove.copy(measured.normal);
    // A leaky solid can bulge out of its hull, so even this move is checked.
    if (isFree(move.scale(bestMove, depth + WELL_PAST * obstacle.skin))) bestMove.depth = depth;
  }
  searchMoves(size, enough * size);
  const isAtBound = bestMove.depth <= max(deepest.depth, 0) + 4 * obstacle.skin;
  if (isAtBound && clearsAtBound(bestMove, noise)) return;
  penetration.report(bestMove.depth, bestMove, isAtBound);
}

// The move of B that ends an overlap.
import { Convex } from '../../shapes/convex';
import { findConvexDepth, measureOverlap } from '../../narrowphase/epa';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { findDeepestPieces } from './deepest-pieces';
import { searchMoves } from './multistart';
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Shape, Trait } from '../../shapes/shape';
import { MOVE_SKIN } from '../../math/tolerances';
import { MoveSearch } from './move-search';

/** So many skins further, curved pieces are provably apart, and a move has not ended in a crack. */
const WELL_PAST: f64 = 1024;

const deepest = Static.of<Penetration>();
const search = Static.of<MoveSearch>();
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
  out: Penetration,
): bool {
  convexA.setShape(a);
  convexB.setShape(b);
  if (!convexA.isHalfSpace && !convexB.isHalfSpace) {
    if (findConvexDepth(convexA, convexB, cache, out)) return true;
    if (!areKnownToMeet) return false;
  }
  const limit: f64 = areKnownToMeet ? Infinity : 0;
  const distance = measureOverlap(convexA, convexB, limit, NO_CACHE, measured);
  out.report(max(-distance, 0), measured.normal, measured.isMinimal);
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

/** Whether the least possible depth will do along this normal, but for rounding. */
function clearsAtBound(normal: Vec3, noise: f64, out: Penetration): bool {
  const depth = max(deepest.depth, 0);
  if (!search.isFree(move.scale(normal, depth + noise))) return false;
  if (!search.isFree(move.scale(normal, depth + noise + WELL_PAST * search.skin))) return false;
  out.report(depth, normal, true);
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
  out: Penetration,
): void {
  findDeepestPieces(a, b, deepest);
  const isEnclosedA = enclose(convexA, a, hullA);
  const isEnclosedB = enclose(convexB, b, hullB);
  const hasHalfSpace = a.shape.is(Trait.Unbounded) || b.shape.is(Trait.Unbounded);
  if (deepest.depth == Infinity || (deepest.depth >= 0 && hasHalfSpace)) {
    // Every piece leaves a half-space the same way, so the deepest decides.
    return out.report(deepest.depth, deepest, true);
  }

  const reachA = extentOf(convexA, isEnclosedA);
  const reachB = extentOf(convexB, isEnclosedB);
  let size = reachA > 0 && reachB > 0 ? lesser(reachA, reachB) : reachA + reachB;
  if (size == 0) size = deepest.depth > 0 ? deepest.depth : 1;
  let magnitude = a.translation.taxicab() + b.translation.taxicab() + reachA + reachB + size;
  if (isEnclosedA) magnitude += convexA.anchor.taxicab();
  if (isEnclosedB) magnitude += convexB.anchor.taxicab();
  const noise = 2 * WORLD_ROUNDING * magnitude;

  search.start(a, b, deepest.depth, greater(MOVE_SKIN * size, noise));
  if (deepest.depth >= 0 && clearsAtBound(deepest, noise, out)) return;
  if (isEnclosedA && isEnclosedB) {
    const depth = max(-measureOverlap(convexA, convexB, Infinity, NO_CACHE, measured), 0);
    search.copy(measured.normal);
    // A leaky solid can bulge out of its hull, so even this move is checked.
    if (search.isFree(move.scale(search, depth + WELL_PAST * search.skin))) search.depth = depth;
  }
  searchMoves(search, size, enough * size);
  const isAtBound = search.depth <= max(deepest.depth, 0) + 4 * search.skin;
  if (isAtBound && clearsAtBound(search, noise, out)) return;
  out.report(search.depth, search, isAtBound);
}

/** Looks for a shorter move than one that is known to separate the shapes, leaving a gap of `skin`. */
export function shortenMove(
  a: PosedShape,
  b: PosedShape,
  size: f64,
  skin: f64,
  known: Penetration,
): void {
  findDeepestPieces(a, b, deepest);
  search.start(a, b, deepest.depth, skin);
  search.report(known.depth, known, false);
  searchMoves(search, size, known.depth);
  known.report(search.depth, search, false);
}

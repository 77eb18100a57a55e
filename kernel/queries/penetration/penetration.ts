// The move of B that ends an overlap: by EPA for convex shapes, and otherwise by a search.
import { Convex } from '../../shapes/convex';
import { findConvexDepth, measureOverlap } from '../../narrowphase/epa';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { findDeepestPieces } from './deepest-pieces';
import { searchMoves } from './multistart';
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { shapeBound } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { Shape, ShapeKind, Trait } from '../../shapes/shape';
import { MOVE_SKIN } from '../../math/tolerances';
import { MoveSearch } from './move-search';
import { MeshShape } from '../../shapes/mesh/mesh-shape';

export enum Overlap {
  None,
  Measured,
  /** The move does separate them, but EPA needs more room to prove it the shortest. */
  NeedsRoom,
}

/** So many skins further, curved pieces are provably apart, and a move has not ended in a crack. */
const WELL_PAST: f64 = 1024;

const deepest = Static.of<Penetration>();
const search = Static.of<MoveSearch>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const measured = Static.of<Proximity>();
const hullA = Static.of<PosedShape>();
const hullB = Static.of<PosedShape>();
const move = Static.of<Vec3>();

/** A convex shape around this one. It is address 0 for an unbounded compound, or a mesh not readied. */
function placeHull(out: PosedShape, posed: PosedShape): PosedShape {
  switch (posed.shape.kind) {
    case ShapeKind.Primitive:
    case ShapeKind.Hull:
      return posed;
    case ShapeKind.Mesh:
      return out.place(changetype<MeshShape>(posed.shape).hull, posed);
    case ShapeKind.Compound:
      return out.placeNode(posed, posed.compound.nodes.at(0));
  }
  return unreachable();
}

/** Whether the runtime has yet to give a mesh the hull that `findPenetration` needs. */
export function lacksHull(shape: Shape): bool {
  return shape.isMesh && addressOf(changetype<MeshShape>(shape).hull) == 0;
}

/** A mesh may fill its hull, and any mesh leaves a half-space when its hull does. */
function movesAsHull(posed: PosedShape, other: PosedShape): bool {
  if (!posed.isMesh) return posed.isConvex;
  return changetype<MeshShape>(posed.shape).fillsHull != 0 || other.shape.is(Trait.Unbounded);
}

/**
 * Shapes that are not both convex must be known to meet. Their move need only be locally shortest if
 * it is within `enough`, as a share of the smaller shape.
 */
export function findPenetration(
  a: PosedShape,
  b: PosedShape,
  cache: WarmStart,
  enough: f64,
  out: Penetration,
): Overlap {
  if (!movesAsHull(a, b) || !movesAsHull(b, a)) {
    searchPenetration(a, b, enough, out);
    return Overlap.Measured;
  }
  convexA.setShape(placeHull(hullA, a));
  convexB.setShape(placeHull(hullB, b));
  const areBounded = !convexA.isHalfSpace && !convexB.isHalfSpace;
  if (!areBounded || !findConvexDepth(convexA, convexB, cache, out)) {
    const limit: f64 = a.isConvex && b.isConvex ? 0 : Infinity;
    if (areBounded && limit == 0) return Overlap.None;
    const distance = measureOverlap(convexA, convexB, limit, NO_CACHE, measured);
    if (distance == Infinity) return Overlap.None;
    out.report(max(-distance, 0), measured.normal, measured.isMinimal);
  }
  return out.isMinimal ? Overlap.Measured : Overlap.NeedsRoom;
}

/** A convex set around a shape. False when half-spaces leave it none. */
function enclose(out: Convex, posed: PosedShape): bool {
  const hull = placeHull(hullA, posed);
  if (addressOf(hull.shape) == 0) return false;
  shapeBound(out, hull);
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
  if (!search.confirms(move.scale(normal, depth + noise))) return false;
  out.report(depth, normal, true);
  return true;
}

function searchPenetration(a: PosedShape, b: PosedShape, enough: f64, out: Penetration): void {
  findDeepestPieces(a, b, deepest);
  const isEnclosedA = enclose(convexA, a);
  const isEnclosedB = enclose(convexB, b);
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
  const outerDepth = search.depth;
  searchMoves(search, size, enough * size);
  const isOuter = search.depth == outerDepth && outerDepth < Infinity;
  if (isOuter && !search.confirms(move.scale(search, outerDepth + WELL_PAST * search.skin))) {
    search.start(a, b, deepest.depth, search.skin);
    searchMoves(search, size, enough * size);
  }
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

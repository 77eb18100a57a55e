// How far two shapes pass through each other, where both are too thin to be deep in.
//
// They cross if a path on one runs from clear of the other, through it, to clear of it again, and no
// deformation within the tolerance frees that path. Parts that butt have no such path. In parts that
// are slotted, sleeved or lapped together, a small deformation frees it.
import { cutFoundPair, meshPairSearch, startMeshPair } from '../../midphase/mesh-mesh/mesh-pair';
import { foundPairs, PAIR_BATCH } from '../../midphase/mesh-mesh/pair-search';
import { Convex, Core } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { leastGap, NO_CACHE, separate } from '../../narrowphase/separation';
import { greater, lesser, next3, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { shapeBound, trianglePiece } from '../../midphase/bounds';
import { childHolds } from '../contains-point/contains-point';
import { PosedShape } from '../../shapes/posed-shape';
import { Cell, CELL_BYTES } from './cell';
import {
  boundWhole,
  CHILD_CURSOR_BYTES,
  ChildCursor,
  EVERYWHERE,
  findNormal,
  isSurface,
} from './parts';
import { Path, PATH_BYTES, projectOnPiece, segmentHits } from './path';
import { LEEWAY, Search, Side } from './search';
import { Slabs, SLABS_BYTES } from './slabs';
import { TRIANGLE_CURSOR_BYTES, TriangleCursor } from './triangle-cursor';

/** Faces nearer than this to parallel, in radians, have no cut to start from. */
const PARALLEL: f64 = 1e-9;

/** In tolerances: whatever crosses a wall this thick is deep in it. */
const THICK: f64 = 4;

/** Moves are halved this many times, to find the room in a slot far narrower than the tolerance. */
const MOVE_SIZES = 10;

/** Points of the cut within this share of the depth from one of the last few would tell no more. */
const SPACING: f64 = 1.0 / 8;
const REMEMBERED = 64;

/** Faces whose normals have a dot product below this are the two sides of a wall. */
const OPPOSED: f64 = -1e-3;

const CACHE_SLOTS = 1024;

/** Projections from one piece to the other, which take a point from the rim of a cut to its middle. */
const CENTRING_ROUNDS = 8;

/** One of the two shapes, at a point of the cut. It is itself the unit normal there. */
@unmanaged
class Wall extends Vec3 {
  whole: PosedShape;
  child: PosedShape;
  piece: Convex;
  /** On the other shape, to either side of this one. */
  above: Path;
  below: Path;
  private padding: u32;

  /** The two paths are one, whose points are numbered from the cut. */
  get first(): i32 {
    return 1 - this.below.countToClear;
  }

  get last(): i32 {
    return this.above.countToClear - 1;
  }

  movedPoint(out: Vec3, index: i32, move: Vec3): Vec3 {
    return out.add((index < 0 ? this.below : this.above).points.at(abs(index)), move);
  }
}

const wallA = Static.of<Wall>();
const wallB = Static.of<Wall>();
const paths = memory.data(4 * PATH_BYTES, 16);
const childrenA = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const childrenB = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const faces = changetype<TriangleCursor>(memory.data(TRIANGLE_CURSOR_BYTES, 16));
const cell = changetype<Cell>(memory.data(CELL_BYTES, 16));
/** For each mesh, by the index modulo the slots: twice the index, plus one if it backs on thick material. */
const thickness = changetype<Values<i32>>(memory.data(8 * CACHE_SLOTS, 16));
const slabs = changetype<Slabs>(memory.data(SLABS_BYTES, 16));
const tried = changetype<Structs<Vec3>>(memory.data(REMEMBERED * <i32>offsetof<Vec3>(), 16));
const pieceA = Static.of<Convex>();
const pieceB = Static.of<Convex>();
const nearFace = Static.of<Convex>();
const boundA = Static.of<Convex>();
const boundB = Static.of<Convex>();
const proximity = Static.of<Proximity>();
const origin = Static.of<Vec3>();
const alongCut = Static.of<Vec3>();
const acrossCut = Static.of<Vec3>();
const scratch = Static.of<Vec3>();
const lastMove = Static.of<Vec3>();
const start = Static.of<Vec3>();
const end = Static.of<Vec3>();

let triedCount = 0;

function setUp(wall: Wall, whole: PosedShape, child: PosedShape, piece: Convex, slot: i32): void {
  wall.whole = whole;
  wall.child = child;
  wall.piece = piece;
  wall.above = changetype<Path>(paths + <usize>(2 * slot * PATH_BYTES));
  wall.below = changetype<Path>(paths + <usize>((2 * slot + 1) * PATH_BYTES));
}

/** A convex child faces the way in which it is thinnest. */
function orient(wall: Wall): void {
  if (wall.child.isMesh) {
    findNormal(wall, wall.piece);
    return;
  }
  let least = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    scratch.cross(wall.child.column(axis), wall.child.column(next3(axis)));
    const extent = wall.piece.extentAlong(scratch.normalise(scratch));
    if (extent >= least) continue;
    least = extent;
    wall.copy(scratch);
  }
}

function isThick(wall: Wall, tolerance: f64): bool {
  if (isSurface(wall.child)) return false;
  for (let way = -1; way <= 1; way += 2) {
    const step = <f64>way * THICK * tolerance;
    if (!childHolds(wall.child, scratch.addScaled(origin, wall, step))) continue;
    if (childHolds(wall.child, scratch.addScaled(origin, wall, step / 2))) return true;
  }
  return false;
}

/** Whether the other shape gets clear of a wall on both sides of it. */
function isPassed(search: Search, wall: Wall, other: Wall): bool {
  wall.above.copy(wall);
  wall.below.scale(wall, -1);
  return (
    wall.below.leave(search, other.child, wall.child, origin) &&
    wall.above.leave(search, other.child, wall.child, origin)
  );
}

/** The last point that the moved path reaches from point `index` without meeting the wall. */
function follow(search: Search, wall: Wall, index: i32, move: Vec3): i32 {
  for (; index < wall.last; index++) {
    wall.movedPoint(start, index, move);
    if (segmentHits(search, wall.whole, start, wall.movedPoint(end, index + 1, move))) break;
  }
  return index;
}

/** One of the 26 directions to a cube's faces, edges and corners, in the frame of the cut. */
function findMove(out: Vec3, wall: Wall, way: i32, length: f64): Vec3 {
  if (way >= 13) way++;
  out.scale(wall, <f64>((way % 3) - 1));
  out.addScaled(out, alongCut, <f64>(((way / 3) % 3) - 1));
  out.addScaled(out, acrossCut, <f64>(way / 9 - 1));
  return out.scale(out, length / out.length());
}

/** Whether no chain of small moves, each of one stretch of the path, gets it past a wall. */
function isBarrier(search: Search, wall: Wall): bool {
  acrossCut.cross(wall, alongCut);
  let reached = wall.first;
  for (let before = reached - 1; before < reached;) {
    before = reached;
    let length = search.tolerance * (1 - LEEWAY);
    for (let size = 0; size < MOVE_SIZES; size++, length /= 2) {
      for (let way = 0; way < 26; way++) {
        const move = findMove(scratch, wall, way, length);
        wall.movedPoint(start, reached, lastMove);
        const isChained =
          reached > wall.first &&
          !segmentHits(search, wall.whole, start, wall.movedPoint(end, reached, move));
        const index = follow(search, wall, isChained ? reached : wall.first, move);
        if (index == wall.last) return false;
        if (index <= reached) continue;
        reached = index;
        lastMove.copy(move);
      }
    }
  }
  return true;
}

/** A wire is no barrier to the pane that it passes through, but the pane is one to the wire. */
function isEitherBarrier(search: Search): bool {
  return isBarrier(search, wallA) || isBarrier(search, wallB);
}

function ascendBothWays(search: Search, wall: Wall, isBlocked: bool, most: f64): f64 {
  most = lesser(most, wall.below.ascend(search, isBlocked, most));
  return most <= search.threshold ? most : lesser(most, wall.above.ascend(search, isBlocked, most));
}

/**
 * The least of how far each shape gets to each side of the other. One may go on through more walls, as
 * a pane does through a duct. If both could, two balls that barely lap would cross by their width.
 */
function crossingDepth(search: Search, most: f64): f64 {
  const pastA = ascendBothWays(search, wallA, true, most);
  const pastB = ascendBothWays(search, wallB, true, most);
  const further = greater(pastA, pastB);
  if (further <= search.threshold || pastA == pastB) return further;
  return ascendBothWays(search, pastA < pastB ? wallA : wallB, false, further);
}

function isNearTried(radius: f64): bool {
  for (let i = 0; i < min(triedCount, REMEMBERED); i++) {
    if (tried.at(i).distanceTo(origin) < radius) return true;
  }
  return false;
}

/** Offers the depth of the crossing at `origin`, if there is one. */
function measureAtOrigin(search: Search, most: f64): void {
  const tolerance = search.tolerance;
  orient(wallA);
  orient(wallB);
  if (alongCut.cross(wallA, wallB).length() < PARALLEL) return;
  alongCut.normalise(alongCut);
  if (isNearTried(SPACING * search.best)) return;
  if (isThick(wallA, tolerance) || isThick(wallB, tolerance)) return;
  if (!isPassed(search, wallA, wallB) || !isPassed(search, wallB, wallA)) return;
  // Until there is a crossing, it is quicker to rule one out than to measure it.
  const wasFound = search.isPastTolerance;
  if (!wasFound && !isEitherBarrier(search)) return;
  tried.at(triedCount++ % REMEMBERED).copy(origin);
  const depth = crossingDepth(search, most);
  if (depth > search.threshold && (!wasFound || isEitherBarrier(search)))
    search.offer(origin, depth);
}

/** Whether a solid is thick all over one of its triangles, since no face near it is turned against it. */
function isThickAllOver(wall: Wall, triangle: i32, tolerance: f64): bool {
  if (isSurface(wall.child) || wall.child.mesh.leaky) return false;
  const slot = 2 * (triangle % CACHE_SLOTS) + i32(wall == wallB);
  if (thickness.get(slot) >> 1 != triangle) {
    let isOpposed = false;
    findNormal(wall, trianglePiece(wall.piece, wall.child, triangle));
    faces.start(wall.child, cell.setTriangle(wall.child, triangle), THICK * tolerance);
    while (!isOpposed && faces.next()) {
      const normal = findNormal(scratch, trianglePiece(nearFace, wall.child, faces.index));
      isOpposed =
        normal.dot(wall) < OPPOSED && leastGap(nearFace, wall.piece, THICK * tolerance) != Infinity;
    }
    thickness.set(slot, 2 * triangle + i32(!isOpposed));
  }
  return (thickness.get(slot) & 1) != 0;
}

function searchMeshes(search: Search, most: f64): void {
  if (!startMeshPair(childrenA.mesh, childrenA, childrenB.mesh, childrenB)) return;
  memory.fill(addressOf(thickness), 0xff, 8 * CACHE_SLOTS);
  while (!meshPairSearch.isFinished) {
    const count = meshPairSearch.advance(PAIR_BATCH, PAIR_BATCH);
    for (let i = 0; i < count; i++) {
      if (search.isOver || search.threshold >= most) return;
      if (isThickAllOver(wallA, foundPairs.get(2 * i), search.tolerance)) continue;
      if (isThickAllOver(wallB, foundPairs.get(2 * i + 1), search.tolerance)) continue;
      trianglePiece(pieceA, childrenA, foundPairs.get(2 * i));
      trianglePiece(pieceB, childrenB, foundPairs.get(2 * i + 1));
      cutFoundPair(i, origin, scratch);
      origin.lerp(origin, scratch, 0.5);
      measureAtOrigin(search, most);
    }
  }
}

function searchPieces(search: Search, most: f64): void {
  if (!separate(pieceA, pieceB, 0, 0, NO_CACHE, proximity)) return;
  const smaller = pieceA.reach < pieceB.reach ? pieceA : pieceB;
  origin.copy(smaller.anchor);
  if (smaller.core == Core.Triangle) {
    origin.addScaled(origin, scratch.add(smaller.column(0), smaller.column(1)), 1.0 / 3);
  }
  for (let round = 0; round < CENTRING_ROUNDS; round++) {
    projectOnPiece(scratch.copy(projectOnPiece(projectOnPiece(origin, pieceB), pieceA)), pieceB);
  }
  if (origin.distanceTo(scratch) > LEEWAY * LEEWAY * search.tolerance)
    origin.copy(proximity.pointA);
  measureAtOrigin(search, most);
}

function searchChildren(search: Search, most: f64): void {
  if (childrenA.isMesh && childrenB.isMesh) return searchMeshes(search, most);
  if (!childrenA.isMesh && pieceA.setShape(childrenA).isHalfSpace) return;
  if (!childrenB.isMesh && pieceB.setShape(childrenB).isHalfSpace) return;
  if (!childrenA.isMesh && !childrenB.isMesh) return searchPieces(search, most);
  const meshWall = childrenA.isMesh ? wallA : wallB;
  const convexWall = childrenA.isMesh ? wallB : wallA;
  faces.start(meshWall.child, cell.enclose(convexWall.piece, convexWall.child, 0), 0);
  while (!search.isOver && search.threshold < most && faces.next()) {
    trianglePiece(meshWall.piece, meshWall.child, faces.index);
    searchPieces(search, most);
  }
}

/** 0 unless they cross by more than the tolerance, and then `out` is a point of the cut. */
export function findCrossing(
  search: Search,
  a: PosedShape,
  b: PosedShape,
  tolerance: f64,
  out: Vec3,
): f64 {
  // Neither passes through the other by more than a move that parts them altogether.
  const most = lesser(slabs.enclose(a).depthOfShape(b), slabs.enclose(b).depthOfShape(a));
  if (most <= tolerance) return 0;
  search.start(Side.Inside, tolerance);
  triedCount = 0;
  setUp(wallA, a, childrenA, pieceA, 0);
  setUp(wallB, b, childrenB, pieceB, 1);
  for (childrenA.start(a, boundWhole(boundB, b) ? boundB : EVERYWHERE); childrenA.next();) {
    childrenB.start(b, shapeBound(boundA, childrenA));
    while (!search.isOver && search.threshold < most && childrenB.next())
      searchChildren(search, most);
  }
  if (search.best > 0) out.copy(search.point);
  return search.best;
}

// Branch and bound over cells, by cutting away what provably stays within the threshold.
//
// The distance from a convex piece of the field is a convex function, so a cell whose corners are all
// within the threshold of one piece is too. Cutting that neighbourhood off with planes leaves cells
// that never meet the piece again, and a cell that meets no piece is all on one side. So flush faces
// take a few cuts for each triangle, however small the tolerance is.
import { greater, next3, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { cutoff } from '../../midphase/cutoff';
import { forEachTriangleNear } from '../../midphase/near-mesh-convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import { Convex } from '../../shapes/convex';
import { Hull } from '../../shapes/hull/hull';
import { PosedShape } from '../../shapes/posed-shape';
import { childHolds } from '../contains-point/contains-point';
import { Cell, CELL_BYTES, CellStack } from './cell';
import { findFaceMeeting, Piece, Sample, sampleField } from './field';
import { CHILD_CURSOR_BYTES, ChildCursor } from './parts';
import { LEEWAY, Search, Side } from './search';
import { findOutwardNormal, liesBelow } from './supporting-plane';

/** Each cut is near the middle of its cell, so the stack grows with the logarithm of the work. */
const STACK_ROOM = 512;

/** A piece within this share of the threshold from a cell counts as meeting it. */
const MEETING: f64 = 0.25;

/** As a share of the coordinates: two points any closer give too rough a direction to cut along. */
const SHORTEST_POINTER: f64 = 1e-6;

/** As a share of the threshold: prisms overlap by this, so that rounding leaves no sliver between. */
const PRISM_MARGIN: f64 = 1.0 / 16;

/** The share that a prism takes of the room beside its face. Only a sharp corner needs more. */
const PRISM_SPREAD: f64 = 0.75;

/** As a share of the threshold: a mesh may rise this far over a plane that is taken to support it. */
const SUPPORT_SLACK: f64 = LEEWAY / 2;

/** No step pushes more cells, but for the cuts that watch the room themselves. */
const STEP_ROOM = 8;

/** Stands for the domain when all of a cell belongs to it. */
const CELL_ITSELF = changetype<PosedShape>(0);

const stack = changetype<CellStack>(memory.data(8 + STACK_ROOM * CELL_BYTES, 16));
const cell = changetype<Cell>(memory.data(CELL_BYTES, 16));
const children = changetype<ChildCursor>(memory.data(CHILD_CURSOR_BYTES, 16));
const sample = Static.of<Sample>();
const hull = Static.of<Hull>();
const region = Static.of<Convex>();
const other = Static.of<Convex>();
const proximity = Static.of<Proximity>();
const point = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const axis = Static.of<Vec3>();
const corner = Static.of<Vec3>();

function stopIfMeeting(piece: Convex, set: Convex): void {
  if (separate(piece, set, 0, 0, NO_CACHE, proximity)) cutoff.stop();
}

/** Whether a set meets a convex child or a mesh's triangles. If so, `proximity` says where. */
function meets(child: PosedShape, set: Convex): bool {
  cutoff.distance = 0;
  if (child.isMesh) forEachTriangleNear(child, true, set, stopIfMeeting);
  else stopIfMeeting(other.setShape(child), set);
  return cutoff.isStopped;
}

function distanceFromPiece(from: Vec3): f64 {
  if (sample.isTriangle) return distanceFromTriangle(sample, from);
  separate(sample, other.setPoint(from), Infinity, 0, NO_CACHE, proximity);
  return proximity.distance;
}

/** Puts in `proximity` the plane that supports the piece and faces a point at this distance. */
function supportTowards(target: Vec3, distance: f64): void {
  if (sample.isTriangle && distance > SHORTEST_POINTER * (sample.reach + target.taxicab())) {
    distanceFromTriangle(sample, target, Infinity, proximity.pointA);
    proximity.normal.subtract(target, proximity.pointA);
    proximity.normal.normalise(proximity.normal);
  } else separate(sample, other.setPoint(target), Infinity, 0, NO_CACHE, proximity);
}

function bisect(): void {
  cell.bisect(stack.push());
  stack.push().copy(cell);
}

/** Sets aside what is beyond a plane, unless that is only rounding. */
function setAside(origin: Vec3, level: f64): void {
  const isBeyond = cell.extentAlong(origin, normal) > level * (1 + LEEWAY);
  if (isBeyond && cell.canBeCut) cell.cut(origin, normal, level, stack.push());
}

/**
 * Sets aside what is not in the prism over a face that is wider than the threshold. That takes five
 * cuts, where the rounded rim of its neighbourhood would take many. False if it made none.
 */
function keepPrism(search: Search, level: f64): bool {
  const area = axis.cross(sample.column(0), sample.column(1)).length();
  if (area < sample.reach * search.threshold) return false;
  axis.normalise(axis);
  const over = abs(corner.subtract(point, sample.anchor).dot(axis));
  if (over < (1 - LEEWAY) * distanceFromPiece(point)) return false;
  const waiting = stack.count;
  for (let way = -1; way <= 1; way += 2) {
    normal.scale(axis, <f64>way);
    setAside(sample.anchor, level);
  }
  const room = sqrt(search.lenientThreshold * search.lenientThreshold - level * level);
  const margin = greater(PRISM_SPREAD * room, PRISM_MARGIN * search.threshold);
  for (let edge = 0; edge < 3; edge++) {
    normal.subtract(sample.vertex(normal, next3(edge)), sample.vertex(corner, edge));
    normal.normalise(normal.cross(normal, axis));
    setAside(corner.add(corner, sample.anchor), margin);
  }
  return stack.count > waiting;
}

/** Prunes the part of the cell that is within the threshold of the piece, which is `gap` from it. */
function pruneNearPiece(search: Search, gap: f64): void {
  const level = (gap + search.lenientThreshold) / 2;
  for (let cuts = 0; cell.count > 0; cuts++) {
    let furthest = -1;
    let most = search.lenientThreshold;
    for (let i = 0; i < cell.count; i++) {
      const distance = distanceFromPiece(cell.corners.at(i));
      if (distance > most) furthest = i;
      most = greater(most, distance);
    }
    if (furthest < 0) return;
    if (cuts == 0 && search.isPastTolerance && sample.isTriangle && keepPrism(search, level)) {
      continue;
    }
    // With little room between the gap and the threshold, a nearer piece will need fewer cuts.
    const isTight = cuts > 0 && search.isPastTolerance && 2 * gap > search.threshold;
    if (isTight || !cell.canBeCut || stack.count + 2 >= STACK_ROOM) break;
    search.spend(1);
    supportTowards(cell.corners.at(furthest), most);
    cell.cut(proximity.pointA, proximity.normal, level, stack.push());
  }
  stack.push().copy(cell);
}

/** Inside a convex field, no point is deeper than it is below the tangent plane at the foot. */
function pruneByTangent(search: Search, distance: f64): void {
  normal.subtract(sample.foot, point);
  if (abs(distance) < MEETING * search.threshold) {
    // This near the surface the foot gives no direction, so it is taken from further out.
    normal.normalise(normal.subtract(point, sample.anchor));
    distance = sampleField(search, corner.addScaled(point, normal, 2 * search.threshold), sample);
    normal.subtract(sample.foot, corner);
  }
  normal.scale(normal.normalise(normal), copysign(1.0, distance));
  const level = sample.extentAlong(normal) - search.threshold * (1 + LEEWAY / 2);
  if (corner.subtract(point, sample.anchor).dot(normal) <= level) return bisect();
  cell.clip(sample.anchor, normal, level);
  stack.push().copy(cell);
}

/** Whether the plane of the sampled face, across `normal`, has all of the field below it. */
function faceSupportsField(search: Search): bool {
  return liesBelow(search.field, sample.anchor, normal, SUPPORT_SLACK * search.threshold);
}

/** Where a mesh is convex, one cut prunes all that its face's plane can. False if it made none. */
function pruneByFacePlane(search: Search): bool {
  if (search.side == Side.Outside) return false;
  findOutwardNormal(normal, search.field, sample);
  const level = search.threshold * (1 + LEEWAY / 4);
  if (corner.subtract(sample.anchor, point).dot(normal) > search.threshold) return false;
  if (!faceSupportsField(search)) return false;
  cell.clip(sample.anchor, normal, -level);
  stack.push().copy(cell);
  return true;
}

/** A cell that leaves a compound when moved by the threshold is no deeper than that in it. */
function pruneByMove(search: Search, distance: f64): void {
  normal.scale(normal.normalise(normal.subtract(sample.foot, point)), copysign(1.0, distance));
  const moved = cell.toConvex(region, hull);
  moved.anchor.addScaled(moved.anchor, normal, search.threshold);
  let isClear = true;
  for (children.start(search.field, moved); isClear && children.next();) {
    isClear = !meets(children, moved) && !childHolds(children, moved.anchor);
  }
  if (isClear) return;
  if (cell.extentAlong(sample.foot, normal.scale(normal, -1)) <= search.threshold) return bisect();
  cell.cut(sample.foot, normal, (search.best + search.threshold) / 2, stack.push());
  stack.push().copy(cell);
}

/** For a cell that holds `point`, whose sample did not raise the threshold. */
function branch(search: Search, distance: f64): void {
  const margin = MEETING * search.threshold;
  if (distance + cell.furthestFrom(point).distanceTo(point) <= search.lenientThreshold) return;
  if (sample.kind == Piece.Exit) pruneByMove(search, distance);
  else if (sample.kind == Piece.Ground) pruneNearPiece(search, distance);
  else if (sample.kind == Piece.Solid) {
    if (search.side == Side.Inside) pruneByTangent(search, distance);
    else pruneNearPiece(search, greater(distance, 0));
  } else if (pruneByFacePlane(search)) return;
  else if (distance >= -search.threshold) pruneNearPiece(search, abs(distance));
  else if (findFaceMeeting(cell.toConvex(region, hull), margin, sample)) {
    pruneNearPiece(search, margin);
  }
}

function examine(search: Search, domain: PosedShape): void {
  const leeway = LEEWAY * search.threshold;
  search.slabs.trim(cell, search.threshold + leeway / 2, leeway / 4);
  if (cell.count == 0) return;
  if (!cell.canBeCut) {
    search.spend(1);
    cell.simplify(stack.push());
    stack.push().copy(cell);
    return;
  }
  cell.findMiddle(point);
  const isInDomain = domain == CELL_ITSELF || childHolds(domain, point);
  if (!isInDomain && !meets(domain, cell.toConvex(region, hull))) return;
  let distance = sampleField(search, point, sample);
  if (!isInDomain && distance > search.floor) {
    distance = sampleField(search, point.copy(proximity.pointA), sample);
  }
  if (!search.offer(point, distance)) return branch(search, distance);
  // The best point of a polygon is most often a corner.
  for (let i = 0; domain == CELL_ITSELF && i < cell.count && !search.isOver; i++) {
    search.offer(cell.corners.at(i), sampleField(search, cell.corners.at(i), sample));
  }
  stack.push().copy(cell);
}

/** Searches the points of a cell that belong to `domain`, which is not a compound. */
export function searchCell(search: Search, root: Cell, domain: PosedShape = CELL_ITSELF): void {
  stack.push().copy(root);
  while (stack.count > 0 && !search.isOver) {
    if (stack.count + STEP_ROOM >= STACK_ROOM) search.spend(Infinity);
    else if (stack.pop(cell).count > 0) examine(search, domain);
  }
  stack.count = 0;
}

function staysNearPiece(search: Search, set: Convex, isConvexField: bool): bool {
  for (let id = 0; id < set.vertexCount; id++) {
    set.vertex(corner, id).add(corner, set.anchor);
    // Within a convex field, depth leaves room for the set's rounding.
    const distance = isConvexField
      ? sampleField(search, corner, sample)
      : distanceFromPiece(corner);
    if (distance + set.rounding > search.threshold) return false;
  }
  return true;
}

function staysNearFacePlane(search: Search, set: Convex): bool {
  if (search.side == Side.Outside) return false;
  findOutwardNormal(normal, search.field, sample);
  const below = corner.subtract(sample.anchor, set.anchor).dot(normal);
  const deepest = below + set.extentAlong(axis.scale(normal, -1));
  return deepest <= search.threshold && faceSupportsField(search);
}

function staysNearTangent(search: Search, set: Convex, distance: f64): bool {
  if (sample.isHalfSpace) return false;
  normal.normalise(normal.subtract(sample.foot, set.anchor));
  normal.scale(normal, copysign(1.0, distance));
  const level = sample.extentAlong(normal) + corner.subtract(sample.anchor, set.anchor).dot(normal);
  return level + set.extentAlong(normal.scale(normal, -1)) <= search.threshold;
}

/**
 * For a rounded polytope around part of the domain: -Infinity if it can be pruned, and otherwise the
 * distance at its middle, by which the most promising is searched first.
 */
export function priorityOf(search: Search, set: Convex): f64 {
  if (search.slabs.depthOf(set) <= search.threshold) return -Infinity;
  const distance = sampleField(search, set.anchor, sample);
  let isPruned: bool = distance + set.reach <= search.threshold;
  if (isPruned || sample.kind == Piece.Exit) return isPruned ? -Infinity : distance;
  if (sample.kind == Piece.Ground) isPruned = staysNearPiece(search, set, false);
  else if (sample.kind == Piece.Face) {
    isPruned =
      staysNearFacePlane(search, set) ||
      (distance < 0 && !findFaceMeeting(set, 0, sample)) ||
      (abs(distance) <= search.threshold && staysNearPiece(search, set, false));
  } else if (search.side == Side.Outside) {
    isPruned = staysNearPiece(search, set, !search.field.isCompound);
  } else {
    isPruned =
      staysNearTangent(search, set, distance) || !separate(sample, set, 0, 0, NO_CACHE, proximity);
  }
  return isPruned ? -Infinity : distance;
}

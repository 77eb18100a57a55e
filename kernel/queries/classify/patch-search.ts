// Searches one flat patch of the probe, by cutting away what provably stays below the bar.
//
// The distance from a convex piece of the field is a convex function, so a polygon whose corners
// are all within the bar of one piece is too. Peeling that neighbourhood off with planes leaves
// polygons that never meet the piece again, and a polygon that meets no piece is all on one side.
// So flush faces take a few cuts for each triangle, however small the tolerance is.
import { distanceFromTriangle, findFoot } from '../../narrowphase/triangle-point';
import { Convex } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { cutByPlane, planeCount, reachesBelowPlanes } from './enclosure';
import { field, findPieceMeeting, foot, heightAt, piece, sampledChild, side, Side } from './field';
import { Patch, PATCH_BYTES } from './patch';
import { LEEWAY, summit } from './summit';

/** Each peel is near the middle of its patch, so the stack grows with the logarithm of the work. */
const STACK_ROOM = 2048;

/** A piece within this share of the bar from a patch counts as meeting it. */
const MEETING: f64 = 0.25;

/** As a share of the coordinates: two points any closer give too rough a direction to cut along. */
const SHORTEST_POINTER: f64 = 1e-6;

const stack = memory.data(STACK_ROOM * PATCH_BYTES, 16);
const patch = changetype<Patch>(memory.data(PATCH_BYTES, 16));
const dropped = changetype<Patch>(memory.data(PATCH_BYTES, 16));
const asConvex = Static.of<Convex>();
const probe = Static.of<Convex>();
const trial = Static.of<Proximity>();
const middle = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const corner = Static.of<Vec3>();

let waiting = 0;

function patchAt(index: i32): Patch {
  return changetype<Patch>(stack + <usize>(index * PATCH_BYTES));
}

/** An empty patch, to be filled and then searched by `searchPatches`. */
export function addPatch(): Patch {
  if (waiting < STACK_ROOM) return patchAt(waiting++).clear();
  summit.samplesLeft = -1;
  return dropped.clear();
}

function makeRoomForCut(): void {
  if (!patch.canBeCut) patch.halve(addPatch());
}

function distanceFromPiece(point: Vec3): f64 {
  if (sampledChild.isMesh) return distanceFromTriangle(piece, point);
  separate(piece, probe.setPoint(point), Infinity, 0, NO_CACHE, trial);
  return trial.distance;
}

/** Puts in `trial` the plane that supports `piece` and faces a point at this distance. */
function faceAwayFromPiece(point: Vec3, distance: f64): void {
  if (sampledChild.isMesh && distance > SHORTEST_POINTER * (piece.reach + point.taxicab())) {
    distanceFromTriangle(piece, point);
    trial.normal.normalise(trial.normal.subtract(point, findFoot(trial.pointA, piece)));
  } else separate(piece, probe.setPoint(point), Infinity, 0, NO_CACHE, trial);
}

/** Sets aside all of the patch that is not within the bar of `piece`, which is `gap` from it. */
function peel(gap: f64): void {
  const level = (gap + summit.lenientBar) / 2;
  while (patch.count > 0 && summit.samplesLeft-- >= 0) {
    makeRoomForCut();
    let furthest = -1;
    let most = summit.lenientBar;
    for (let i = 0; i < patch.count; i++) {
      const distance = distanceFromPiece(patch.corners.at(i));
      if (distance > most) furthest = i;
      most = greater(most, distance);
    }
    if (furthest < 0) return;
    faceAwayFromPiece(patch.corners.at(furthest), most);
    patch.cut(trial.pointA, trial.normal, level, addPatch());
  }
}

/** Inside a convex field, no point is deeper than it is below the tangent plane at the foot. */
function cutByTangent(height: f64): void {
  const depth = summit.bar * (1 + LEEWAY / 2);
  normal.subtract(foot, middle);
  if (abs(height) < MEETING * summit.bar) {
    // This near the surface the foot gives no direction, so it is taken from further out.
    normal.normalise(normal.subtract(middle, piece.anchor));
    height = heightAt(corner.addScaled(middle, normal, 2 * summit.bar));
    normal.subtract(foot, corner);
  }
  normal.scale(normal.normalise(normal), copysign(1.0, height));
  const level = piece.extentAlong(normal) - depth;
  if (corner.subtract(middle, piece.anchor).dot(normal) > level) {
    patch.cut(piece.anchor, normal, level, dropped);
  } else {
    patch.cut(middle, normal.subtract(patch.furthestFrom(middle), middle), 0, addPatch());
  }
  addPatch().copy(patch);
}

function trimToEnclosure(): void {
  for (let plane = 0; plane < planeCount && patch.count > 0; plane++) {
    cutByPlane(patch, plane, summit.bar * (1 + LEEWAY / 2), dropped);
    makeRoomForCut();
  }
}

function examine(): void {
  makeRoomForCut();
  trimToEnclosure();
  if (patch.count == 0) return;
  const height = heightAt(patch.findMiddle(middle));
  if (summit.offer(middle, height)) {
    // The highest point is most often a corner.
    for (let i = 0; i < patch.count && !summit.isOver; i++) {
      summit.offer(patch.corners.at(i), heightAt(patch.corners.at(i)));
    }
    addPatch().copy(patch);
    return;
  }
  if (height + patch.furthestFrom(middle).distanceTo(middle) <= summit.lenientBar) return;
  if (!sampledChild.isMesh) {
    if (side == Side.Inside) cutByTangent(height);
    else peel(greater(height, 0));
  } else if (height >= -summit.bar) {
    peel(abs(height));
  } else if (findPieceMeeting(patch.toConvex(asConvex), MEETING * summit.bar)) {
    peel(MEETING * summit.bar);
  }
}

export function searchPatches(): void {
  while (waiting > 0 && !summit.isOver) {
    if (patch.copy(patchAt(--waiting)).count > 0) examine();
  }
  waiting = 0;
}

function staysNearPiece(set: Convex, isConvexField: bool): bool {
  for (let id = 0; id < set.vertexCount; id++) {
    set.vertex(corner, id).add(corner, set.anchor);
    // Within a convex field, depth leaves room for the set's rounding.
    const distance = isConvexField ? heightAt(corner) : distanceFromPiece(corner);
    if (distance + set.rounding > summit.bar) return false;
  }
  return true;
}

/**
 * For a rounded polytope around part of the probe: -Infinity if none of it can pass the bar, and
 * otherwise the height of its middle, by which the most promising is searched first.
 */
export function promiseOf(set: Convex): f64 {
  if (!reachesBelowPlanes(set, summit.bar)) return -Infinity;
  const height = heightAt(set.anchor);
  if (height + set.reach <= summit.bar) return -Infinity;
  if (sampledChild.isMesh) {
    if (height < 0 && !findPieceMeeting(set, 0)) return -Infinity;
    return abs(height) <= summit.bar && staysNearPiece(set, false) ? -Infinity : height;
  }
  if (side == Side.Outside) return staysNearPiece(set, !field.isCompound) ? -Infinity : height;
  return separate(piece, set, 0, 0, NO_CACHE, trial) ? height : -Infinity;
}

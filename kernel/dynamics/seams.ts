// Where immovable bodies lie flush, as tiles do, a body that slides over one meets the side of the
// next. Such a contact is dropped, or turned to face as the surface does, so that nothing trips on
// the seam. Faces that are flush with both sides of a body give it play.
import { Convex } from '../shapes/convex';
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { addressOf, Static } from '../memory/pointers';
import { isExposed } from '../queries/contacts/exposure';
import { SAME_ANGLE, SAME_NORMAL } from '../queries/contacts/tolerances';
import { PosedShape } from '../shapes/posed-shape';
import { Body, BodyType } from './body';
import { Group } from './group';
import { Pair, Point, POINT_BYTES } from './pair';
import { NONE, State } from './state';
import { MARGIN, SLOP, TOUCH } from './tolerances';

/** Tiles are flush within this share of the slider's size, which is more than it sinks at rest. */
const FLUSH: f64 = 2 * SLOP;

/** What a face gives way, as a share of the slider's size: out of touch, and within the slop. */
const PLAY: f64 = 2 * TOUCH;

/** Unit vectors this close are one direction. */
const SAME_DIRECTION: f64 = 1e-6;

/** A face with a cosine below this looks at the plane, as a floor does at the underside of a ram. */
const OPPOSED: f64 = -0.9;

/** The plane that the slider rests on: its outward normal, and a point of it. */
const up = Static.of<Vec3>();
const origin = Static.of<Vec3>();

const normal = Static.of<Vec3>();
const direction = Static.of<Vec3>();
const onTile = Static.of<Vec3>();
const across = Static.of<Vec3>();
const local = Static.of<Vec3>();
const frameA = Static.of<Affine>();
const frameB = Static.of<Affine>();
const posed = Static.of<PosedShape>();
const convex = Static.of<Convex>();

function tileOf(state: State, pair: Pair): Body {
  return state.body(state.body(pair.a).isDynamic ? pair.b : pair.a);
}

/** 1 if the pair's normals point out of its tile. */
export function wayOf(state: State, pair: Pair): f64 {
  return state.body(pair.a).isDynamic ? -1 : 1;
}

/** Sets `normal`, out of the tile, and `onTile`, as it is at the start of the step. */
function locate(state: State, pair: Pair, point: Point): void {
  const way = wayOf(state, pair);
  state.body(pair.a).frameAt(frameA, point.time).mapVector(normal, point.normal);
  normal.scale(normal, way);
  tileOf(state, pair).frame.mapPoint(onTile, way > 0 ? point.onA : point.onB);
}

function heightOf(point: Vec3): f64 {
  return local.subtract(point, origin).dot(up);
}

/** No point of the body is further over the plane, or under it if `way` is -1. */
function reachOf(body: Body, way: f64): f64 {
  posed.place(body.shape, body.pose);
  if (posed.isCompound) {
    const root = posed.compound.nodes.at(0);
    if (root.isUnbounded) return Infinity;
    posed.placeNode(body.pose, root);
  }
  direction.scale(up, way);
  if (posed.isMesh) {
    const mesh = posed.mesh;
    posed.pullBack(local, direction);
    for (let i = 0; i < 3; i++) local.setAxis(i, (local.get(i) > 0 ? mesh.high : mesh.low).get(i));
    return way * heightOf(posed.mapPoint(local, local));
  }
  if (convex.setShape(posed).isHalfSpace) return Infinity;
  return way * heightOf(convex.anchor) + convex.extentAlong(direction);
}

/** Locates a point, and returns how far the slider's end of it is over the tile's. */
function riseOf(state: State, pair: Pair, point: Point): f64 {
  locate(state, pair, point);
  frameA.mapPoint(local, point.onA);
  state.body(pair.b).frameAt(frameB, point.time).mapPoint(across, point.onB);
  return wayOf(state, pair) * across.subtract(across, local).dot(up);
}

/** Whether any of this point's manifold is further under the plane, as where a hook meets the rim. */
function isHooked(state: State, pair: Pair, point: Point, sunk: f64, fall: f64): bool {
  for (let i = 0; i < pair.pointCount; i++) {
    const other = state.point(pair, i);
    if (other.normal.dot(point.normal) < SAME_NORMAL) continue;
    const lowest = min(riseOf(state, pair, other), 0) + heightOf(onTile);
    if (lowest < -sunk - fall * other.time) return true;
  }
  return false;
}

/** Levels the points at which the tile's own surface is the plane. The slider is `sunk` in that. */
function level(state: State, pair: Pair, slider: Body, slack: f64, sunk: f64): void {
  const way = wayOf(state, pair);
  const tile = tileOf(state, pair);
  // A point that was found ahead assumes a fall, which the plane will stop.
  const fall = max(local.subtract(tile.path.shift, slider.path.shift).dot(up), 0);
  for (let i = 0; i < pair.pointCount; i++) {
    const point = state.point(pair, i);
    locate(state, pair, point);
    if (normal.distanceTo(up) < SAME_DIRECTION || normal.dot(up) < OPPOSED) continue;
    if (heightOf(onTile) > slack || isHooked(state, pair, point, sunk + slack, fall)) continue;
    const rise = riseOf(state, pair, point);
    const height = heightOf(onTile);
    onTile.addScaled(onTile, up, -height);
    if (!isExposed(posed.place(tile.shape, tile.pose), onTile, up, slack, SAME_ANGLE)) continue;
    // What is left holds only while the slider rests on the plane.
    pair.margin = min(pair.margin, 0);
    // Short of the tile the plane is enough, and a round side would roll past the point, not land on it.
    if (normal.dot(up) < SAME_NORMAL) {
      const last = state.point(pair, --pair.pointCount);
      memory.copy(addressOf(state.point(pair, i--)), addressOf(last), POINT_BYTES);
      continue;
    }
    point.gap = height + rise;
    const spot = way > 0 ? point.onA : point.onB;
    spot.addScaled(spot, tile.frame.pullBack(local, up), -height);
    frameA.pullBack(point.normal, normal.scale(up, way));
  }
}

/** Levels the slider's other tiles with each plane on which it touches this one. */
function levelWith(state: State, slider: Body, index: i32): void {
  const support = state.pair(index);
  const slack = FLUSH * slider.size;
  // A kinematic body that has sunk in may be passing through, and cannot stand in for a floor.
  const deepest =
    tileOf(state, support).type == BodyType.Kinematic ? -MARGIN * slider.size : -Infinity;
  for (let i = 0; i < support.pointCount; i++) {
    const point = state.point(support, i);
    if (point.gap > MARGIN * slider.size || point.gap < deepest) continue;
    locate(state, support, point);
    if (normal.distanceTo(up) < SAME_DIRECTION && abs(heightOf(onTile)) <= slack) continue;
    up.copy(normal);
    origin.copy(onTile);
    for (let other = slider.firstPair; other != NONE; other = state.pair(other).next) {
      const pair = state.pair(other);
      const tile = tileOf(state, pair);
      if (other == index || reachOf(tile, -1) < -slack) continue;
      // Bounds cannot show that a floor is flush if it has a wall, but one that they do show comes first.
      if (pair.flushWith == NONE || abs(reachOf(tile, 1)) <= slack) pair.flushWith = index;
      level(state, pair, slider, slack, max(-point.gap, 0));
    }
  }
}

/** Whether the point's face just touches the slider, and bears nothing. */
function isIdle(state: State, pair: Pair, point: Point, slider: Body): bool {
  let gap = Infinity;
  for (let i = 0; i < pair.pointCount; i++) {
    const other = state.point(pair, i);
    if (other.normal.dot(point.normal) < SAME_NORMAL) continue;
    if (other.force > 0) return false;
    gap = min(gap, other.gap);
  }
  return abs(gap) <= TOUCH * slider.size;
}

/** Whether the slider touches a face that is opposite to `normal`. */
function isBacked(state: State, slider: Body): bool {
  for (let index = slider.firstPair; index != NONE; index = state.pair(index).next) {
    const pair = state.pair(index);
    state.body(pair.a).frame.pullBack(local, direction.scale(normal, -wayOf(state, pair)));
    for (let i = 0; i < pair.pointCount; i++) {
      const point = state.point(pair, i);
      if (point.gap <= TOUCH * slider.size && point.normal.dot(local) > SAME_NORMAL) return true;
    }
  }
  return false;
}

/**
 * Between rigid faces with no play any squeeze is a solution, and its friction would lock the slider.
 * So a face that bears nothing, and is not under its weight, is set back.
 */
function givePlay(state: State, pair: Pair, slider: Body): void {
  const way = wayOf(state, pair);
  for (let i = 0; i < pair.pointCount; i++) {
    const point = state.point(pair, i);
    state.body(pair.a).frame.mapVector(normal, point.normal).scale(normal, way);
    if (point.force > 0 || normal.dot(slider.acceleration) < -SAME_ANGLE * slider.pull) continue;
    if (!isIdle(state, pair, point, slider) || !isBacked(state, slider)) continue;
    const spot = way > 0 ? point.onA : point.onB;
    spot.addScaled(spot, tileOf(state, pair).frame.pullBack(local, normal), -PLAY * slider.size);
  }
}

/** Call it before the cluster is split, since it borrows those lists. */
export function smoothSeams(cluster: Group): void {
  const state = cluster.state;
  for (let i = 0; i < cluster.bodyCount; i++) cluster.body(i).firstPair = NONE;
  for (let i = cluster.pairCount - 1; i >= 0; i--) {
    const pair = cluster.pair(i);
    const a = state.body(pair.a);
    const b = state.body(pair.b);
    pair.flushWith = NONE;
    const slider = a.isDynamic ? a : b;
    if ((a.isDynamic && b.isDynamic) || slider.isAsleep) continue;
    pair.next = slider.firstPair;
    slider.firstPair = cluster.pairs.get(i);
  }
  for (let i = 0; i < cluster.bodyCount; i++) {
    const slider = cluster.body(i);
    const first = slider.firstPair;
    if (first == NONE) continue;
    up.set(0, 0, 0);
    if (state.pair(first).next != NONE) {
      for (let index = first; index != NONE; index = state.pair(index).next) {
        levelWith(state, slider, index);
      }
    }
    for (let index = first; index != NONE; index = state.pair(index).next) {
      givePlay(state, state.pair(index), slider);
    }
  }
}

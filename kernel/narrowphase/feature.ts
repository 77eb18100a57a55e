// The face, edge or point with which a convex piece meets whatever lies in a given direction.
import { Convex, Core } from '../shapes/convex';
import { next3, SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { Static, structAt, Structs } from '../memory/pointers';
import { mixIds } from './contact';
import { ONE_FACE_ANGLE, THINNEST_TRIANGLE } from '../math/tolerances';

/** A rim, or a hull's face, is outlined by this many points at most. */
export const MOST_CORNERS = 16;
const TURN_COSINE: f64 = 0.9238795325112867;
const TURN_SINE: f64 = 0.3826834323650898;

/** The sine of the slope, 60 degrees, past which only the lower end of an edge or face can bear. */
const STEEP: f64 = 0.8660254037844386;

const local = Static.of<Vec3>();
const top = Static.of<Vec3>();
const edge = Static.of<Vec3>();
const across = Static.of<Vec3>();
const upward = Static.of<Vec3>();
const arm = Static.of<Vec3>();

/** It extends its position. */
@unmanaged
export class Corner extends Vec3 {
  /** Which vertex of its piece it is, or which sample of a rim. */
  vertex: i32;
  private padding: i32;
}

/** Tells a vertex of a piece from all others of the whole shape. */
export function vertexId(piece: Convex, vertex: i32): u32 {
  return mixIds(piece.child, piece.core == Core.Triangle ? piece.corners.get(vertex) : vertex);
}

/** A convex outline in either winding, followed by its corners. */
@unmanaged
export class Feature {
  count: i32;
  /** Whether the corners only sample a rim. */
  isRound: i32;
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;

  /** Unit, about which the corners wind. Clipping finds it. */
  get normal(): Vec3 {
    return structAt<Vec3, Feature>(this, offsetof<Feature>('normalX'));
  }

  get corners(): Structs<Corner> {
    return structAt<Structs<Corner>, Feature>(this, offsetof<Feature>());
  }

  append(vertex: i32 = 0): Corner {
    const corner = this.corners.at(this.count++);
    corner.vertex = vertex;
    return corner;
  }

  appendVertex(piece: Convex, vertex: i32): void {
    piece.vertex(this.append(vertex), vertex);
  }
}

/** Writes a triangle's unit normal. False for any other piece, and for one with no area. */
export function findFaceNormal(out: Vec3, piece: Convex): bool {
  if (piece.core != Core.Triangle) return false;
  const area = out.cross(piece.column(0), piece.column(1)).length();
  if (!(area > THINNEST_TRIANGLE * piece.reach * piece.reach + SMALLEST_LENGTH)) return false;
  out.scale(out, 1 / area);
  return true;
}

/** The sine of the angle between an edge and the plane across a unit direction. */
function slopeOf(vector: Vec3, direction: Vec3): f64 {
  const length = vector.length();
  return length > SMALLEST_LENGTH ? abs(vector.dot(direction)) / length : 1;
}

/** Whether it is a ball, or a capsule that stands on end, along a unit direction. */
export function bearsAtOnePoint(piece: Convex, direction: Vec3): bool {
  if (piece.core == Core.Segment) return slopeOf(piece.column(1), direction) >= STEEP;
  return piece.core == Core.Point;
}

/** Leaves only the further of two corners, if the edge between them is steep. */
function dropSteepEnd(out: Feature, direction: Vec3): void {
  const first = out.corners.at(0);
  const second = out.corners.at(1);
  if (slopeOf(edge.subtract(second, first), direction) < STEEP) return;
  if (edge.dot(direction) > 0) {
    first.copy(second);
    first.vertex = second.vertex;
  }
  out.count = 1;
}

export function outlineWholeTriangle(out: Feature, piece: Convex): void {
  out.count = out.isRound = 0;
  for (let id = 0; id < 3; id++) out.appendVertex(piece, id);
}

function outlineTriangle(out: Feature, piece: Convex, direction: Vec3): void {
  if (findFaceNormal(local, piece) && across.cross(local, direction).length() < STEEP) {
    return outlineWholeTriangle(out, piece);
  }
  const first = out.append();
  const id = (first.vertex = piece.support(first, direction));
  const nextSlope = slopeOf(edge.subtract(piece.vertex(edge, next3(id)), first), direction);
  const last = next3(next3(id));
  const lastSlope = slopeOf(edge.subtract(piece.vertex(edge, last), first), direction);
  out.appendVertex(piece, nextSlope <= lastSlope ? next3(id) : last);
  dropSteepEnd(out, direction);
}

/** Leaving out the steepest axis keeps the supporting edge, under shear too. */
function outlineBox(out: Feature, box: Convex, direction: Vec3): void {
  let axis = 0;
  let steepest: f64 = -1;
  for (let i = 0; i < 3; i++) {
    const slope = slopeOf(box.column(i), direction);
    if (slope <= steepest) continue;
    steepest = slope;
    axis = i;
  }
  const face = i32(box.column(axis).dot(direction) < 0) << axis;
  const first = 1 << next3(axis);
  const second = 1 << next3(next3(axis));
  out.appendVertex(box, face);
  out.appendVertex(box, face | first);
  out.appendVertex(box, face | first | second);
  out.appendVertex(box, face | second);
}

/** Wraps a plane about the flattest edge at the hull's top vertex, and leaves its normal in `upward`. */
function findHullFace(piece: Convex, direction: Vec3): void {
  const hull = piece.hull;
  const id = piece.support(top, direction);
  const start = hull.neighbourStarts.get(id);
  const end = hull.neighbourStarts.get(id + 1);
  let flattest = STEEP;
  upward.copy(direction);
  for (let i = start; i < end; i++) {
    const slope = slopeOf(arm.subtract(piece.vertex(arm, hull.neighbours.get(i)), top), direction);
    if (slope >= flattest) continue;
    flattest = slope;
    edge.normalise(arm);
  }
  if (flattest == STEEP) return;
  across.normalise(across.cross(direction, edge));
  upward.cross(edge, across);

  // The tangent of the least turn about the edge, either way, that meets another vertex.
  let turn = STEEP / sqrt(1 - STEEP * STEEP);
  let isMet = false;
  for (let i = start; i < end; i++) {
    arm.subtract(piece.vertex(arm, hull.neighbours.get(i)), top);
    const sideways = arm.dot(across);
    if (abs(sideways) <= THINNEST_TRIANGLE * piece.reach) continue;
    const needed = -arm.dot(upward) / sideways;
    if (abs(needed) >= abs(turn)) continue;
    turn = needed;
    isMet = true;
  }
  if (isMet) upward.normalise(upward.addScaled(upward, across, turn));
}

/** Rocking the face's normal around a small cone visits its corners in order. */
function outlineHull(out: Feature, piece: Convex, direction: Vec3): void {
  findHullFace(piece, direction);
  // Starting from the hull's own axes picks the same corners of a large face in every frame.
  const axis = i32(slopeOf(piece.column(0), upward) > STEEP);
  across.normalise(across.cross(upward, piece.column(axis)));
  edge.cross(upward, across);
  let first = -1;
  let previous = -1;
  local.set(ONE_FACE_ANGLE, 0.1 * ONE_FACE_ANGLE, 0);
  for (let i = 0; i < MOST_CORNERS; i++, turnOneStep(local)) {
    arm.addScaled(upward, across, local.x).addScaled(arm, edge, local.y);
    const id = piece.support(out.corners.at(out.count), arm);
    if (id == previous || id == first) continue;
    if (first < 0) first = id;
    previous = id;
    out.append(id);
  }
}

function turnOneStep(v: Vec3): void {
  v.set(v.x * TURN_COSINE - v.y * TURN_SINE, v.x * TURN_SINE + v.y * TURN_COSINE, 0);
}

/** A cylinder or cone: its flat end, or a line along its side, whichever lies flatter. */
function outlineRevolved(out: Feature, piece: Convex, direction: Vec3): void {
  const isCone = piece.core == Core.Cone;
  piece.pullBack(local, direction);
  const level = copysign(1.0, local.y);
  const outward = sqrt(local.x * local.x + local.z * local.z);
  if (outward > SMALLEST_LENGTH) arm.set(local.x / outward, 0, local.z / outward);
  else arm.set(1, 0, 0);
  piece.mapVector(arm, arm);
  const base = out.append(2 * MOST_CORNERS).subtract(arm, piece.column(1));
  const tip = out.append(2 * MOST_CORNERS + 1).addScaled(piece.column(1), arm, isCone ? 0 : 1);
  const hasEnd = !isCone || level < 0;
  if (!hasEnd || slopeOf(arm, direction) > slopeOf(edge.subtract(tip, base), direction)) {
    return dropSteepEnd(out, direction);
  }
  out.count = 0;
  out.isRound = 1;
  local.set(1, 0, 0);
  for (let i = 0; i < MOST_CORNERS; i++, turnOneStep(local)) {
    piece.mapVector(out.append(level > 0 ? i : MOST_CORNERS + i), arm.set(local.x, level, local.y));
  }
}

function outlineCapsule(out: Feature, piece: Convex, direction: Vec3): void {
  let sweep: f64 = 1;
  top.set(0, 0, 0);
  if (piece.core == Core.SkewedCapsule) {
    sweep = piece.sweep;
    piece.mapVector(
      top,
      top.scale(top.normalise(piece.pullBack(top, direction)), piece.ballRadius),
    );
  }
  out.append().addScaled(top, piece.column(1), sweep);
  out.append(1).addScaled(top, piece.column(1), -sweep);
  dropSteepEnd(out, direction);
}

/** The corners are offsets from the anchor, on the core. A half-space has none. */
export function outlineFeature(out: Feature, piece: Convex, direction: Vec3): void {
  out.count = out.isRound = 0;
  switch (piece.core) {
    case Core.HalfSpace:
      return;
    case Core.Point:
      out.append().set(0, 0, 0);
      return;
    case Core.Triangle:
      return outlineTriangle(out, piece, direction);
    case Core.Box:
      return outlineBox(out, piece, direction);
    case Core.Hull:
      return outlineHull(out, piece, direction);
    case Core.Cylinder:
    case Core.Cone:
      return outlineRevolved(out, piece, direction);
    case Core.Segment:
    case Core.SkewedCapsule:
      return outlineCapsule(out, piece, direction);
  }
}

// The signed distance from the field's surface, and with each value a convex piece that bounds it nearby.
import { DISTANCE_TIE } from '../../math/tolerances';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { forEachTriangleNear } from '../../midphase/near-mesh-convex';
import { MeshPoint, nearestOnMesh } from '../../midphase/nearest-on-mesh';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import { Convex } from '../../shapes/convex';
import { fieldOf } from '../../shapes/height-field/nodes';
import { PosedShape } from '../../shapes/posed-shape';
import { findClosestPoint } from '../closest-point/closest-point';
import { exitFace, findFieldExit } from '../closest-point/field-exit';
import { projectOnPrimitive } from '../closest-point/primitive';
import { Projection } from '../closest-point/projection';
import { childHolds, pointAsShape } from '../contains-point/contains-point';
import { placeChild } from './parts';
import { Search, Side } from './search';
import { boundaryPartsOf, isBuriedNear, seamWidth, startUnionBoundary } from './union-boundary';

/** Finding the way out of a compound takes about as long as this many other samples. */
const UNION_STEPS: f64 = 100;
const GROUND_STEPS: f64 = 10;

export enum Piece {
  /** A triangle of the surface. */
  Face,
  /** A convex child. */
  Solid,
  /** The nearest point of a compound's union. */
  Exit,
  /** The face by which to leave a height field. */
  Ground,
}

/** It is itself the piece. */
@unmanaged
export class Sample extends Convex {
  private footX: f64;
  private footY: f64;
  private footZ: f64;
  kind: Piece;

  get isTriangle(): bool {
    return this.kind == Piece.Face || this.kind == Piece.Ground;
  }

  /** The nearest point of the surface. */
  get foot(): Vec3 {
    return structAt<Vec3, Sample>(this, offsetof<Sample>('footX'));
  }
}

const closest = Static.of<Projection>();
const child = Static.of<PosedShape>();
/** The child that gave the last sample. */
const sampled = Static.of<PosedShape>();
const face = Static.of<Convex>();
const nearestFace = Static.of<Convex>();
const part = Static.of<Convex>();
const asConvex = Static.of<Convex>();
const projection = Static.of<Projection>();
const proximity = Static.of<Proximity>();
const onMesh = Static.of<MeshPoint>();

// The arguments and results of the visitors below, which cannot be closures.
let search = changetype<Search>(0);
let sample = changetype<Sample>(0);
let depth: f64 = 0;
let hasBuriedFaces: bool = false;

export function setField(state: Search, field: PosedShape): void {
  state.field = field;
  state.slabs.count = 0;
  hasBuriedFaces = false;
  if (state.side == Side.Outside) return;
  state.slabs.enclose(field);
  if (field.isMesh) startUnionBoundary(field);
}

/** Whether faces are cut down to their boundary parts, which one clean shell is spared. */
function usesBoundaryParts(): bool {
  if (search.side == Side.Outside) return false;
  return hasBuriedFaces || (search.isPastTolerance && search.field.mesh.shellCount > 1);
}

function measureBoundaryParts(triangle: Convex, point: Convex): void {
  if (distanceFromTriangle(triangle, point.anchor, cutoff.distance) >= cutoff.distance) return;
  const parts = boundaryPartsOf(triangle);
  for (let i = 0; i < parts.count; i++) {
    part.setTriangle(parts.triangles.at(i));
    const distance = distanceFromTriangle(part, point.anchor, cutoff.distance, projection.point);
    if (distance >= cutoff.distance) continue;
    cutoff.distance = projection.distance = distance;
    face.assign(part);
  }
}

/** Fills `projection` and `face`, and returns whether the point is inside. */
function projectOnMesh(point: Vec3): bool {
  const nearEnough = lesser(search.floor, search.tolerance);
  trianglePiece(face, child, nearestOnMesh(onMesh, child, point, nearEnough).triangle);
  projection.set(onMesh.distance, onMesh, 0);
  const distance = projection.distance;
  // A point this near is no improvement, so its side is not sought.
  const isMoot = distance <= search.floor;
  const isInside = isMoot ? search.side == Side.Inside : childHolds(child, point);
  if (search.side == Side.Outside || (!isInside && distance > search.threshold)) return isInside;
  if (!usesBoundaryParts()) hasBuriedFaces = isBuriedNear(face, projection.point);
  if (!usesBoundaryParts()) return isInside;
  cutoff.distance = Infinity;
  // Splitting a face is costly, and no other need be split unless the nearest point is buried.
  measureBoundaryParts(
    trianglePiece(nearestFace, child, onMesh.triangle),
    asConvex.setPoint(point),
  );
  if (cutoff.distance > distance * (1 + DISTANCE_TIE))
    forEachTriangleNear(child, true, asConvex, measureBoundaryParts);
  const isInSeam = distance <= seamWidth() && projection.distance > 2 * seamWidth();
  return isInSeam || (isMoot ? childHolds(child, point) : isInside);
}

/** Keeps the nearest child or, once any holds the point, the one that holds it deepest. */
function sampleChild(candidate: PosedShape, posedPoint: PosedShape): void {
  const point = posedPoint.translation;
  const isMesh = placeChild(child, candidate).isMesh;
  const isInside = isMesh ? projectOnMesh(point) : childHolds(child, point);
  if (depth > 0 && !isInside) return;
  if (!isMesh) projectOnPrimitive(child, point, isInside, projection);
  const signed = isInside ? projection.distance : -projection.distance;
  if (signed <= depth) return;
  depth = signed;
  sampled.place(child.shape, child);
  sample.foot.copy(projection.point);
  sample.kind = isMesh ? Piece.Face : Piece.Solid;
  if (isMesh) sample.assign(face);
  else sample.setShape(child);
  cutoff.distance = greater(-depth, 0);
  if (depth > search.threshold) cutoff.stop();
}

function isGround(shape: PosedShape): bool {
  return shape.isCompound && shape.compound.nodes.at(0).isImplicit;
}

/** Of a point within a height field. No prism is deep, but they have no gaps between them. */
function depthInGround(ground: PosedShape, point: Vec3): f64 {
  const root = ground.compound.nodes.at(0);
  findFieldExit(fieldOf(root), child.placeNode(ground, root), point, closest);
  return closest.distance;
}

function sampleUnion(point: Vec3): f64 {
  const exit = findClosestPoint(search.field, point, closest);
  if (exit.inside && isGround(search.field)) {
    search.spend(GROUND_STEPS);
    sample.assign(exitFace);
    sample.foot.copy(exit.point);
    sample.kind = Piece.Ground;
    return exit.distance;
  }
  search.spend(UNION_STEPS);
  const hasSurface = exit.distance != Infinity;
  sample.setPoint(sample.foot.copy(hasSurface ? exit.point : point));
  sample.kind = Piece.Exit;
  return !hasSurface ? 0 : exit.inside ? exit.distance : -exit.distance;
}

/**
 * How far a point is from the field's surface: positive on the wanted side. A distance that is no
 * more than the search's floor is only an upper bound.
 */
export function sampleField(state: Search, point: Vec3, out: Sample): f64 {
  search = state;
  sample = out;
  if (state.side == Side.Inside && state.field.isCompound) return sampleUnion(point);
  state.spend(1);
  depth = -Infinity;
  cutoff.distance = Infinity;
  forEachChildPair(state.field, pointAsShape(point), sampleChild);
  if (depth > 0 && isGround(state.field)) depth = depthInGround(state.field, point);
  return <f64>state.side * depth;
}

function keepIfMeeting(triangle: Convex, set: Convex): void {
  if (!separate(triangle, set, cutoff.distance, cutoff.distance, NO_CACHE, proximity)) return;
  // GJK calls a tiny gap that it cannot prove none, and a cut across it would remove nothing.
  if (cutoff.distance > 0 && sqrt(proximity.squaredCoreGap) > 2 * cutoff.distance) return;
  sample.assign(triangle);
  cutoff.stop();
}

function keepPartIfMeeting(triangle: Convex, set: Convex): void {
  if (!separate(triangle, set, cutoff.distance, cutoff.distance, NO_CACHE, proximity)) return;
  const parts = boundaryPartsOf(triangle);
  for (let i = 0; i < parts.count && !cutoff.isStopped; i++) {
    keepIfMeeting(part.setTriangle(parts.triangles.at(i)), set);
  }
}

/** Replaces the last sample's face with one of the same mesh that is within `margin` of a set. */
export function findFaceMeeting(set: Convex, margin: f64, last: Sample): bool {
  sample = last;
  cutoff.distance = margin;
  keepIfMeeting(last, set);
  if (cutoff.isStopped) return true;
  forEachTriangleNear(sampled, true, set, usesBoundaryParts() ? keepPartIfMeeting : keepIfMeeting);
  return cutoff.isStopped;
}

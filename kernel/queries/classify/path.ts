// A path on one shape, from a point where it cuts another, up and away from that one.
import { WORLD_ROUNDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { cutoff } from '../../midphase/cutoff';
import { forEachTriangleNear } from '../../midphase/near-mesh-convex';
import { MeshPoint, nearestOnMesh } from '../../midphase/nearest-on-mesh';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Ray, RayHit } from '../../shapes/ray';
import { castAtChild } from '../cast-ray/child';
import { castAtCompound } from '../cast-ray/compound';
import { projectOnPrimitive } from '../closest-point/primitive';
import { Projection } from '../closest-point/projection';
import { childHolds } from '../contains-point/contains-point';
import { Search } from './search';

/** Past this many, the last point is moved along instead. */
const POINT_ROOM = 128;

/** In tolerances: triangles this close are joined, and a smaller rise is none. */
const CRACK: f64 = 1.0 / 4096;

/** The ascent ends when its steps rise by less than this share of its clearance. */
const LAST_RISE: f64 = 1.0 / 64;

/** A step must gain this share of its rise in clearance, or the ascent would creep along a ridge. */
const LEAST_GAIN: f64 = 1.0 / 8;

/** Faces whose normals have a dot product over this belong to one wall. */
const SAME_WALL: f64 = 0.9;

/** A step is done when it has this share of the rise that it could have. */
const NEARLY_ALL: f64 = 0.999;

/** Each doubles the reach of a step, so this many serve the shallowest slope that is not rounding. */
const MOST_DOUBLINGS = 40;

export const PATH_BYTES = <i32>(offsetof<Path>() + POINT_ROOM * offsetof<Vec3>());

const convex = Static.of<Convex>();
const asConvex = Static.of<Convex>();
const here = Static.of<Convex>();
const proximity = Static.of<Proximity>();
const projection = Static.of<Projection>();
const ray = Static.of<Ray>();
const hit = Static.of<RayHit>();
const target = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const gradient = Static.of<Vec3>();
const nextGradient = Static.of<Vec3>();
const onMesh = Static.of<MeshPoint>();

// The arguments and results of `stepWithin`, which cannot be a closure.
const up = Static.of<Vec3>();
const next = Static.of<Vec3>();
let wantedRise: f64 = 0;
let steepest: f64 = 0;

/** Moves a point to the nearest one of a piece. */
export function projectOnPiece(point: Vec3, piece: Convex): Vec3 {
  if (piece.core == Core.Triangle) {
    distanceFromTriangle(piece, point, Infinity, point);
    return point;
  }
  separate(piece, asConvex.setPoint(point), Infinity, 0, NO_CACHE, proximity);
  return proximity.distance > 0 ? point.copy(proximity.pointA) : point;
}

/** Keeps in `next` the steepest step that stays in one piece, so that a path never jumps a gap. */
function stepWithin(piece: Convex, from: Convex): void {
  const origin = from.anchor;
  const crack = cutoff.distance;
  const room = piece.extentAlong(up) + offset.subtract(piece.anchor, origin).dot(up);
  if (room <= crack) return;
  if (piece.core == Core.Triangle && distanceFromTriangle(piece, origin) > crack) return;
  const wanted = NEARLY_ALL * lesser(room, wantedRise);
  let rise: f64 = 0;
  for (let i = 0, reach = wantedRise; i < MOST_DOUBLINGS && rise < wanted; i++, reach *= 2) {
    rise = offset
      .subtract(projectOnPiece(target.addScaled(origin, up, reach), piece), origin)
      .dot(up);
  }
  if (rise <= crack / 2 || rise <= steepest * offset.length()) return;
  steepest = rise / offset.length();
  next.copy(target);
}

/** The segment overshoots by a crack, so that two in a row never slip through a face between them. */
export function segmentHits(search: Search, shape: PosedShape, from: Vec3, to: Vec3): bool {
  const length = offset.subtract(to, from).length();
  if (length == 0) return false;
  const limit = length + crackAt(search, to);
  ray.set(from, offset);
  if (shape.isCompound) return castAtCompound(shape, ray, limit, hit);
  return castAtChild(shape.shape, shape, ray, limit, hit);
}

function crackAt(search: Search, point: Vec3): f64 {
  return greater(CRACK * search.tolerance, 4 * WORLD_ROUNDING * point.taxicab());
}

/** Its own coordinates are the unit direction that it rises in. Its points follow it. */
@unmanaged
export class Path extends Vec3 {
  /** How far its end is from the other shape, but no more than it has risen. */
  clearance: f64;
  private along: PosedShape;
  private other: PosedShape;
  private count: i32;
  /** How many of the points it took to get clear. */
  countToClear: i32;

  get points(): Structs<Vec3> {
    return structAt<Structs<Vec3>, Path>(this, offsetof<Path>());
  }

  private get end(): Vec3 {
    return this.points.at(this.count - 1);
  }

  /** Ascends until it is clear of the other shape by more than the tolerance. False if it never is. */
  leave(search: Search, along: PosedShape, other: PosedShape, origin: Vec3): bool {
    this.along = along;
    this.other = other;
    this.points.at(0).copy(origin);
    this.count = 1;
    this.clearance = 0;
    up.copy(this);
    while (this.clearance <= search.tolerance) {
      if (!this.findStep(search, greater(search.tolerance, this.riseTo(this.end) / 2)))
        return false;
      this.extend(this.clearanceAt(next, gradient));
    }
    this.countToClear = this.count;
    return true;
  }

  /** Gradient ascent on its clearance, up to `enough`. Unless `isBlocked`, only its rise counts. */
  ascend(search: Search, isBlocked: bool, enough: f64): f64 {
    if (!isBlocked) this.clearance = this.riseTo(this.end);
    else if (this.hasPassedAnotherWall(search)) return this.clearance;
    let rise = this.clearance;
    up.copy(this);
    if (isBlocked) this.clearanceAt(this.end, gradient);
    while (this.clearance < enough && rise > LAST_RISE * this.clearance) {
      if (!this.findStep(search, rise)) break;
      const risen = offset.subtract(next, this.end).dot(up);
      const clearance = isBlocked ? this.clearanceAt(next, nextGradient) : this.riseTo(next);
      const isGain = clearance > this.clearance + LEAST_GAIN * risen;
      if (isGain && !(isBlocked && segmentHits(search, this.other, this.end, next))) {
        this.extend(clearance);
        gradient.copy(nextGradient);
        rise = lesser(2 * rise, clearance);
        continue;
      }
      rise = lesser(rise, risen) / 2;
      // Between two faces, the way up is the mean of their gradients.
      if (isBlocked && offset.add(gradient, nextGradient).length() > LEAST_GAIN)
        up.normalise(offset);
    }
    return this.clearance;
  }

  /** Beside a corner, or in a narrow tube, a path goes through a second wall before it gets clear. */
  private hasPassedAnotherWall(search: Search): bool {
    if (this.riseTo(this.end) > 2 * this.clearance + search.tolerance) return true;
    if (!segmentHits(search, this.other, this.end, this.points.at(0))) return false;
    return abs(hit.normal.dot(this)) < SAME_WALL;
  }

  /** Writes the direction in which it grows to `outGradient`. */
  private clearanceAt(point: Vec3, outGradient: Vec3): f64 {
    const other = this.other;
    if (other.isMesh) {
      nearestOnMesh(onMesh, other, point);
      projection.set(onMesh.distance, onMesh, 0);
    } else projectOnPrimitive(other, point, childHolds(other, point), projection);
    const rise = this.riseTo(point);
    if (rise <= projection.distance || projection.distance == 0) outGradient.copy(this);
    else outGradient.normalise(outGradient.subtract(point, projection.point));
    return lesser(rise, projection.distance);
  }

  private riseTo(point: Vec3): f64 {
    return offset.subtract(point, this.points.at(0)).dot(this);
  }

  /** Leaves in `next` a step along `up`. */
  private findStep(search: Search, rise: f64): bool {
    search.spend(1);
    wantedRise = rise;
    steepest = 0;
    cutoff.distance = crackAt(search, this.end);
    here.setPoint(this.end);
    if (this.along.isMesh) forEachTriangleNear(this.along, true, here, stepWithin);
    else stepWithin(convex.setShape(this.along), here);
    return steepest > 0 && !search.isOver;
  }

  private extend(clearance: f64): void {
    this.count = min(this.count + 1, POINT_ROOM);
    this.end.copy(next);
    this.clearance = clearance;
  }
}

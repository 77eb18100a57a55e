// The safe step of two shapes themselves: the least over their convex pieces. The search is cut off at
// what A can travel in the step so far, which at first is the rest of the motion.
import { PosedMesh } from '../../bvh/posed-mesh';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { MeshShape } from '../../shapes/mesh/mesh-shape';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, PrimitiveKind } from '../../shapes/shape';
import { pair } from './moving-pair';
import { stepAlong } from './planes';

/** Claiming only this share of a wide gap spares the many pieces that are nearly as near. */
const CLAIMED_SHARE: f64 = 0.75;

/**
 * A longer step brings in more pieces, by its square. So planes carry one no further than this share
 * of the smaller piece, or this share of A.
 */
const TRAVEL_OF_PIECE: f64 = 0.5;
const TRAVEL_OF_PART: f64 = 0.01;

/** The share of a leaky solid's radius to which the search in midphase/holes.ts sees through a hole. */
const MOUTH_RESOLUTION: f64 = 1.0 / 128;

@unmanaged
class PieceStep {
  step: f64;
  /** The least that was met, beyond what the pair must keep. */
  gap: f64;
  /** Whether something could have entered a leaky solid in the step, through a hole. */
  passesMouth: bool;

  shorten(step: f64): void {
    this.step = lesser(this.step, step);
    if (this.step == 0) cutoff.stop();
    else cutoff.distance = pair.required + pair.travelIn(this.step);
  }
}

const result = Static.of<PieceStep>();
const found = Static.of<Proximity>();
const normal = Static.of<Vec3>();
/** Of the nearest pieces yet, or at first those of the last search. Any unit vector will do. */
const nearestNormal = Static.of<Vec3>();
const leaky = Static.of<PosedMesh>();
const probe = Static.of<PosedShape>();
const probeSphere = Static.of<Primitive>();
const mouth = Static.of<PosedShape>();
const mouthSphere = Static.of<Primitive>();

let areWholeShapes: bool = false;
let mouthResolution: f64 = 0;

function placeBall(out: PosedShape, sphere: Primitive, centre: Vec3, radius: f64): PosedShape {
  out.setIdentity();
  out.translation.copy(centre);
  return out.place(sphere.set(PrimitiveKind.Sphere, radius, 0, radius), out);
}

function stepOfPieces(a: Convex, b: Convex, gap: f64): f64 {
  const travel = areWholeShapes
    ? Infinity
    : greater(TRAVEL_OF_PIECE * lesser(a.reach, b.reach), TRAVEL_OF_PART * pair.size);
  if (gap >= travel) return pair.timeToTravel(CLAIMED_SHARE * gap);
  const limit = areWholeShapes ? result.step : lesser(result.step, pair.timeToTravel(travel));
  const step = greater(pair.timeToTravel(gap), stepAlong(a, b, normal, limit));
  if (step >= limit || b.isHalfSpace) return step;
  // Where faces slide, pieces close in from the side, but the faces' own plane still parts them.
  return greater(step, stepAlong(a, b, nearestNormal, limit));
}

function visitPieces(a: Convex, b: Convex): void {
  if (!separate(a, b, cutoff.distance, pair.required, NO_CACHE, found)) return;
  const gap = found.distance - pair.required;
  normal.scale(found.normal, -1);
  result.shorten(gap > pair.noise ? stepOfPieces(a, b, gap) : 0);
  if (gap >= result.gap) return;
  result.gap = gap;
  nearestNormal.copy(normal);
}

function visitMouth(ball: Convex, piece: Convex): void {
  if (!separate(ball, piece, cutoff.distance, mouthResolution, NO_CACHE, found)) return;
  if (found.distance <= mouthResolution) result.passesMouth = true;
  result.shorten(pair.timeToTravel(greater(found.distance, mouthResolution)));
  // No other piece can shorten it further.
  if (found.distance <= mouthResolution) cutoff.stop();
}

/** No triangle bounds a solid at a hole. Within the ball around its rims, steps are short. */
function approachMouths(solid: PosedShape, other: PosedShape): void {
  if (!solid.isMesh || !solid.mesh.leaky || cutoff.isStopped) return;
  const mesh = solid.mesh;
  const rims = changetype<MeshShape>(mesh).rims.nodes.at(0);
  const unit = leaky.place(mesh, solid).stretch * mesh.unit;
  solid.mapPoint(normal, normal.addScaled(mesh.centre, rims, mesh.unit));
  mouthResolution = MOUTH_RESOLUTION * leaky.radius;
  forEachPiecePair(placeBall(mouth, mouthSphere, normal, rims.radius * unit), other, visitMouth);
  result.shorten(result.step);
}

function visitChildren(a: PosedShape, b: PosedShape): void {
  approachMouths(a, b);
  approachMouths(b, a);
  areWholeShapes = a.isConvex && b.isConvex;
  forEachPiecePair(a, b, visitPieces);
}

function search(a: PosedShape): PieceStep {
  result.gap = result.step = Infinity;
  result.passesMouth = false;
  result.shorten(pair.remaining);
  forEachChildPair(a, pair.shapeB, visitChildren);
  return result;
}

/** So that no pair's answer depends on the one before it. */
export function forgetPieces(): void {
  nearestNormal.set(0, 0, 1);
}

/** The result lasts until the next search. */
export function stepOfShapes(): PieceStep {
  return search(pair.shapeA);
}

/** With A's ball in its place, which is quicker where B is a whole room. */
export function stepOfProbe(): f64 {
  const ball = search(placeBall(probe, probeSphere, pair.centre, pair.a.localRadius));
  return ball.passesMouth ? 0 : ball.step;
}

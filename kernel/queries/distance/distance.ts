// The nearest points of any two shapes. Meshes must have their OBB trees readied.
import { DISTANCE_TIE } from '../../math/tolerances';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { forEachChildPair } from '../../midphase/child-pairs';
import { entersHole, solidHoldsConvex } from '../../midphase/containment';
import { cutoff } from '../../midphase/cutoff';
import { cutFoundPair, findMeeting, Meeting } from '../../midphase/mesh-mesh/mesh-pair';
import { foundPairs } from '../../midphase/mesh-mesh/pair-search';
import { MeshPoint, nearestOnMesh } from '../../midphase/nearest-on-mesh';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { WarmStart } from '../../narrowphase/warm-start';
import { Convex } from '../../shapes/convex';
import { Pairing, pairingOf, PosedShape, WHOLE } from '../../shapes/posed-shape';

const trial = Static.of<Proximity>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const heldPoint = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const onMesh = Static.of<MeshPoint>();

let nearest = changetype<Proximity>(0);
let enough: f64 = 0;
let cache = NO_CACHE;
/** Two meshes that the exact test has parted are never reported as touching. */
let leastDistance: f64 = 0;

function measurePieces(a: Convex, b: Convex): void {
  if (!separate(a, b, cutoff.distance, enough, cache, trial)) return;
  if (trial.distance >= nearest.distance) return;
  nearest.copy(trial);
  nearest.distance = max(trial.distance, leastDistance);
  cutoff.distance = trial.distance * (1 - DISTANCE_TIE);
  if (nearest.distance <= enough) cutoff.stop();
}

/** All the triangles about two nearest corners tie, and the normal so far shows that at once. */
function measureTriangles(a: Convex, b: Convex): void {
  if (nearest.distance != Infinity) {
    const between = offset.subtract(b.anchor, a.anchor).dot(nearest.normal);
    const extents = a.extentAlong(nearest.normal) + b.extentAlong(offset.scale(nearest.normal, -1));
    if (between - extents > cutoff.distance) return;
  }
  measurePieces(a, b);
}

/** `triangleA` and `triangleB` count only for meshes. */
function share(point: Vec3, a: PosedShape, triangleA: i32, b: PosedShape, triangleB: i32): void {
  nearest.pointA.copy(point);
  nearest.normal.normalise(nearest.normal.subtract(b.translation, a.translation));
  nearest.setDistance(0);
  nearest.partA = a.partOf(triangleA);
  nearest.partB = b.partOf(triangleB);
  cutoff.stop();
}

function triangleAt(posed: PosedShape, point: Vec3): i32 {
  return posed.isMesh && posed.child == WHOLE ? nearestOnMesh(onMesh, posed, point).triangle : 0;
}

function shareHeldPoint(a: PosedShape, b: PosedShape): void {
  share(heldPoint, a, triangleAt(a, heldPoint), b, triangleAt(b, heldPoint));
}

function measureMeshes(a: PosedShape, b: PosedShape): void {
  const meeting = findMeeting(a.mesh, a, b.mesh, b, heldPoint);
  if (meeting == Meeting.Contained) return shareHeldPoint(a, b);
  if (meeting == Meeting.Crossing) {
    cutFoundPair(0, trial.pointA, trial.pointB);
    return share(trial.pointA, a, foundPairs.get(0), b, foundPairs.get(1));
  }
  if (cutoff.distance == 0) return;
  leastDistance = f64.MIN_VALUE;
  if (cache != NO_CACHE) measureLastTriangles(a, b);
  forEachPiecePair(a, b, measureTriangles);
  leastDistance = 0;
}

/** Starting from the last frame's nearest triangles narrows the cutoff at once. */
function measureLastTriangles(a: PosedShape, b: PosedShape): void {
  const triangleA = cache.triangleA;
  const triangleB = cache.triangleB;
  cache = NO_CACHE;
  if (<u32>triangleA >= <u32>a.mesh.triangleCount) return;
  if (<u32>triangleB >= <u32>b.mesh.triangleCount) return;
  measurePieces(trianglePiece(convexA, a, triangleA), trianglePiece(convexB, b, triangleB));
}

function measureChildren(a: PosedShape, b: PosedShape): void {
  switch (pairingOf(a, b)) {
    case Pairing.Meshes:
      return measureMeshes(a, b);
    case Pairing.MeshAndConvex:
      cache = NO_CACHE;
      if (solidHoldsConvex(a, b, heldPoint, false)) return shareHeldPoint(a, b);
      forEachPiecePair(a, b, measurePieces);
      if (nearest.distance > enough && entersHole(a, b, heldPoint)) shareHeldPoint(a, b);
      return;
    case Pairing.Convex:
  }
  forEachPiecePair(a, b, measurePieces);
}

/**
 * Whether two shapes are within `limit`, and if so where, in `out`. It settles for any
 * points within `goodEnough`.
 */
export function findNearest(
  a: PosedShape,
  b: PosedShape,
  limit: f64,
  goodEnough: f64,
  warm: WarmStart,
  out: Proximity,
): bool {
  if (a.isConvex && b.isConvex) {
    return separate(convexA.setShape(a), convexB.setShape(b), limit, goodEnough, warm, out);
  }
  nearest = out;
  cutoff.distance = limit;
  nearest.distance = Infinity;
  enough = goodEnough;
  cache = a.isCompound || b.isCompound ? NO_CACHE : warm;
  forEachChildPair(a, b, measureChildren);
  if (nearest.distance == Infinity) return false;
  if (warm != NO_CACHE) {
    warm.triangleA = nearest.partA;
    warm.triangleB = nearest.partB;
  }
  return true;
}

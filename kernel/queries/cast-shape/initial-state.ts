// How large the bodies are, and how they lie at the start.
import { PosedMesh } from '../../bvh/posed-mesh';
import { greater, lesser } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { forEachChildPair } from '../../midphase/child-pairs';
import { cutoff } from '../../midphase/cutoff';
import { liesInside } from '../../midphase/nested-shapes';
import { forEachPiecePair } from '../../midphase/piece-pairs';
import { measureOverlap } from '../../narrowphase/epa';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { Compound, MAX_COMPOUND_DEPTH } from '../../shapes/compound/compound';
import { Convex, Core } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, Shape, Trait } from '../../shapes/shape';
import { Body, bodyA, bodyB, Region } from './body';
import { extrude, extrusionDepth, tipLiesIn } from './extrusion';
import { AxisList, gapAlong } from './separating-axes';
import { thresholds } from './thresholds';
import { FLUSH_SHARE, MOST_FLUSH_SHARE } from '../../math/tolerances';

/** A mesh that touches a solid from inside shows it at once, so later pairs need no extrusion. */
const MOST_EXTRUDED_PAIRS = 256;

const regions = changetype<Structs<Region>>(
  memory.data((2 * MAX_COMPOUND_DEPTH + 3) * <i32>offsetof<Region>()),
);
const normals = AxisList.reserve();
const wholeA = Static.of<PosedShape>();
const wholeB = Static.of<PosedShape>();
const meshA = Static.of<PosedMesh>();
const meshB = Static.of<PosedMesh>();
const extrudedA = Static.of<Convex>();
const extrudedB = Static.of<Convex>();
const measured = Static.of<Proximity>();

let size: f64 = 0;
let place: f64 = 0;
let arm: f64 = 0;
let touchingPairs = 0;
/** Whether triangles that may have crossed were passed over, since nothing touched as yet. */
let hasSkipped = false;
let leastGap: f64 = 0;
let searchesHoles: bool = true;

/** Grows `size`, `arm` and `place` to cover a region at one time. Returns its reach. */
function measureRegion(body: Body, region: Region, time: f64, spare: Structs<Region>): f64 {
  if (region.isUnbounded) {
    body.open(region, spare);
    for (let i = 0; i < 2; i++) measureRegion(body, spare.at(i), time, spare.from(2));
    return Infinity;
  }
  const convex = body.place(region, time);
  if (!convex.isHalfSpace) size = greater(size, convex.reach);
  const ownArm = body.arm;
  arm = greater(arm, ownArm);
  place = greater(place, body.motion.pose.translation.length() + 2 * ownArm);
  return convex.reach;
}

function measureBody(body: Body): f64 {
  const root = body.root(regions.at(0));
  const motion = body.motion;
  place = greater(place, motion.velocity.length());
  if (motion.stretches) measureRegion(body, root, 1, regions.from(1));
  return measureRegion(body, root, 0, regions.from(1));
}

/** A radius that holds the largest cylinder or cone in a shape, from a compound's node down. */
function ruledRadius(shape: Shape, index: i32): f64 {
  if (shape.isCompound) {
    const node = changetype<Compound>(shape).nodes.at(index);
    if (node.isCloud || node.isImplicit) return 0;
    if (!node.isChild)
      return greater(ruledRadius(shape, node.left), ruledRadius(shape, node.right));
    const radius = ruledRadius(node.shape, 0);
    return radius == 0 ? 0 : radius * node.stretch();
  }
  if (!shape.is(Trait.Ruled)) return 0;
  const halves = changetype<Primitive>(shape);
  return halves.halfX + halves.halfY;
}

function ruledSizeOf(body: Body): f64 {
  const radius = ruledRadius(body.shape, 0);
  if (radius == 0) return 0;
  return radius * greater(body.motion.start.stretch(), body.motion.poseAt(1).stretch());
}

/**
 * Sets the tolerance, which is never less than rounding allows. Returns the radius of the smaller
 * body's bounding ball; Infinity when both are unbounded.
 */
export function measureBodies(wanted: f64): f64 {
  size = arm = place = 0;
  const smallerRadius = lesser(measureBody(bodyA), measureBody(bodyB));
  thresholds.setTolerance(wanted, size, greater(ruledSizeOf(bodyA), ruledSizeOf(bodyB)), place);
  thresholds.flush = lesser(FLUSH_SHARE * arm, MOST_FLUSH_SHARE * smallerRadius);
  return smallerRadius;
}

function recordGap(gap: f64): void {
  leastGap = lesser(leastGap, gap);
  if (gap < -thresholds.slop - thresholds.flush) cutoff.stop();
}

function extruded(copy: Convex, piece: Convex, depth: f64): Convex {
  if (depth == 0) return piece;
  copy.assign(piece);
  extrude(copy, depth);
  return copy;
}

function anyListedParts(a: Convex, b: Convex, axes: AxisList): bool {
  for (let i = 0; i < axes.count; i++)
    if (gapAlong(a, b, axes.at(i)) >= -thresholds.slop / 2) return true;
  return false;
}

/** Pieces at rest mostly meet across a known plane, which saves a search for the depth. */
function isParted(a: Convex, b: Convex): bool {
  return anyListedParts(a, b, normals.ofFaces(a, b)) || anyListedParts(a, b, normals.ofEdges(a, b));
}

function isSunk(triangle: Convex, mesh: PosedMesh, other: PosedMesh): bool {
  return mesh.mesh.solid && tipLiesIn(triangle, other);
}

function measurePieces(a: Convex, b: Convex): void {
  if (touchingPairs > MOST_EXTRUDED_PAIRS && leastGap <= 0 && isParted(a, b)) return;
  if (!separate(a, b, cutoff.distance, 0, NO_CACHE, measured)) return;
  const gap = measured.distance;
  const areTriangles = a.core == Core.Triangle && b.core == Core.Triangle;
  if (gap < 2 * thresholds.slop) touchingPairs++;
  else {
    recordGap(gap);
    // Flush faces that overlap are apart as triangles, each a little way behind the other.
    if (!areTriangles || gap > thresholds.extrusion) return;
    if (touchingPairs == 0) {
      hasSkipped = true;
      return;
    }
  }
  const fullA = extruded(extrudedA, a, extrusionDepth(a, meshA, b, meshB));
  const fullB = extruded(extrudedB, b, extrusionDepth(b, meshB, a, meshA));
  if (isParted(fullA, fullB)) return recordGap(0);
  // Where solids' faces line up, only slivers of their extrusions meet, however deep they overlap.
  const isDeep = areTriangles && (isSunk(fullA, meshA, meshB) || isSunk(fullB, meshB, meshA));
  recordGap(isDeep ? -Infinity : measureOverlap(fullA, fullB, Infinity, NO_CACHE, measured));
}

function measureChildren(a: PosedShape, b: PosedShape): void {
  if (liesInside(a, b, searchesHoles)) return recordGap(-Infinity);
  touchingPairs = 0;
  if (a.isMesh) meshA.place(a.mesh, a);
  if (b.isMesh) meshB.place(b.mesh, b);
  hasSkipped = false;
  if (a.isMesh && b.isMesh) cutoff.distance = greater(cutoff.distance, thresholds.extrusion);
  forEachPiecePair(a, b, measurePieces);
  if (hasSkipped && touchingPairs > 0 && !cutoff.isStopped) forEachPiecePair(a, b, measurePieces);
}

/** The least gap at the start, up to the widest that matters. A negative one is an overlap. */
export function findStartGap(throughHoles: bool): f64 {
  searchesHoles = throughHoles;
  cutoff.distance = leastGap = thresholds.widestStartGap;
  wholeA.place(bodyA.shape, bodyA.motion.start);
  wholeB.place(bodyB.shape, bodyB.motion.start);
  forEachChildPair(wholeA, wholeB, measureChildren);
  return leastGap;
}

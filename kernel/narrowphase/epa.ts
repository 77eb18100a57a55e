// The shortest move that separates two convex sets, by the expanding polytope algorithm (van den
// Bergen, 2001). Each support plane tried is a move that does separate them, and the shortest is
// kept, so the answer is valid whenever the search stops.
import { side } from '../predicates/orientation';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { coreDistance, direction, provenGap, remember } from './gjk';
import { Face, polytope, vertices } from './epa-polytope';
import { Proximity } from './proximity';
import { describeCores, measureWithHalfSpace, NO_CACHE, searchCores } from './separation';
import { findUnitNormal, points, simplex } from './simplex';
import { DEPTH_ACCURACY, sizeOf, TOUCHING, UNPROVEN_GAP } from './tolerances';
import { WarmStart } from './warm-start';

/**
 * A curved surface may be almost equally deep all round, as about a cylinder's axis. The lower
 * bound would then never arrive, so from this many vertices on the upper one is polished instead.
 */
const MOST_CURVED_VERTICES = 256;
const MOST_POLISHING_STEPS = 48;

/** How far clear polishing holds the sets, as a share of their size: enough to give a sharp normal. */
const POLISHING_GAP: f64 = 1e-3;

/** With fewer, last frame's face is large enough to be the better start. */
const FEWEST_RESUMED_VERTICES = 200;
const SINE_OF_THIRD_TURN: f64 = 0.8660254037844386;

/** A ring that finds one vertex twice is flat. Tilting this much further mostly finds another. */
const RING_WIDENING: f64 = 3;

const trial = Static.of<Vec3>();
const along = Static.of<Vec3>();
const onFace = Static.of<Vec3>();
const polished = Static.of<Vec3>();
const anchor = Static.of<Vec3>();

/** The shortest separating move of the cores so far. Its direction is GJK's `direction`. */
let depth: f64 = 0;

/** Whether the last `measureOverlap` proved that no shorter move exists. */
export let isShortest: bool = true;

/** Tries moving B along `trial`, and leaves the point that decides it at `index`. */
function tryMove(a: Convex, b: Convex, index: i32): f64 {
  const needed = -vertices.at(index).setLowest(a, b, trial).dot(trial);
  if (needed < depth) {
    depth = needed;
    direction.copy(trial);
  }
  return needed;
}

/** Finds vertex `count` well off the span of the earlier ones. False when B - A has no such point. */
function addDimension(a: Convex, b: Convex, count: i32, tolerance: f64): bool {
  const first = vertices.at(0);
  if (count == 1) trial.set(0, 1, 0);
  else if (count == 2) trial.perpendicularTo(along.subtract(vertices.at(1), first));
  else if (!findUnitNormal(trial, first, vertices.at(1), vertices.at(2))) return false;
  for (let way = 0; way < 2; way++) {
    if (tryMove(a, b, count) + first.dot(trial) > tolerance) return true;
    trial.scale(trial, -1);
  }
  // It is flat along `trial`, so the origin is on its surface.
  return false;
}

/** Grows GJK's last simplex, which holds the origin, into a tetrahedron. */
function startPolytope(a: Convex, b: Convex, size: f64): bool {
  for (let i = 0; i < simplex.count; i++) vertices.at(i).assign(points.at(i));
  for (let count = simplex.count; count < 4; count++) {
    if (!addDimension(a, b, count, 4 * TOUCHING * size)) return false;
  }
  return startFromVertices(size);
}

/** False when the first four are flat. */
function startFromVertices(size: f64): bool {
  const winding = side(vertices.at(0), vertices.at(1), vertices.at(2), vertices.at(3));
  if (winding == 0) return false;
  if (winding < 0) {
    vertices.at(4).assign(vertices.at(0));
    vertices.at(0).assign(vertices.at(1));
    vertices.at(1).assign(vertices.at(4));
  }
  polytope.start(size);
  return true;
}

/** False when it stops short of proving `depth`. */
function expand(a: Convex, b: Convex, size: f64): bool {
  const isCurved = a.vertexCount == 0 || b.vertexCount == 0;
  while (polytope.hasFaces()) {
    const face = polytope.takeNearest();
    // The polytope is inside B - A, so no move is shorter than its nearest face is far.
    if (depth - face.distance <= DEPTH_ACCURACY * size) return true;
    if (isCurved && polytope.vertexCount == MOST_CURVED_VERTICES) return false;
    isShortest = polytope.hasRoom;
    if (!isShortest) return false;
    trial.scale(face, -1);
    const needed = tryMove(a, b, polytope.vertexCount);
    if (needed - face.distance <= DEPTH_ACCURACY * size) return true;
    polytope.limit = depth + DEPTH_ACCURACY * size;
    if (face.sees(vertices.at(polytope.vertexCount))) polytope.grow(face);
  }
  return true;
}

/**
 * Lifts B clear along `trial`, and returns the move along the normal of that gap, which becomes
 * `direction`. That is never longer than the move along `trial`.
 */
function moveAlongGap(a: Convex, b: Convex, size: f64): f64 {
  const lift = POLISHING_GAP * size - vertices.at(0).setLowest(a, b, trial).dot(trial);
  anchor.copy(b.anchor);
  b.anchor.addScaled(anchor, trial, lift);
  direction.copy(trial);
  simplex.count = 0;
  coreDistance(a, b, Infinity, -Infinity, 0);
  b.anchor.copy(anchor);
  return -vertices.at(0).setLowest(a, b, direction).dot(direction);
}

/** Slides `direction` downhill, in strides that double along a shallow valley. */
function polish(a: Convex, b: Convex, size: f64): void {
  polished.copy(direction);
  along.set(0, 0, 0);
  for (let step = 0; step < MOST_POLISHING_STEPS; step++) {
    trial.normalise(trial.addScaled(polished, along, 2));
    const needed = moveAlongGap(a, b, size);
    if (needed < depth - TOUCHING * size) {
      depth = needed;
      along.subtract(direction, polished);
      polished.copy(direction);
    } else {
      if (along.taxicab() == 0) break;
      along.set(0, 0, 0);
    }
  }
  // Once more, for a simplex that gives the touching points.
  trial.copy(polished);
  moveAlongGap(a, b, size);
  direction.copy(polished);
}

/**
 * The signed distance of two sets, when it is at most `limit`; otherwise Infinity. A negative one
 * is minus the shortest move of B along `out.normal` that separates them, and is -Infinity when
 * no move does. `out` then has the points at which they would touch, before that move.
 */
export function measureOverlap(
  a: Convex,
  b: Convex,
  limit: f64,
  cache: WarmStart,
  out: Proximity,
): f64 {
  const size = sizeOf(a, b);
  const tolerance = TOUCHING * size;
  isShortest = true;
  out.partA = a.part;
  out.partB = b.part;
  if (a.isHalfSpace || b.isHalfSpace) {
    measureWithHalfSpace(a, b, out);
  } else {
    const coreGap = searchCores(a, b, limit, -Infinity, cache);
    if (coreGap == Infinity) return Infinity;
    if (coreGap > 0) describeCores(a, b, coreGap, out);
    else describeOverlappingCores(a, b, size, cache, out);
  }
  return out.distance <= limit + tolerance ? out.distance : Infinity;
}

/** Makes the simplex that face, as seen from `onFace`, so that its weights give the touching points. */
function takeSimplexFrom(face: Face): void {
  for (let i = 0; i < 3; i++) {
    points.at(i).assign(face.corner(i));
    points.at(i).subtract(points.at(i), onFace);
  }
  simplex.count = 3;
  simplex.reduce();
}

/** Finds `depth` and `direction` for cores that meet. True when the polytope has the touching points. */
function searchDepth(a: Convex, b: Convex, size: f64): bool {
  depth = Infinity;
  trial.copy(direction);
  tryMove(a, b, 0);
  if (!startPolytope(a, b, size)) return false;
  if (expand(a, b, size)) return true;
  polish(a, b, size);
  return false;
}

function describeOverlappingCores(
  a: Convex,
  b: Convex,
  size: f64,
  cache: WarmStart,
  out: Proximity,
): void {
  if (searchDepth(a, b, size)) {
    takeSimplexFrom(polytope.faceHolding(onFace.scale(direction, -depth)));
  }
  if (cache != NO_CACHE) remember(cache);
  describeCores(a, b, -max(depth, 0), out);
}

function takeLastFace(): void {
  for (let i = 0; i < 3; i++) points.at(i).assign(polytope.lastTaken.corner(i));
  simplex.count = 3;
}

function isRepeated(index: i32): bool {
  for (let i = 0; i < index; i++) if (vertices.at(i).equals(vertices.at(index))) return true;
  return false;
}

/** Finds vertices 1 to 3 in a ring about the normal of vertex 0, wider for a deeper overlap. */
function surroundNormal(a: Convex, b: Convex, normal: Vec3, size: f64): void {
  // On a ball whose radius is half the size, the ring is then a quarter of the depth below vertex 0.
  const tilt = sqrt(depth / size);
  along.scale(along.perpendicularTo(normal), tilt);
  for (let index = 1; index < 4; index++) {
    // These only span the polytope and are not tried as moves, so `trial` need not be unit.
    const vertex = vertices.at(index).setLowest(a, b, trial.add(normal, along));
    if (isRepeated(index)) vertex.setLowest(a, b, trial.addScaled(normal, along, RING_WIDENING));
    along.addScaled(trial.scale(trial.cross(normal, along), SINE_OF_THIRD_TURN), along, -0.5);
  }
}

/**
 * As `finishDepth`, but from a small polytope about the last normal, where GJK's would span both
 * sets and take many steps to refine. Negative unless that pays and proves a clear overlap.
 */
export function resumeDepth(a: Convex, b: Convex, cache: WarmStart): f64 {
  if (a.vertexCount + b.vertexCount < FEWEST_RESUMED_VERTICES || cache.taxicab() == 0) return -1;
  const size = sizeOf(a, b);
  const least = UNPROVEN_GAP * size;
  depth = Infinity;
  trial.copy(cache);
  if (tryMove(a, b, 0) <= least) return -1;
  surroundNormal(a, b, cache, size);
  isShortest = true;
  if (!startFromVertices(size) || !expand(a, b, size) || depth <= least) return -1;
  takeLastFace();
  remember(cache);
  return depth + a.rounding + b.rounding;
}

/**
 * The shortest move of B that separates two bounded sets, along GJK's `direction`, without the
 * touching points. It carries on from the `boundedSetsMeet` that has just been called on them.
 */
export function finishDepth(a: Convex, b: Convex, cache: WarmStart): f64 {
  isShortest = true;
  if (simplex.count < 4 && coreDistance(a, b, Infinity, -Infinity, 0) > 0) {
    depth = -provenGap;
  } else if (searchDepth(a, b, sizeOf(a, b)) && cache != NO_CACHE) {
    takeLastFace();
  }
  if (cache != NO_CACHE) remember(cache);
  return max(depth + a.rounding + b.rounding, 0);
}

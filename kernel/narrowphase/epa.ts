// The shortest move that separates two convex sets, by the expanding polytope algorithm (EPA; van den
// Bergen, 2001). Each support plane tried is a move that does separate them, and the shortest is
// kept, so the answer is valid whenever the search stops.
import { side } from '../predicates/orientation';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, sizeOf } from '../shapes/convex';
import { coreDistance, remember } from './gjk';
import { Face, Polytope } from './epa-polytope';
import { Penetration, Proximity } from './proximity';
import { describeCores, measureWithHalfSpace, NO_CACHE, searchCores } from './separation';
import { findUnitNormal, Simplex, SIMPLEX_BYTES } from './simplex';
import { DEPTH_ACCURACY, POLISHING_GAP, TOUCHING, UNPROVEN_GAP } from '../math/tolerances';
import { WarmStart } from './warm-start';

/**
 * A curved surface may be almost equally deep all round, as about a cylinder's axis. The lower
 * bound would then never arrive, so from this many vertices on the upper one is polished instead.
 */
const MOST_CURVED_VERTICES = 256;
const MOST_POLISHING_STEPS = 48;

/** With fewer, last frame's face is large enough to be the better start. */
const FEWEST_RESUMED_VERTICES = 200;
const SINE_OF_THIRD_TURN: f64 = 0.8660254037844386;

/** A ring that finds one vertex twice is flat. Tilting this much further mostly finds another. */
const RING_WIDENING: f64 = 3;

const simplex = changetype<Simplex>(memory.data(SIMPLEX_BYTES, 16));
const polytope = Static.of<Polytope>();
const trial = Static.of<Vec3>();
const along = Static.of<Vec3>();
const onFace = Static.of<Vec3>();
const polished = Static.of<Vec3>();
const anchor = Static.of<Vec3>();

/** The shortest separating move of the cores so far. It is along the simplex's normal. */
let depth: f64 = 0;

/** False once the polytope has run out of room, so that `depth` is not proven. */
let isMinimal: bool = true;

/** Tries moving B along `trial`, and leaves the point that decides it at `index`. */
function tryMove(a: Convex, b: Convex, index: i32): f64 {
  const needed = -polytope.vertex(index).setLowest(a, b, trial).dot(trial);
  if (needed < depth) {
    depth = needed;
    simplex.normal.copy(trial);
  }
  return needed;
}

/** Finds vertex `count` well off the span of the earlier ones. False when B - A has no such point. */
function addDimension(a: Convex, b: Convex, count: i32, tolerance: f64): bool {
  const first = polytope.vertex(0);
  if (count == 1) trial.set(0, 1, 0);
  else if (count == 2) trial.perpendicularTo(along.subtract(polytope.vertex(1), first));
  else if (!findUnitNormal(trial, first, polytope.vertex(1), polytope.vertex(2))) return false;
  for (let way = 0; way < 2; way++) {
    if (tryMove(a, b, count) + first.dot(trial) > tolerance) return true;
    trial.scale(trial, -1);
  }
  // It is flat along `trial`, so the origin is on its surface.
  return false;
}

/** Grows GJK's last simplex, which holds the origin, into a tetrahedron. */
function startPolytope(a: Convex, b: Convex, size: f64): bool {
  for (let i = 0; i < simplex.count; i++) polytope.vertex(i).assign(simplex.point(i));
  for (let count = simplex.count; count < 4; count++) {
    if (!addDimension(a, b, count, 4 * TOUCHING * size)) return false;
  }
  return startFromVertices(size);
}

/** False when the first four are flat. */
function startFromVertices(size: f64): bool {
  const winding = side(
    polytope.vertex(0),
    polytope.vertex(1),
    polytope.vertex(2),
    polytope.vertex(3),
  );
  if (winding == 0) return false;
  if (winding < 0) {
    polytope.vertex(4).assign(polytope.vertex(0));
    polytope.vertex(0).assign(polytope.vertex(1));
    polytope.vertex(1).assign(polytope.vertex(4));
  }
  polytope.start(size);
  return true;
}

/** False when it stops short of proving `depth`. */
function expand(a: Convex, b: Convex, size: f64): bool {
  const isCurved = a.vertexCount == 0 || b.vertexCount == 0;
  while (polytope.takeNearest()) {
    const face = polytope.lastTaken;
    // The polytope is inside B - A, so no move is shorter than its nearest face is far.
    if (depth - face.distance <= DEPTH_ACCURACY * size) return true;
    if (isCurved && polytope.vertexCount == MOST_CURVED_VERTICES) return false;
    isMinimal = polytope.hasRoom;
    if (!isMinimal) return false;
    trial.scale(face, -1);
    const needed = tryMove(a, b, polytope.vertexCount);
    if (needed - face.distance <= DEPTH_ACCURACY * size) return true;
    polytope.limit = depth + DEPTH_ACCURACY * size;
    polytope.grow(face);
  }
  return true;
}

/**
 * Lifts B clear along `trial`, and returns the move along the normal of that gap, which becomes
 * the simplex's. That is never longer than the move along `trial`.
 */
function moveAlongGap(a: Convex, b: Convex, size: f64): f64 {
  const lift = POLISHING_GAP * size - polytope.vertex(0).setLowest(a, b, trial).dot(trial);
  anchor.copy(b.anchor);
  b.anchor.addScaled(anchor, trial, lift);
  simplex.normal.copy(trial);
  simplex.count = 0;
  coreDistance(simplex, a, b, Infinity, -Infinity, 0);
  b.anchor.copy(anchor);
  return -polytope.vertex(0).setLowest(a, b, simplex.normal).dot(simplex.normal);
}

/** Slides the normal downhill, in strides that double along a shallow valley. */
function polish(a: Convex, b: Convex, size: f64): void {
  polished.copy(simplex.normal);
  along.set(0, 0, 0);
  for (let step = 0; step < MOST_POLISHING_STEPS; step++) {
    trial.normalise(trial.addScaled(polished, along, 2));
    const needed = moveAlongGap(a, b, size);
    if (needed < depth - TOUCHING * size) {
      depth = needed;
      along.subtract(simplex.normal, polished);
      polished.copy(simplex.normal);
    } else {
      if (along.taxicab() == 0) break;
      along.set(0, 0, 0);
    }
  }
  // Once more, for a simplex that gives the touching points.
  trial.copy(polished);
  moveAlongGap(a, b, size);
  simplex.normal.copy(polished);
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
  isMinimal = true;
  out.partA = a.part;
  out.partB = b.part;
  if (a.isHalfSpace || b.isHalfSpace) {
    measureWithHalfSpace(a, b, out);
  } else {
    const coreGap = searchCores(simplex, a, b, limit, -Infinity, cache);
    if (coreGap == Infinity) return Infinity;
    if (!(coreGap > 0)) {
      if (searchDepth(a, b, size))
        takeSimplexFrom(polytope.faceHolding(onFace.scale(simplex.normal, -depth)));
      if (cache != NO_CACHE) remember(simplex, cache);
    }
    describeCores(simplex, a, b, coreGap > 0 ? coreGap : -max(depth, 0), out);
  }
  out.isMinimal = isMinimal;
  return out.distance <= limit + tolerance ? out.distance : Infinity;
}

/** Makes the simplex that face, as seen from `onFace`, so that its weights give the touching points. */
function takeSimplexFrom(face: Face): void {
  for (let i = 0; i < 3; i++) {
    simplex.point(i).assign(face.corner(i));
    simplex.point(i).subtract(simplex.point(i), onFace);
  }
  simplex.count = 3;
  simplex.reduce();
}

/** Finds `depth` and the normal for cores that meet. True when the polytope has the touching points. */
function searchDepth(a: Convex, b: Convex, size: f64): bool {
  depth = Infinity;
  trial.copy(simplex.normal);
  tryMove(a, b, 0);
  if (!startPolytope(a, b, size)) return false;
  if (expand(a, b, size)) return true;
  polish(a, b, size);
  return false;
}

function takeLastFace(): void {
  for (let i = 0; i < 3; i++) simplex.point(i).assign(polytope.lastTaken.corner(i));
  simplex.count = 3;
}

function isRepeated(index: i32): bool {
  for (let i = 0; i < index; i++)
    if (polytope.vertex(i).equals(polytope.vertex(index))) return true;
  return false;
}

/** Finds vertices 1 to 3 in a ring about the normal of vertex 0, wider for a deeper overlap. */
function surroundNormal(a: Convex, b: Convex, normal: Vec3, size: f64): void {
  // On a ball whose radius is half the size, the ring is then a quarter of the depth below vertex 0.
  const tilt = sqrt(depth / size);
  along.scale(along.perpendicularTo(normal), tilt);
  for (let index = 1; index < 4; index++) {
    // These only span the polytope and are not tried as moves, so `trial` need not be unit.
    const vertex = polytope.vertex(index).setLowest(a, b, trial.add(normal, along));
    if (isRepeated(index)) vertex.setLowest(a, b, trial.addScaled(normal, along, RING_WIDENING));
    along.addScaled(trial.scale(trial.cross(normal, along), SINE_OF_THIRD_TURN), along, -0.5);
  }
}

/**
 * As `finishDepth`, but from a small polytope about the last normal, where GJK's would span both
 * sets and take many steps to refine. Negative unless that pays and proves a clear overlap.
 */
function resumeDepth(a: Convex, b: Convex, cache: WarmStart): f64 {
  if (a.vertexCount + b.vertexCount < FEWEST_RESUMED_VERTICES || cache.taxicab() == 0) return -1;
  const size = sizeOf(a, b);
  const least = UNPROVEN_GAP * size;
  depth = Infinity;
  trial.copy(cache);
  if (tryMove(a, b, 0) <= least) return -1;
  surroundNormal(a, b, cache, size);
  isMinimal = true;
  if (!startFromVertices(size) || !expand(a, b, size) || depth <= least) return -1;
  takeLastFace();
  remember(simplex, cache);
  return depth + a.rounding + b.rounding;
}

/** The depth without the touching points, carrying on from a search that found the sets to meet. */
function finishDepth(a: Convex, b: Convex, cache: WarmStart): f64 {
  isMinimal = true;
  if (simplex.count < 4 && coreDistance(simplex, a, b, Infinity, -Infinity, 0) > 0) {
    depth = -simplex.lowerBound;
  } else if (searchDepth(a, b, sizeOf(a, b)) && cache != NO_CACHE) {
    takeLastFace();
  }
  if (cache != NO_CACHE) remember(simplex, cache);
  return max(depth + a.rounding + b.rounding, 0);
}

/** The shortest move of B that separates two bounded sets. False where `separate` finds them apart. */
export function findConvexDepth(a: Convex, b: Convex, cache: WarmStart, out: Penetration): bool {
  let found = cache == NO_CACHE ? -1.0 : resumeDepth(a, b, cache);
  if (found < 0) {
    const gap = searchCores(simplex, a, b, 0, 0, cache) - a.rounding - b.rounding;
    if (gap > TOUCHING * sizeOf(a, b)) return false;
    found = finishDepth(a, b, cache);
  }
  out.report(found, simplex.normal, isMinimal);
  return true;
}

// Traverses both bodies' trees, earliest pair first. Each pair of bounds is advanced until it nearly
// meets, and its children go on from that time.
import { branchAndBound, searchBestFirst } from '../../bvh/branch-and-bound';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { PAIR_QUEUE_BYTES, PairQueue } from '../../bvh/pair-queue';
import { MAX_DEPTH } from '../../bvh/tree';
import { TreeRay } from '../../bvh/tree-ray';
import { VOLUME_PADDING } from '../../math/bounds';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { addressOf, Static, Structs, Values } from '../../memory/pointers';
import { coreDistance, startCold } from '../../narrowphase/gjk';
import { Proximity } from '../../narrowphase/proximity';
import { Simplex, SIMPLEX_BYTES } from '../../narrowphase/simplex';
import { MAX_COMPOUND_DEPTH } from '../../shapes/compound/compound';
import { Body, bodyA, bodyB, Region } from './body';
import { Cast, castPieces } from './conservative-advancement';
import { sweepField } from './field-sweep';
import { slideClear } from './resting-plane';
import { roughStep } from './safe-step';
import { gapAlong } from './separating-axes';
import { mostGain } from './stretch';
import { SweptSlabs } from './swept-slabs';
import { sweepSphere } from './swept-sphere';
import { thresholds } from './thresholds';

/** Bounds this close, as a share of the larger, are better opened than advanced. */
const NEAR: f64 = 0.1;

/** A plane need only show about this share of the smaller bound less than the true gap. */
const PLANE_ACCURACY: f64 = 0.05;

/** Opening bounds is always safe, so a slow pair need not be followed for long. */
const MOST_BOUND_STEPS = 32;

/** Beside a box this many times its size, a piece is much like the ball around it. */
const MUCH_LARGER: f64 = 2;

/** The two roots, and four for each level of each body: its compound, its mesh and a leaf. */
const STACK_REGIONS = 2 + 8 * (MAX_COMPOUND_DEPTH + MAX_DEPTH + 3);

/** Before that stack, the room for the regions of a best-first search. */
const KEPT_REGIONS = 4096;

const regions = changetype<Structs<Region>>(
  memory.data((KEPT_REGIONS + 4 + STACK_REGIONS) * <i32>offsetof<Region>(), 8),
);
const queue = changetype<PairQueue<Region>>(memory.data(PAIR_QUEUE_BYTES, 16));
const simplex = changetype<Simplex>(memory.data(SIMPLEX_BYTES, 16));
const restingNormal = Static.of<Vec3>();
const slabs = Static.of<SweptSlabs>();
const sphereInA = Static.of<TreeRay>();
const sphereInB = Static.of<TreeRay>();
const sphereEntries = changetype<Values<f32>>(memory.data(16, 16));

/** Returns a gap between the placed sets, and leaves its normal in `simplex`. */
function findPlane(): f64 {
  const a = bodyA.convex;
  const b = bodyB.convex;
  if (a.isHalfSpace) return gapAlong(a, b, simplex.normal.copy(a.normal));
  if (b.isHalfSpace) return gapAlong(a, b, simplex.normal.scale(b.normal, -1));
  const rounding = a.rounding + b.rounding;
  startCold(simplex, a, b);
  const accuracy = PLANE_ACCURACY * lesser(a.reach, b.reach);
  if (coreDistance(simplex, a, b, Infinity, rounding, accuracy) <= rounding) return 0;
  return simplex.lowerBound - rounding - thresholds.slop;
}

/** A time until which two regions stay clear of each other; Infinity if that is `end`. */
function entryTime(a: Region, b: Region, start: f64, end: f64): f64 {
  if (a.isUnbounded || b.isUnbounded || (a.isLeaf && b.isLeaf)) return start;
  let time = start;
  for (let steps = 0; steps < MOST_BOUND_STEPS; steps++) {
    bodyA.place(a, time);
    bodyB.place(b, time);
    const gap = findPlane();
    if (gap <= thresholds.tolerance)
      return slideClear(a, b, restingNormal, end - time) ? Infinity : time;
    const step = roughStep(simplex.normal, gap, end - time);
    if (step == end - time) return Infinity;
    time += step;
    if (gap < NEAR * greater(a.isLeaf ? 0 : a.reach, b.isLeaf ? 0 : b.reach)) break;
  }
  return time;
}

@unmanaged
class CastSearch extends Cast {
  /** Whether neither body stretches by more than the rounding of float32 poses. */
  isRigid: bool;
  hasSphereInA: bool;
  hasSphereInB: bool;

  open(a: Region, b: Region, opensA: bool, out: Region): i32 {
    if (sweepField<CastSearch>(this, a, b, opensA, out)) return 0;
    const opened = opensA ? a : b;
    const other = opensA ? b : a;
    const count = (opensA ? bodyA : bodyB).open(opened, changetype<Structs<Region>>(out));
    if (this.isRigid && opened.isOfMesh && other.isOfMesh) {
      this.boundBySlabs(a, b, opensA, changetype<Structs<Region>>(out), count);
      return count;
    }
    const hasSphere = (opensA ? this.hasSphereInA : this.hasSphereInB) && !opened.branch.isLeaf;
    if (hasSphere) {
      const times = opened.branch.child<ObbNode>().entryTimes(opensA ? sphereInA : sphereInB);
      v128.store(addressOf(sphereEntries), times);
    }
    for (let i = 0, child = out; i < count; i++, child = child.next) {
      child.lowerBound = startOf(a, b);
      if (hasSphere && this.settleBySphere(child, opened, other)) continue;
      child.lowerBound = entryTime(
        opensA ? child : a,
        opensA ? b : child,
        child.lowerBound,
        this.maxTime,
      );
    }
    return count;
  }

  admits(time: f64): bool {
    return time < this.maxTime;
  }

  visitLeaves(a: Region, b: Region): void {
    castPieces(this, a, b, startOf(a, b));
  }

  /** Bounds all the children at once, and then advances those for which that was too rough. */
  private boundBySlabs(a: Region, b: Region, opensA: bool, out: Structs<Region>, count: i32): void {
    const body = opensA ? bodyA : bodyB;
    const otherBody = opensA ? bodyB : bodyA;
    const other = opensA ? b : a;
    const start = startOf(a, b);
    slabs.start(otherBody.place(other, start), body.place(out.at(0), start));
    for (let i = 1; i < count; i++) slabs.add(i, body.place(out.at(i), start));
    slabs.sweep(body, otherBody, this.maxTime - start);
    for (let i = 0; i < count; i++) {
      const child = out.at(i);
      const time = (child.lowerBound = start + slabs.entry(i));
      if (!this.admits(time)) continue;
      const size = greater(child.isLeaf ? 0 : child.reach, other.isLeaf ? 0 : other.reach);
      if (slabs.blur(i) < NEAR * size && restingNormal.taxicab() == 0) continue;
      child.lowerBound = entryTime(
        opensA ? child : other,
        opensA ? other : child,
        time,
        this.maxTime,
      );
    }
  }

  /** Delays a box's entry to the swept sphere's. True if a closer look is not worth its cost. */
  private settleBySphere(child: Region, parent: Region, other: Region): bool {
    const lane = (<i32>(addressOf(child.branch) - addressOf(parent.branch.child<ObbNode>()))) >> 2;
    child.lowerBound = greater(child.lowerBound, <f64>sphereEntries.get(lane));
    child.reach = parent.reach * <f64>(child.branch.radius / parent.branch.radius);
    if (child.lowerBound >= this.maxTime) return true;
    return other.isLeaf && !child.branch.isLeaf && child.reach > MUCH_LARGER * other.reach;
  }
}

/** The region that was reached last has the pair's time, which is no earlier than the other's. */
function startOf(a: Region, b: Region): f64 {
  return greater(a.lowerBound, b.lowerBound);
}

/**
 * Sets `swelling`: stretching takes each point along a line at a steady speed, in the frame that
 * turns with the body. Returns whether that is too slow to blur a float32 bound.
 */
function measureSwelling(body: Body, root: Region): bool {
  body.swelling = 0;
  if (!body.motion.stretches) return true;
  if (root.isUnbounded) return false;
  body.place(root, 0);
  body.motion.findGrowth(1);
  body.swelling = mostGain(body) * body.arm;
  return mostGain(body) <= <f64>VOLUME_PADDING;
}

const search = Static.of<CastSearch>();

/** Writes the first hit, whose time is Infinity if there is none. */
export function castBodies(impact: Proximity): void {
  search.start(impact, restingNormal);
  const a = bodyA.root(regions.at(0));
  const b = bodyB.root(regions.at(1));
  a.lowerBound = b.lowerBound = entryTime(a, b, 0, search.maxTime);
  if (!search.admits(a.lowerBound)) return;
  search.hasSphereInA = sweepSphere(sphereInA, bodyA, a, bodyB, b);
  search.hasSphereInB = sweepSphere(sphereInB, bodyB, b, bodyA, a);
  search.isRigid = measureSwelling(bodyA, a) && measureSwelling(bodyB, b);
  // Only two meshes have so many hits to pass over that a queue pays.
  if (!bodyA.shape.isMesh || !bodyB.shape.isMesh) branchAndBound(search, a, b, b.next);
  else searchBestFirst(search, a, b, b.next, regions.at(KEPT_REGIONS), queue);
}

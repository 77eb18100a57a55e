// Descends both bodies' trees, earliest pair first. Each pair of bounds is advanced until it nearly
// meets, and its children go on from that time.
import { coreDistance, direction, provenGap, startCold } from '../../narrowphase/gjk';
import { greater, lesser } from '../../math/vec3';
import { addressOf, Structs } from '../../memory/pointers';
import { MAX_COMPOUND_DEPTH } from '../../shapes/compound/compound';
import { MAX_DEPTH } from '../../bvh/tree';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { bodyA, bodyB, Region } from './body';
import { corridorEntries, enterCorridor, layCorridor } from './corridor';
import { levels } from './levels';
import { castPieces, deadline } from './piece-cast';
import { gapAlong } from './planes';
import { slideClear } from './resting-plane';
import { roughStep } from './safe-step';

/** Bounds this close, as a share of the larger, are better opened than advanced. */
const NEAR: f64 = 0.1;

/** A plane need only show about this share of the smaller bound less than the true gap. */
const PLANE_ACCURACY: f64 = 0.05;

/** Opening bounds is always safe, so a slow pair need not be followed for long. */
const MOST_STEPS = 32;

/** Beside a box this many times its size, a piece is much like the ball around it. */
const MUCH_LARGER: f64 = 2;

/** The two roots, and four for each level of each body: its compound, its mesh and a leaf. */
const MOST_REGIONS = 2 + 8 * (MAX_COMPOUND_DEPTH + MAX_DEPTH + 3);

const regions = changetype<Structs<Region>>(memory.data(MOST_REGIONS * <i32>offsetof<Region>()));

let hasCorridorInA: bool = false;
let hasCorridorInB: bool = false;

/** Returns a gap between the placed sets, and leaves its normal in GJK's `direction`. */
function findPlane(): f64 {
  const a = bodyA.convex;
  const b = bodyB.convex;
  if (a.isHalfSpace) return gapAlong(a, b, direction.copy(a.normal));
  if (b.isHalfSpace) return gapAlong(a, b, direction.scale(b.normal, -1));
  const rounding = a.rounding + b.rounding;
  startCold(a, b);
  const accuracy = PLANE_ACCURACY * lesser(a.reach, b.reach);
  if (coreDistance(a, b, Infinity, rounding, accuracy) <= rounding) return 0;
  return provenGap - rounding - levels.slop;
}

/** A time until which two regions stay clear of each other; Infinity if that is the deadline. */
function entryTime(a: Region, b: Region, start: f64): f64 {
  if (a.isUnbounded || b.isUnbounded || (a.isPiece && b.isPiece)) return start;
  let time = start;
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    bodyA.place(a, time);
    bodyB.place(b, time);
    const gap = findPlane();
    if (gap <= levels.tolerance) return slideClear(a, b, deadline - time) ? Infinity : time;
    const step = roughStep(direction, gap, deadline - time);
    if (step == deadline - time) return Infinity;
    time += step;
    if (gap < NEAR * greater(a.isPiece ? 0 : a.reach, b.isPiece ? 0 : b.reach)) break;
  }
  return time;
}

/** Delays a box's entry to the corridor's. True if a closer look is not worth its cost. */
function settleByCorridor(child: Region, parent: Region, other: Region): bool {
  const lane = (<i32>(addressOf(child.branch) - addressOf(parent.branch.child<ObbNode>()))) >> 2;
  child.entry = greater(child.entry, <f64>corridorEntries.get(lane));
  child.reach = parent.reach * <f64>(child.branch.radius / parent.branch.radius);
  if (child.entry >= deadline) return true;
  return other.isPiece && !child.branch.isLeaf && child.reach > MUCH_LARGER * other.reach;
}

function descend(a: Region, b: Region, start: f64, children: Structs<Region>): void {
  if (a.isPiece && b.isPiece) return castPieces(a, b, start);
  const opensA = b.isPiece || (!a.isPiece && (a.isUnbounded || a.reach >= b.reach));
  const count = opensA ? bodyA.open(a, children) : bodyB.open(b, children);
  const opened = opensA ? a : b;
  const isInCorridor = (opensA ? hasCorridorInA : hasCorridorInB) && !opened.branch.isLeaf;
  if (isInCorridor) enterCorridor(opened.branch.child<ObbNode>());
  for (let i = 0; i < count; i++) {
    const child = children.at(i);
    child.entry = start;
    if (isInCorridor && settleByCorridor(child, opened, opensA ? b : a)) continue;
    child.entry = entryTime(opensA ? child : a, opensA ? b : child, child.entry);
  }
  for (let turn = 0; turn < count; turn++) {
    let first = children.at(0);
    for (let i = 1; i < count; i++) if (children.at(i).entry < first.entry) first = children.at(i);
    const entry = first.entry;
    if (entry >= deadline) return;
    first.entry = Infinity;
    descend(opensA ? first : a, opensA ? b : first, entry, children.from(count));
  }
}

/** Leaves the first hit before the deadline in `impact`. */
export function castBodies(): void {
  const a = bodyA.root(regions.at(0));
  const b = bodyB.root(regions.at(1));
  const entry = entryTime(a, b, 0);
  if (entry >= deadline) return;
  hasCorridorInA = layCorridor(bodyA, a, bodyB, b);
  hasCorridorInB = layCorridor(bodyB, b, bodyA, a);
  descend(a, b, entry, regions.from(2));
}

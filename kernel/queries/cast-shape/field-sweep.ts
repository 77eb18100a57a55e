// A body that moves through a height field which does not turn: the path of a box about it picks the
// prisms, earliest first, for far less than advancing each node's bound would cost.
import { BoundedSearch, branchAndBound } from '../../bvh/branch-and-bound';
import { greater, lesser, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { NodeId, implicitNode, storedNode, withNode } from '../../shapes/compound/node-id';
import { Convex } from '../../shapes/convex';
import {
  childOf,
  fieldOf,
  halfOf,
  isPrism,
  rootNode,
  runX,
  runZ,
  topOf,
} from '../../shapes/height-field/nodes';
import { SweptBox } from '../../shapes/height-field/swept-box';
import { PosedShape } from '../../shapes/posed-shape';
import { bodyA, bodyB, Region, RegionKind } from './body';
import { thresholds } from './thresholds';

const box = Static.of<SweptBox>();
const pose = Static.of<PosedShape>();
/** The other body's bound, at the start. */
const bound = Static.of<Convex>();
const travel = Static.of<Vec3>();
const corner = Static.of<Vec3>();
const alongX = Static.of<Vec3>();
const alongZ = Static.of<Vec3>();
const normal = Static.of<Vec3>();

let root: NodeId = 0;
let other = changetype<Region>(0);
let prism = changetype<Region>(0);
let isFieldA: bool = false;
let margin: f64 = 0;
let earliest: f64 = 0;
/** The other body may have a field too. */
let isBusy = false;

/** When the bound comes down to the plane of a prism's top. */
function landingTime(node: u32): f64 {
  box.field.triangle(runX(node) >> 1, runZ(node) >> 1, halfOf(node), corner, alongX, alongZ);
  normal.normalise(box.pullBack(normal, normal.cross(alongX, alongZ)));
  const height = corner.subtract(pose.mapPoint(corner, corner), bound.anchor).dot(normal);
  const gap = height - bound.extentAlong(normal) - margin;
  const closing = travel.dot(normal);
  return gap <= 0 ? 0 : closing > 0 ? gap / closing : Infinity;
}

function entryTime(node: u32): f64 {
  const time = box.entryTime(node);
  return time != Infinity && isPrism(node) ? greater(time, landingTime(node)) : time;
}

function visitPrism<Search extends BoundedSearch<Region>>(
  search: Search,
  node: u32,
  time: f64,
): void {
  const field = box.field;
  const body = isFieldA ? bodyA : bodyB;
  prism.kind = RegionKind.Convex;
  prism.node = withNode(root, node);
  prism.reach = Infinity;
  prism.lowerBound = greater(time, earliest);
  const lowest = box.lowY + lesser(box.travel.y, 0);
  const wanted = greater(topOf(field, node) - lowest, 0) + field.cellSize;
  body.prismShare = lesser((2 * wanted) / field.depth, 1);
  branchAndBound<Region, Search>(
    search,
    isFieldA ? prism : other,
    isFieldA ? other : prism,
    prism.next,
  );
  body.prismShare = 1;
}

function visit<Search extends BoundedSearch<Region>>(search: Search, node: u32, time: f64): void {
  if (!search.admits(time)) return;
  if (isPrism(node)) return visitPrism<Search>(search, node, time);
  const first = box.descend(childOf(node, 0));
  const second = box.descend(childOf(node, 1));
  const toFirst = entryTime(first);
  const toSecond = entryTime(second);
  const isInOrder = toFirst <= toSecond;
  visit<Search>(search, isInOrder ? first : second, lesser(toFirst, toSecond));
  visit<Search>(search, isInOrder ? second : first, greater(toFirst, toSecond));
}

/** Searches all that is in A's region or B's, if that is a field's and the bodies suit. */
export function sweepField<Search extends BoundedSearch<Region>>(
  search: Search,
  a: Region,
  b: Region,
  opensA: bool,
  free: Region,
): bool {
  const opened = opensA ? a : b;
  if (opened.kind != RegionKind.Group || !storedNode(opened.node).isImplicit || isBusy)
    return false;
  const motion = (opensA ? bodyA : bodyB).motion;
  const mover = opensA ? bodyB : bodyA;
  other = opensA ? b : a;
  if (!motion.onlyTranslates || mover.motion.stretches || other.isUnbounded) return false;
  bound.assign(mover.place(other, 0));
  if (bound.isHalfSpace) return false;

  const field = fieldOf(storedNode(opened.node));
  root = opened.node;
  prism = free;
  isFieldA = opensA;
  earliest = greater(a.lowerBound, b.lowerBound);
  margin = 2 * thresholds.tolerance + lesser(mover.motion.angle, 2) * mover.arm;
  travel.subtract(mover.motion.velocity, motion.velocity);
  box.set(field, pose.placeNode(motion.start, storedNode(root)), bound, margin, travel);
  const node = box.descend(implicitNode(root) == 0 ? rootNode(field) : implicitNode(root));
  isBusy = true;
  visit<Search>(search, node, entryTime(node));
  isBusy = false;
  return true;
}

// Opens compounds: visits each pair of a child of A and a child of B that may be within the cutoff,
// nearest first. A shape that is not a compound is its own only child.
import { branchAndBound } from '../bvh/branch-and-bound';
import { Affine } from '../math/affine';
import { TOUCHING } from '../math/tolerances';
import { greater, lesser, Vec3 } from '../math/vec3';
import { addressOf, Static, structAt } from '../memory/pointers';
import { leastGap } from '../narrowphase/separation';
import { ANYWHERE, MAX_COMPOUND_DEPTH } from '../shapes/compound/compound';
import {
  belowNear,
  isChild,
  NO_NODE,
  NodeId,
  rootOf,
  storedNode,
} from '../shapes/compound/node-id';
import { Convex, Core, sizeOf } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { ChildVisitor, shapeBound } from './bounds';
import { cutoff } from './cutoff';

/** One side of the traversal: a whole shape, or one node of a compound's tree. */
@unmanaged
class Side extends PosedShape {
  node: NodeId;
  /** The compound that `node` belongs to. */
  owner: PosedShape;
  isLeaf: bool;
  lowerBound: f64;

  get next(): Side {
    return structAt<Side, Side>(this, offsetof<Side>() + offsetof<Convex>());
  }

  /** Not valid while `isUnbounded`. */
  get bound(): Convex {
    return changetype<Convex>(addressOf(this) + offsetof<Side>());
  }

  get isUnbounded(): bool {
    return !this.isLeaf && storedNode(this.node).isUnbounded;
  }

  /** Whether it is a point cloud, or several of the balls of one. */
  get isCloud(): bool {
    return !this.isLeaf && storedNode(this.node).isCloud;
  }

  /** Whether its own search rules the other side out sooner than a test of its hull would. */
  get isMadeOnDemand(): bool {
    return this.isCloud || (!this.isLeaf && storedNode(this.node).isImplicit);
  }

  /** Whether it is a box around several children. */
  get isGroupBox(): bool {
    return !this.isLeaf && this.bound.core == Core.Box;
  }

  get reach(): f64 {
    return this.isUnbounded ? Infinity : this.bound.reach;
  }

  enter(whole: PosedShape): Side {
    if (whole.isCompound) return this.enterNode(whole, rootOf(whole.compound), ANYWHERE);
    this.place(whole.shape, whole);
    this.isLeaf = true;
    shapeBound(this.bound, this);
    return this;
  }

  enterNode(owner: PosedShape, node: NodeId, near: Affine): Side {
    this.owner = owner;
    this.node = node;
    this.isLeaf = isChild(node);
    this.placeId(owner, node, near, cutoff.distance);
    if (!this.isUnbounded) shapeBound(this.bound, this);
    return this;
  }
}

const SIDE_BYTES = <i32>(offsetof<Side>() + offsetof<Convex>());

/** Two sides for each level of either tree. */
const sides = changetype<Side>(memory.data(SIDE_BYTES * (4 * MAX_COMPOUND_DEPTH + 4), 16));

const offset = Static.of<Vec3>();
const normal = Static.of<Vec3>();

/** The gap along the way from a box to the other's anchor, which no distance is less than. */
function gapTowardAnchor(box: Convex, other: Convex): f64 {
  normal.copy(offset.subtract(other.anchor, box.anchor));
  for (let axis = 0; axis < 3; axis++) {
    const half = box.column(axis);
    const share = offset.dot(half) / greater(half.dot(half), f64.MIN_NORMAL_VALUE);
    normal.addScaled(normal, half, -greater(lesser(share, 1), -1));
  }
  const length = normal.length();
  const tolerance = 4 * TOUCHING * sizeOf(box, other);
  if (length <= tolerance) return 0;
  normal.scale(normal, 1 / length);
  const room = offset.dot(normal) - box.extentAlong(normal) - tolerance;
  return room - other.extentAlong(normal.scale(normal, -1));
}

function gapBetween(a: Side, b: Side): f64 {
  if (a.isUnbounded || b.isUnbounded) return 0;
  const larger = a.reach >= b.reach ? a : b;
  if (larger.isGroupBox) {
    // From a box to something smaller, this one plane is nearly as good as the one that GJK finds.
    const gap = gapTowardAnchor(larger.bound, larger == a ? b.bound : a.bound);
    if (gap > 0) return gap > cutoff.distance ? Infinity : gap;
  }
  return leastGap(a.bound, b.bound, cutoff.distance);
}

type CloudSearch = (
  owner: PosedShape,
  id: NodeId,
  cloudIsA: bool,
  other: PosedShape,
  bound: Convex,
  visit: ChildVisitor,
) => bool;

@unmanaged
class ChildSearch {
  visit: ChildVisitor;
  searchCloud: CloudSearch;

  open(a: Side, b: Side, opensA: bool, out: Side): i32 {
    const opened = opensA ? a : b;
    const other = opensA ? b : a;
    const owner = opened.owner;
    if (opened.isCloud && other.isLeaf) {
      if (this.searchCloud(owner, opened.node, opensA, other, other.bound, this.visit)) return 0;
    }
    // A field is bounded, so it is opened only once the other side is too.
    const near = other.bound;
    let count = 0;
    for (let side = 0; side < 2; side++) {
      const node = belowNear(owner.compound, opened.node, side, owner, near, cutoff.distance);
      if (node == NO_NODE) continue;
      out.enterNode(owner, node, near);
      out.lowerBound = gapBetween(out, other);
      out = out.next;
      count++;
    }
    return count;
  }

  admits(gap: f64): bool {
    return cutoff.admits(gap);
  }

  visitLeaves(a: Side, b: Side): void {
    this.visit(a, b);
  }
}

const search = Static.of<ChildSearch>();

/** Making a cloud hands over `forEachBallNear`, which a bundle without clouds is thus spared. */
export function setCloudSearch(searchCloud: CloudSearch): void {
  search.searchCloud = searchCloud;
}

/** Meshes must have their OBB trees readied. The visitor must not start another such search. */
export function forEachChildPair(a: PosedShape, b: PosedShape, visit: ChildVisitor): void {
  if (!a.isCompound && !b.isCompound) return visit(a, b);
  sides.enter(a).next.enter(b);
  const isOpened = cutoff.distance == Infinity || sides.isMadeOnDemand || sides.next.isMadeOnDemand;
  const gap = isOpened ? 0 : gapBetween(sides, sides.next);
  search.visit = visit;
  if (cutoff.admits(gap)) branchAndBound(search, sides, sides.next, sides.next.next);
}

// Opens compounds: visits each pair of a child of A and a child of B that may be within the cutoff,
// nearest first. A shape that is not a compound is its own only child.
import { branchAndBound } from '../bvh/branch-and-bound';
import { TOUCHING } from '../math/tolerances';
import { greater, lesser, Vec3 } from '../math/vec3';
import { addressOf, Static, structAt } from '../memory/pointers';
import { leastGap } from '../narrowphase/separation';
import { CompoundNode, MAX_COMPOUND_DEPTH } from '../shapes/compound/compound';
import { Convex, Core, sizeOf } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { shapeBound } from './bounds';
import { cutoff } from './cutoff';

export type ChildVisitor = (a: PosedShape, b: PosedShape) => void;

/** One side of the traversal: a whole shape, or one node of a compound's tree. */
@unmanaged
class Side extends PosedShape {
  /** The compound that `node` belongs to. */
  owner: PosedShape;
  node: CompoundNode;
  lowerBound: f64;
  isLeaf: bool;
  private padding: u32;

  get next(): Side {
    return structAt<Side, Side>(this, offsetof<Side>() + offsetof<Convex>());
  }

  /** Not valid while `isUnbounded`. */
  get bound(): Convex {
    return changetype<Convex>(addressOf(this) + offsetof<Side>());
  }

  get isUnbounded(): bool {
    return !this.isLeaf && this.node.isUnbounded;
  }

  /** Whether it is a box around several children. */
  get isGroupBox(): bool {
    return !this.isLeaf && this.bound.core == Core.Box;
  }

  get reach(): f64 {
    return this.isUnbounded ? Infinity : this.bound.reach;
  }

  enter(whole: PosedShape): Side {
    if (whole.isCompound) return this.enterNode(whole, 0);
    this.place(whole.shape, whole);
    this.isLeaf = true;
    shapeBound(this.bound, this);
    return this;
  }

  enterNode(owner: PosedShape, index: i32): Side {
    this.owner = owner;
    this.node = owner.compound.nodes.at(index);
    this.isLeaf = this.node.isChild;
    this.placeNode(owner, this.node);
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

@unmanaged
class ChildSearch {
  visit: ChildVisitor;

  open(a: Side, b: Side, opensA: bool, out: Side): i32 {
    const opened = opensA ? a : b;
    const other = opensA ? b : a;
    out.lowerBound = gapBetween(out.enterNode(opened.owner, opened.node.left), other);
    out.next.lowerBound = gapBetween(out.next.enterNode(opened.owner, opened.node.right), other);
    return 2;
  }

  admits(gap: f64): bool {
    return cutoff.admits(gap);
  }

  visitLeaves(a: Side, b: Side): void {
    this.visit(a, b);
  }
}

const search = Static.of<ChildSearch>();

/** Meshes must have their OBB trees readied. The visitor must not start another such search. */
export function forEachChildPair(a: PosedShape, b: PosedShape, visit: ChildVisitor): void {
  if (!a.isCompound && !b.isCompound) return visit(a, b);
  sides.enter(a).next.enter(b);
  const gap = cutoff.distance == Infinity ? 0 : gapBetween(sides, sides.next);
  search.visit = visit;
  if (cutoff.admits(gap)) branchAndBound(search, sides, sides.next, sides.next.next);
}

// Opens compounds: visits each pair of a child of A and a child of B that may be within the horizon,
// nearest first. A shape that is not a compound is its own only child.
import { Convex } from '../shapes/convex';
import { leastGap } from '../narrowphase/separation';
import { addressOf } from '../memory/pointers';
import { CompoundNode, MAX_COMPOUND_DEPTH } from '../shapes/compound/compound';
import { PosedShape } from '../shapes/posed-shape';
import { shapeBound } from './bounds';
import { horizon } from './horizon';

export type ChildVisitor = (a: PosedShape, b: PosedShape) => void;

/** One side of the descent: a whole shape, or one node of a compound's tree. */
@unmanaged
class Side extends PosedShape {
  /** The compound that `node` belongs to. */
  owner: PosedShape;
  node: CompoundNode;
  canOpen: bool;
  private padding: u32;

  /** Not valid while `isUnbounded`. */
  get bound(): Convex {
    return changetype<Convex>(addressOf(this) + offsetof<Side>());
  }

  get isUnbounded(): bool {
    return this.canOpen && this.node.isUnbounded;
  }

  get reach(): f64 {
    return this.isUnbounded ? Infinity : this.bound.reach;
  }

  enter(whole: PosedShape): Side {
    if (whole.isCompound) return this.enterNode(whole, 0);
    this.place(whole.shape, whole);
    this.canOpen = false;
    shapeBound(this.bound, this);
    return this;
  }

  enterNode(owner: PosedShape, index: i32): Side {
    this.owner = owner;
    this.node = owner.compound.nodes.at(index);
    this.canOpen = !this.node.isChild;
    this.placeNode(owner, this.node);
    if (!this.isUnbounded) shapeBound(this.bound, this);
    return this;
  }
}

const SIDE_BYTES = <i32>(offsetof<Side>() + offsetof<Convex>());

/** Two sides for each level of either tree. */
const sides = memory.data(SIDE_BYTES * (4 * MAX_COMPOUND_DEPTH + 4), 16);

function sideAt(index: i32): Side {
  return changetype<Side>(sides + <usize>(index * SIDE_BYTES));
}

function gapBetween(a: Side, b: Side): f64 {
  return a.isUnbounded || b.isUnbounded ? 0 : leastGap(a.bound, b.bound, horizon.limit);
}

function descend(a: Side, b: Side, used: i32, visit: ChildVisitor): void {
  if (!a.canOpen && !b.canOpen) return visit(a, b);
  const opensA = a.canOpen && (!b.canOpen || a.reach >= b.reach);
  const opened = opensA ? a : b;
  const other = opensA ? b : a;
  const left = sideAt(used).enterNode(opened.owner, opened.node.left);
  const right = sideAt(used + 1).enterNode(opened.owner, opened.node.right);
  const leftGap = gapBetween(left, other);
  const rightGap = gapBetween(right, other);
  for (let turn = 0; turn < 2; turn++) {
    const isLeft = leftGap <= rightGap == (turn == 0);
    if (!horizon.admits(isLeft ? leftGap : rightGap)) return;
    const next = isLeft ? left : right;
    descend(opensA ? next : a, opensA ? b : next, used + 2, visit);
  }
}

/** Meshes must have their OBB trees readied. The visitor must not start another such search. */
export function forEachChildPair(a: PosedShape, b: PosedShape, visit: ChildVisitor): void {
  if (!a.isCompound && !b.isCompound) return visit(a, b);
  const sideA = sideAt(0).enter(a);
  const sideB = sideAt(1).enter(b);
  if (horizon.admits(gapBetween(sideA, sideB))) descend(sideA, sideB, 2, visit);
}

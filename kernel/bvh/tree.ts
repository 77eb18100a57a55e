// A mesh's four-wide BVH is one block: this header, the leaves from left to right, then the nodes,
// children before parents. The leaves start on a cache line.
import { Vec3x4 } from '../math/simd';
import { addressOf, structAt, Structs } from '../memory/pointers';
import { Leaf } from './leaf';

/** The builder never goes deeper, which bounds every traversal's stack. */
export const MAX_DEPTH = 48;

export enum Hierarchy {
  Obb,
  Aabb,
  Sphere,
  Dop18,
  Cd,
}

export const CACHE_LINE_BYTES: usize = 64;

/** With the most that it takes to reach the next cache line. */
export const TREE_HEADER_BYTES: usize = CACHE_LINE_BYTES;

const ONES = memory.data<f32>([1, 1, 1, 1], 16);

@unmanaged
export class Tree {
  kind: Hierarchy;
  leafCount: i32;
  nodeCount: i32;
  /** Where the last node starts. Its only branch bounds the whole mesh. */
  rootOffset: usize;

  get leaves(): Structs<Leaf> {
    return changetype<Structs<Leaf>>((addressOf(this) + TREE_HEADER_BYTES) & -CACHE_LINE_BYTES);
  }

  get rootNode(): Node {
    return structAt<Node, Tree>(this, this.rootOffset);
  }

  get root(): Branch {
    return structAt<Branch, Tree>(this, this.rootOffset);
  }
}

/** Four branches side by side, a row for each field. Each hierarchy appends its volumes' rows. */
@unmanaged
export class Node {
  /** Words from each branch back to its child, so negative; 0 for an empty lane. */
  links: v128;
  /** The radius of each volume's bounding ball, negated when its child is a leaf. */
  sizes: v128;
  centreX: v128;
  centreY: v128;
  centreZ: v128;

  /** Of each volume, and of its bounding ball. */
  get centres(): Vec3x4 {
    return structAt<Vec3x4, Node>(this, offsetof<Node>('centreX'));
  }

  /** All ones for each lane in use. */
  get inUse(): v128 {
    return i32x4.shr_s(this.links, 31);
  }

  /** A bit for each lane in use. */
  get occupied(): i32 {
    return i32x4.bitmask(this.links);
  }

  /** All ones for each lane in use whose separation does not prove it apart. */
  meeting(separations: v128): v128 {
    return v128.andnot(this.inUse, f32x4.gt(separations, v128.load(ONES)));
  }

  branch(lane: i32): Branch {
    return structAt<Branch, Node>(this, <usize>lane * 4);
  }
}

/** One lane of a node: a volume and the child that it bounds. */
@unmanaged
export class Branch {
  link: i32;

  get size(): f32 {
    return load<f32>(addressOf(this), offsetof<Node>('sizes'));
  }

  set size(size: f32) {
    store<f32>(addressOf(this), size, offsetof<Node>('sizes'));
  }

  get isLeaf(): bool {
    return load<i32>(addressOf(this), offsetof<Node>('sizes')) < 0;
  }

  get radius(): f32 {
    return abs(this.size);
  }

  set radius(radius: f32) {
    this.size = copysign(radius, this.size);
  }

  child<T>(): T {
    return structAt<T, Branch>(this, <usize>(this.link << 2));
  }

  linkTo(child: usize, isLeaf: bool): void {
    this.link = -(<i32>((addressOf(this) - child) >> 2));
    this.size = isLeaf ? -1 : 1;
  }
}

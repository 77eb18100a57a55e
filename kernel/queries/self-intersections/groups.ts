// A mesh's tree, copied for one search. All boxes share a frame, so they are kept as their two ends
// and compared directly. Only the tree's layout is read, so it need not be refitted after a move.
import { Leaf } from '../../bvh/leaf';
import { Mesh } from '../../bvh/mesh';
import { nodeBytesOf } from '../../bvh/nodes/dispatch';
import { Branch, Node, Tree } from '../../bvh/tree';
import {
  greatestOfEach,
  interleaveBacks,
  interleaveFronts,
  joinBacks,
  joinFronts,
  leastOfEach,
  max4,
  min4,
  splat,
  splatX,
  Vec3x4,
} from '../../math/simd';
import { addressOf, structAt, Structs, Values } from '../../memory/pointers';
import { FAN, NOT_EMBEDDED, Point } from './stars';

/** Bit 4i + j stands for the pair of lanes i and j. Within one group, these have i < j or i = j. */
export const DISTINCT_PAIRS = 0x08ce;
export const SELF_PAIRS = 0x8421;

/**
 * Four triangles or four groups. Rounding keeps the order of two coordinates or makes them equal,
 * so the boxes need no padding. An empty lane's is inside out. 160 bytes.
 */
@unmanaged
export class Group {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;
  /** Each triangle's index, or each group's address. */
  children: v128;
  /** Of a triangle, the embedded stars that it is in. Of a group, a fan that holds it, and its branch. */
  a: v128;
  b: v128;
  c: v128;

  get low(): Vec3x4 {
    return structAt<Vec3x4, Group>(this, offsetof<Group>('lowX'));
  }

  get high(): Vec3x4 {
    return structAt<Vec3x4, Group>(this, offsetof<Group>('highX'));
  }

  member(lane: i32): Member {
    return structAt<Member, Group>(this, <usize>lane * 4);
  }

  /** All ones for each lane whose box meets the member's. */
  @inline
  overlapping(other: Member): v128 {
    const box = changetype<Group>(other);
    const low = box.low.lane(0);
    const high = box.high.lane(0);
    const x = v128.and(f32x4.le(this.lowX, high.splatX), f32x4.le(low.splatX, this.highX));
    const y = v128.and(f32x4.le(this.lowY, high.splatY), f32x4.le(low.splatY, this.highY));
    const z = v128.and(f32x4.le(this.lowZ, high.splatZ), f32x4.le(low.splatZ, this.highZ));
    return v128.and(v128.and(x, y), z);
  }

  /** All ones for each triangle that is in this star. */
  @inline
  inStar(star: v128): v128 {
    const either = v128.or(i32x4.eq(this.a, star), i32x4.eq(this.b, star));
    return v128.or(either, i32x4.eq(this.c, star));
  }
}

/** One lane of a group. In place of a star that it lacks, it has a negative number of its own. */
@unmanaged
export class Member {
  child<T>(): T {
    return load<T>(addressOf(this), offsetof<Group>('children'));
  }

  star(corner: i32): v128 {
    return v128.load32_splat(addressOf(this) + <usize>corner * 16, offsetof<Group>('a'));
  }

  get fan(): i32 {
    return load<i32>(addressOf(this), offsetof<Group>('a'));
  }

  get branch(): Branch {
    return load<Branch>(addressOf(this), offsetof<Group>('b'));
  }

  /** Makes it stand for a group. */
  @inline
  cover(group: Group, isLeaf: bool): void {
    const own = changetype<Group>(this);
    own.low.lane(0).setRow(leastOfEach(group.lowX, group.lowY, group.lowZ));
    own.high.lane(0).setRow(greatestOfEach(group.highX, group.highY, group.highZ));
    const stars = isLeaf ? i32x4.max_s(i32x4.max_s(group.a, group.b), group.c) : group.a;
    const first = i32x4.extract_lane(stars, 0);
    const isEmpty = f32x4.gt(group.lowX, group.highX);
    const isFan = first >= FAN && i32x4.all_true(v128.or(i32x4.eq(stars, splatX(stars)), isEmpty));
    const none = ~(<i32>(addressOf(this) >> 2));
    store<i32>(addressOf(this), isFan ? first : none, offsetof<Group>('a'));
    store<Group>(addressOf(this), group, offsetof<Group>('children'));
  }
}

function fillFromLeaf(
  group: Group,
  leaf: Leaf,
  corners: Values<i32>,
  points: Structs<Point>,
): void {
  const row = (group.children = leaf.triangleRow);
  const isEmpty = i32x4.shr_s(row, 31);
  const lanes = v128.bitselect(splatX(row), row, isEmpty);
  const first = corners.from(3 * i32x4.extract_lane(lanes, 0));
  const second = corners.from(3 * i32x4.extract_lane(lanes, 1));
  const third = corners.from(3 * i32x4.extract_lane(lanes, 2));
  const fourth = corners.from(3 * i32x4.extract_lane(lanes, 3));
  let lowX = splat(Infinity);
  let lowY = lowX;
  let lowZ = lowX;
  let highX = splat(-Infinity);
  let highY = highX;
  let highZ = highX;
  for (let corner = 0; corner < 3; corner++) {
    const p = points.at(first.get(corner)).lanes;
    const q = points.at(second.get(corner)).lanes;
    const r = points.at(third.get(corner)).lanes;
    const s = points.at(fourth.get(corner)).lanes;
    const x = joinFronts(interleaveFronts(p, q), interleaveFronts(r, s));
    const y = joinBacks(interleaveFronts(p, q), interleaveFronts(r, s));
    const z = joinFronts(interleaveBacks(p, q), interleaveBacks(r, s));
    const stars = joinBacks(interleaveBacks(p, q), interleaveBacks(r, s));
    lowX = min4(lowX, x);
    lowY = min4(lowY, y);
    lowZ = min4(lowZ, z);
    highX = max4(highX, x);
    highY = max4(highY, y);
    highZ = max4(highZ, z);
    const named = v128.bitselect(
      v128.not(lanes),
      stars,
      i32x4.eq(stars, i32x4.splat(NOT_EMBEDDED)),
    );
    v128.store(addressOf(group) + <usize>corner * 16, named, offsetof<Group>('a'));
  }
  group.low.set(v128.bitselect(splat(Infinity), lowX, isEmpty), lowY, lowZ);
  group.high.set(highX, highY, highZ);
}

/** A group for each leaf and then for each node, in the tree's order. */
export function fillGroups(
  groups: Structs<Group>,
  tree: Tree,
  mesh: Mesh,
  points: Structs<Point>,
): void {
  const leaves = tree.leaves;
  for (let i = 0; i < tree.leafCount; i++) {
    fillFromLeaf(groups.at(i), leaves.at(i), mesh.corners, points);
  }
  const nodes = addressOf(leaves.at(tree.leafCount));
  const nodeBytes = nodeBytesOf(tree.kind);
  for (let i = 0; i < tree.nodeCount; i++) {
    const node = changetype<Node>(nodes + <usize>i * nodeBytes);
    const group = groups.at(tree.leafCount + i);
    group.low.set(splat(Infinity), splat(Infinity), splat(Infinity));
    group.high.set(splat(-Infinity), splat(-Infinity), splat(-Infinity));
    group.a = i32x4.splat(NOT_EMBEDDED);
    group.b = i32x4.add(i32x4.splat(<i32>addressOf(node)), i32x4(0, 4, 8, 12));
    for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
      const child = addressOf(node.branch(ctz(lanes)).child<Node>());
      const isLeaf = child < nodes;
      const index = isLeaf
        ? <i32>((child - addressOf(leaves)) / offsetof<Leaf>())
        : tree.leafCount + <i32>((child - nodes) / nodeBytes);
      group.member(ctz(lanes)).cover(groups.at(index), isLeaf);
    }
  }
}

// The balls of a point cloud, in a tree without pointers. Node 1 is the root, and nodes 2i and 2i + 1
// halve the points of node i, so an index alone says which points a node has.
import { BOX_ROUNDING, BOX_UNDERFLOW, WORLD_ROUNDING } from '../../math/bounds';
import { max4, min4 } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs, Values } from '../../memory/pointers';
import { Primitive } from '../shape';

export const ROOT = 1;

/** Tree space is scaled to this size. Squares then fit float32, with most of its range below them. */
export const CLOUD_SPAN: f64 = 1125899906842624.0;

/** Four boxes in tree space: the rows of their least x, y and z, and then of their greatest. */
@unmanaged
export class Box4 {
  lowX: v128;
  lowY: v128;
  lowZ: v128;
  highX: v128;
  highY: v128;
  highZ: v128;

  /** Of the box in this lane. Sides 0 to 2 are the low ones. */
  side(lane: i32, side: i32): f32 {
    return changetype<Values<f32>>(this).get(4 * side + lane);
  }

  setSide(lane: i32, side: i32, value: f32): void {
    changetype<Values<f32>>(this).set(4 * side + lane, value);
  }
}

/** A box in tree space, with an axis in each lane. */
@unmanaged
export class Extent {
  low: v128;
  high: v128;

  /** Sides 0 to 2 are the low ones. */
  side(side: i32): f32 {
    return changetype<Values<f32>>(this).get(side + i32(side > 2));
  }

  around(points: Values<v128>, start: i32, end: i32): Extent {
    let low = points.get(start);
    let high = low;
    for (let i = start + 1; i < end; i++) {
      low = min4(low, points.get(i));
      high = max4(high, points.get(i));
    }
    this.low = low;
    this.high = high;
    return this;
  }
}

const extent = Static.of<Extent>();

/** Its tree lives in "tree space", (point - centre) / unit, in float32. That only ever filters. */
@unmanaged
export class Cloud {
  ball: Primitive;
  /** From -1 to 1, to be stretched over a node. */
  cube: Primitive;
  /** As the caller gave them, skipped ones too. */
  positions: Structs<Vec3>;
  /** In the tree's order: x, y and z in tree space, and then the index into `positions`. */
  points: Values<v128>;
  /** Node i is lane i % 4 of entry i / 4, so entry i has the four grandchildren of node i. */
  boxes: Structs<Box4>;
  /** Of `points`. At least 2, so that the root is never a ball. */
  count: i32;
  /** Nodes from here on have a few points each, and no box is stored for them. */
  boxCount: i32;
  /** A power of two. */
  unit: f64;
  private centreX: f64;
  private centreY: f64;
  private centreZ: f64;

  get centre(): Vec3 {
    return structAt<Vec3, Cloud>(this, offsetof<Cloud>('centreX'));
  }

  /** A node's first point or, with `past` as 1, the one after its last. */
  boundary(node: i32, past: i32): i32 {
    const level = 31 - clz(node);
    return <i32>((<u64>(node + past - (1 << level)) * <u64>this.count) >> (<u64>level));
  }

  isBall(node: i32): bool {
    return this.boundary(node, 1) - this.boundary(node, 0) == 1;
  }

  /** The caller's index of one of `points`. */
  indexOf(point: i32): i32 {
    return changetype<Values<i32>>(this.points).get(4 * point + 3);
  }

  /** A box that holds a node's balls, in the cloud's own frame. */
  bound(node: i32, middle: Vec3, halves: Vec3): void {
    const isStored = node < this.boxCount;
    if (!isStored) extent.around(this.points, this.boundary(node, 0), this.boundary(node, 1));
    const boxes = this.boxes.at(node >> 2);
    for (let axis = 0; axis < 3; axis++) {
      const low = <f64>(isStored ? boxes.side(node & 3, axis) : extent.side(axis));
      const high = <f64>(isStored ? boxes.side(node & 3, axis + 3) : extent.side(axis + 3));
      const blur = <f64>BOX_ROUNDING * (abs(low) + abs(high)) + <f64>BOX_UNDERFLOW;
      const half = ((high - low) / 2 + blur) * this.unit + this.ball.halfX;
      const centre = this.centre.get(axis);
      middle.setAxis(axis, centre + ((low + high) / 2) * this.unit);
      halves.setAxis(axis, half + WORLD_ROUNDING * (half + abs(centre)));
    }
  }
}

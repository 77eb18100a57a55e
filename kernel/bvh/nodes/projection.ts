// Spans along given directions. Each result lasts until the next call.
import {
  add4,
  dot4,
  greatestLane,
  greatestOfEach,
  leastLane,
  leastOfEach,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Leaf, Triangle4 } from '../leaf';
import { Node } from '../tree';

@unmanaged
export class Interval {
  low: f32;
  high: f32;

  get middle(): f32 {
    return (this.low + this.high) * 0.5;
  }

  get half(): f32 {
    return (this.high - this.low) * 0.5;
  }

  /** Covers the four spans in these rows. */
  cover(lows: v128, highs: v128): Interval {
    this.low = leastLane(lows);
    this.high = greatestLane(highs);
    return this;
  }
}

/** An interval in each lane. */
@unmanaged
export class Intervals {
  lows: v128;
  highs: v128;

  get middles(): v128 {
    return mul4(add4(this.lows, this.highs), splat(0.5));
  }

  get halves(): v128 {
    return mul4(sub4(this.highs, this.lows), splat(0.5));
  }
}

const intervals = Static.of<Intervals>();
const triangles = Static.of<Triangle4>();
const interval = Static.of<Interval>();

/** One leaf, along one axis. */
export function projectLeaf(leaf: Leaf, axis: Vec3): Interval {
  const x = splat(<f32>axis.x);
  const y = splat(<f32>axis.y);
  const z = splat(<f32>axis.z);
  leaf.unpack(triangles);
  const a = triangles.corner(0).dot(x, y, z);
  const b = triangles.corner(1).dot(x, y, z);
  const c = triangles.corner(2).dot(x, y, z);
  const origin = dot4(splat(leaf.originX), splat(leaf.originY), splat(leaf.originZ), x, y, z);
  return interval.cover(add4(min4(min4(a, b), c), origin), add4(max4(max4(a, b), c), origin));
}

/** Every `stride`th leaf along the first three or all four axes, which share the cost of unpacking. */
export function projectLeaves(
  leaves: Structs<Leaf>,
  leafCount: i32,
  stride: i32,
  axes: Vec3x4,
  axisCount: i32,
): Intervals {
  let low0 = splat(Infinity);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = splat(-Infinity);
  let high1 = high0;
  let high2 = high0;
  let high3 = high0;
  for (let i = 0; i < leafCount; i += stride) {
    const leaf = leaves.at(i);
    const step = leaf.step;
    for (let index = 0; index < 3; index++) {
      const corner = leaf.packedCorner(index);
      const x = add4(mul4(corner.x, step), leaf.originAlong(0));
      const y = add4(mul4(corner.y, step), leaf.originAlong(1));
      const z = add4(mul4(corner.z, step), leaf.originAlong(2));
      let along = axes.lane(0).dot(x, y, z);
      low0 = min4(along, low0);
      high0 = max4(along, high0);
      along = axes.lane(1).dot(x, y, z);
      low1 = min4(along, low1);
      high1 = max4(along, high1);
      along = axes.lane(2).dot(x, y, z);
      low2 = min4(along, low2);
      high2 = max4(along, high2);
      if (axisCount == 3) continue;
      along = axes.lane(3).dot(x, y, z);
      low3 = min4(along, low3);
      high3 = max4(along, high3);
    }
  }
  intervals.lows = leastOfEach(low0, low1, low2, low3);
  intervals.highs = greatestOfEach(high0, high1, high2, high3);
  return intervals;
}

/** Covers the spans of the lanes that a node uses. */
export function mergeIntervals(node: Node, middles: v128, halves: v128): Interval {
  return interval.cover(
    v128.bitselect(sub4(middles, halves), splat(Infinity), node.inUse),
    v128.bitselect(add4(middles, halves), splat(-Infinity), node.inUse),
  );
}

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
  splatX,
  splatY,
  splatZ,
  sub4,
} from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, Structs, Values } from '../../memory/pointers';
import { Leaf } from '../leaf';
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

/** Three intervals, as x, y and z of each row. */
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
const interval = Static.of<Interval>();

export function projectLeaves(leaves: Structs<Leaf>, leafCount: i32, axis: Vec3): Interval {
  const axisX = <f32>axis.x;
  const axisY = <f32>axis.y;
  const axisZ = <f32>axis.z;
  const x = splat(axisX);
  const y = splat(axisY);
  const z = splat(axisZ);
  let low = splat(Infinity);
  let high = splat(-Infinity);
  for (let i = 0; i < leafCount; i++) {
    const leaf = leaves.at(i);
    const origin = splat(leaf.originX * axisX + leaf.originY * axisY + leaf.originZ * axisZ);
    const a = leaf.corner(0).dot(x, y, z);
    const b = leaf.corner(1).dot(x, y, z);
    const c = leaf.corner(2).dot(x, y, z);
    low = min4(low, add4(min4(min4(a, b), c), origin));
    high = max4(high, add4(max4(max4(a, b), c), origin));
  }
  return interval.cover(low, high);
}

/** What `projectLeaves` finds along three axes at once, to the bit, over every `stride`th leaf. */
export function projectLeavesThreeWays(
  leaves: Structs<Leaf>,
  leafCount: i32,
  stride: i32,
  axes: Values<f32>,
): Intervals {
  const xs = f32x4(axes.get(0), axes.get(3), axes.get(6), 0);
  const ys = f32x4(axes.get(1), axes.get(4), axes.get(7), 0);
  const zs = f32x4(axes.get(2), axes.get(5), axes.get(8), 0);
  let lowU = splat(Infinity);
  let lowV = lowU;
  let lowW = lowU;
  let highU = splat(-Infinity);
  let highV = highU;
  let highW = highU;
  for (let i = 0; i < leafCount; i += stride) {
    const leaf = leaves.at(i);
    const origin = leaf.originRow;
    const shifts = dot4(splatX(origin), splatY(origin), splatZ(origin), xs, ys, zs);

    let a = leaf.corner(0).dot(splatX(xs), splatX(ys), splatX(zs));
    let b = leaf.corner(1).dot(splatX(xs), splatX(ys), splatX(zs));
    let c = leaf.corner(2).dot(splatX(xs), splatX(ys), splatX(zs));
    lowU = min4(lowU, add4(min4(min4(a, b), c), splatX(shifts)));
    highU = max4(highU, add4(max4(max4(a, b), c), splatX(shifts)));

    a = leaf.corner(0).dot(splatY(xs), splatY(ys), splatY(zs));
    b = leaf.corner(1).dot(splatY(xs), splatY(ys), splatY(zs));
    c = leaf.corner(2).dot(splatY(xs), splatY(ys), splatY(zs));
    lowV = min4(lowV, add4(min4(min4(a, b), c), splatY(shifts)));
    highV = max4(highV, add4(max4(max4(a, b), c), splatY(shifts)));

    a = leaf.corner(0).dot(splatZ(xs), splatZ(ys), splatZ(zs));
    b = leaf.corner(1).dot(splatZ(xs), splatZ(ys), splatZ(zs));
    c = leaf.corner(2).dot(splatZ(xs), splatZ(ys), splatZ(zs));
    lowW = min4(lowW, add4(min4(min4(a, b), c), splatZ(shifts)));
    highW = max4(highW, add4(max4(max4(a, b), c), splatZ(shifts)));
  }
  intervals.lows = leastOfEach(lowU, lowV, lowW);
  intervals.highs = greatestOfEach(highU, highV, highW);
  return intervals;
}

/** Covers the spans of the lanes that a node uses. */
export function mergeIntervals(node: Node, middles: v128, halves: v128): Interval {
  return interval.cover(
    v128.bitselect(sub4(middles, halves), splat(Infinity), node.inUse),
    v128.bitselect(add4(middles, halves), splat(-Infinity), node.inUse),
  );
}

// Fits a box along given axes, with the same result as projecting all of its leaves.
import { VOLUME_PADDING } from '../../math/bounds';
import {
  add4,
  lanesWhere,
  max4,
  min4,
  splatX,
  splatY,
  splatZ,
  sub4,
  Vec3Lane,
  Vec3x4,
  xOf,
  yOf,
  zOf,
} from '../../math/simd';
import { next3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Leaf } from '../leaf';
import { Traversal } from '../traversal';
import { Branch, Node } from '../tree';
import { ObbNode } from './obb-node';
import { Intervals, projectLeaves } from './projection';

/** Up to this many leaves, projecting them all is quicker than searching for the outermost. */
const MOST_SCANNED_LEAVES = 256;

/** One leaf in this many is projected first, so that the search starts close to its answer. */
const SAMPLE_STRIDE = 32;

/** A last axis that is within this of the thinnest stays last, and the others grow to match it. */
const NEARLY_THINNEST: f32 = 1.01;

/** The spans so far. Only boxes that reach past them are entered. */
@unmanaged
class Spans extends Intervals {
  axes: Vec3x4;

  overlaps(node: Node): i32 {
    const boxes = changetype<ObbNode>(node);
    return (
      lanesBeyond(boxes, this.axes.lane(0), splatX(this.lows), splatX(this.highs)) |
      lanesBeyond(boxes, this.axes.lane(1), splatY(this.lows), splatY(this.highs)) |
      lanesBeyond(boxes, this.axes.lane(2), splatZ(this.lows), splatZ(this.highs))
    );
  }
}

const given = Static.of<Vec3x4>();
const found = Static.of<Spans>();
const traversal = Traversal.reserve();

/** A bit for each box that reaches past the span. Their padding covers the rounding here. */
function lanesBeyond(node: ObbNode, axis: Vec3Lane, low: v128, high: v128): i32 {
  const x = axis.splatX;
  const y = axis.splatY;
  const z = axis.splatZ;
  const middles = node.centres.dot(x, y, z);
  const radii = node.radiiAlong(x, y, z);
  return lanesWhere(
    v128.or(f32x4.lt(sub4(middles, radii), low), f32x4.gt(add4(middles, radii), high)),
  );
}

/** The result lasts until the next call. */
export function spansOfBranch(
  branch: Branch,
  leaves: Structs<Leaf>,
  leafCount: i32,
  axes: Vec3x4,
): Intervals {
  if (leafCount <= MOST_SCANNED_LEAVES) return projectLeaves(leaves, leafCount, 1, axes, 3);
  const sample = projectLeaves(leaves, leafCount, SAMPLE_STRIDE, axes, 3);
  found.lows = sample.lows;
  found.highs = sample.highs;
  found.axes = axes;
  for (traversal.start(branch); traversal.nextLeaf(found);) {
    const spans = projectLeaves(changetype<Structs<Leaf>>(traversal.leaf), 1, 1, axes, 3);
    found.lows = min4(found.lows, spans.lows);
    found.highs = max4(found.highs, spans.highs);
  }
  return found;
}

/** Sets the third axis to the cross product of the first two, as a node finds it. */
function completeAxes(axes: Vec3x4): void {
  const u = axes.lane(0);
  const v = axes.lane(1);
  axes.lane(2).set(u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
}

/**
 * Fits one box of a node along three axes, which it may overwrite. The boxes below it must have been
 * fitted. Built and saved boxes both come this way, so a saved one comes back the same.
 */
export function fitBoxAlong(
  node: ObbNode,
  lane: i32,
  leaves: Structs<Leaf>,
  leafCount: i32,
  axes: Vec3x4,
): void {
  const branch = node.branch(lane);
  given.set(axes.x, axes.y, axes.z);
  completeAxes(axes);
  let spans = spansOfBranch(branch, leaves, leafCount, axes);
  const halves = spans.halves;
  const least = min(xOf(halves), yOf(halves));
  // A file may list the axes in any order.
  if (zOf(halves) > NEARLY_THINNEST * least + VOLUME_PADDING) {
    for (let index = 0, from = i32(least != xOf(halves)); index < 2; index++) {
      const axis = given.lane((from = next3(from)));
      axes.lane(index).set(axis.x, axis.y, axis.z);
    }
    completeAxes(axes);
    spans = spansOfBranch(branch, leaves, leafCount, axes);
  }
  node.place(lane, axes, spans.middles, spans.halves);
}

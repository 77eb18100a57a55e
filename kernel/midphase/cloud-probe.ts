// A box about one shape, in the tree space of a point cloud, and float32 lower bounds of its distances
// to four of the cloud's boxes or points.
import {
  MOST_SIMILAR_DISTORTION,
  UNDERFLOW_PADDING,
  VOLUME_PADDING,
  WORLD_ROUNDING,
} from '../math/bounds';
import {
  abs4,
  add4,
  div4,
  dot4,
  interleaveBacks,
  interleaveFronts,
  joinBacks,
  joinFronts,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../math/simd';
import { Affine } from '../math/affine';
import { Vec3 } from '../math/vec3';
import { Static, Structs, Values } from '../memory/pointers';
import { Box4, Cloud, CLOUD_SPAN } from '../shapes/cloud/cloud';
import { Convex, Core } from '../shapes/convex';
import { hasBox } from './convex-gaps';

/** Beyond this in tree space, squares could overflow float32. */
export const FURTHEST: f64 = 1024 * CLOUD_SPAN;

/** The direction of one of the box's edges, and half its length, in every lane. */
@unmanaged
class Edge extends Vec3x4 {
  half: v128;
}

/** It extends the box's centre, in every lane. */
@unmanaged
class Probe extends Vec3x4 {
  /** In the world, of a unit of tree space, rounded down. */
  length: f64;
  /** In tree space: both shapes' radii, and all that rounding may hide. */
  reach: f64;
}

export const probe = Static.of<Probe>();
export const edges = changetype<Structs<Edge>>(memory.data(3 * <i32>offsetof<Edge>(), 16));
export const fourPoints = Static.of<Box4>();

const local = Static.of<Vec3>();

function fillLanes(out: Vec3x4, v: Vec3): void {
  for (let axis = 0; axis < 3; axis++) out.setRow(axis, splat(<f32>v.get(axis)));
}

function clamp4(value: v128, low: v128, high: v128): v128 {
  return min4(max4(value, low), high);
}

/**
 * Lower bounds of the distances to four boxes. The gap along any direction is one, and this takes the
 * one that three alternating projections give, from the centre of the probe.
 */
export function gapsTo(boxes: Box4): v128 {
  const zero = splat(0);
  const lowX = sub4(boxes.lowX, probe.x);
  const lowY = sub4(boxes.lowY, probe.y);
  const lowZ = sub4(boxes.lowZ, probe.z);
  const highX = sub4(boxes.highX, probe.x);
  const highY = sub4(boxes.highY, probe.y);
  const highZ = sub4(boxes.highZ, probe.z);
  let x = clamp4(zero, lowX, highX);
  let y = clamp4(zero, lowY, highY);
  let z = clamp4(zero, lowZ, highZ);
  let nearX = zero;
  let nearY = zero;
  let nearZ = zero;
  for (let axis = 0; axis < 3; axis++) {
    const edge = edges.at(axis);
    const along = clamp4(edge.dot(x, y, z), f32x4.neg(edge.half), edge.half);
    nearX = add4(nearX, mul4(along, edge.x));
    nearY = add4(nearY, mul4(along, edge.y));
    nearZ = add4(nearZ, mul4(along, edge.z));
  }
  x = sub4(clamp4(nearX, lowX, highX), nearX);
  y = sub4(clamp4(nearY, lowY, highY), nearY);
  z = sub4(clamp4(nearZ, lowZ, highZ), nearZ);
  let gaps = add4(min4(mul4(x, lowX), mul4(x, highX)), min4(mul4(y, lowY), mul4(y, highY)));
  gaps = add4(gaps, min4(mul4(z, lowZ), mul4(z, highZ)));
  for (let axis = 0; axis < 3; axis++) {
    const edge = edges.at(axis);
    gaps = sub4(gaps, mul4(edge.half, abs4(edge.dot(x, y, z))));
  }
  const length = f32x4.sqrt(add4(dot4(x, y, z, x, y, z), splat(UNDERFLOW_PADDING)));
  return max4(zero, div4(gaps, length));
}

/** False where float32 cannot cope: for a half-space, or a pose that does not keep balls round. */
export function placeProbe(cloud: Cloud, pose: Affine, bound: Convex): bool {
  const distortion = pose.distortion();
  const stretch = pose.stretch();
  const length = stretch * cloud.unit;
  // The transpose stands for the inverse. It lengthens nothing, and misplaces by the distortion.
  const scale = 1 / (stretch * length);
  pose.pullBack(local, local.subtract(bound.anchor, pose.mapPoint(local, cloud.centre)));
  fillLanes(probe, local.scale(local, scale));
  const ball = cloud.ball.halfX / cloud.unit;
  const magnitude = local.taxicab() + bound.reach / length + ball;
  const isBoxed = hasBox(bound);
  for (let axis = 0; axis < 3; axis++) {
    const isEdge = isBoxed && (bound.core != Core.Segment || axis == 1);
    const half = pose.pullBack(local, bound.column(axis)).length() * scale;
    edges.at(axis).half = splat(isEdge ? <f32>half : 0);
    fillLanes(edges.at(axis), local.normalise(local));
  }
  const share = <f64>VOLUME_PADDING + 4 * distortion;
  const noise = 4 * WORLD_ROUNDING * (pose.translation.taxicab() + bound.anchor.taxicab());
  probe.length = (1 - share) * length;
  probe.reach =
    ((isBoxed ? bound.rounding : bound.reach) + noise) / probe.length +
    ball +
    share * magnitude +
    <f64>UNDERFLOW_PADDING;
  return distortion < MOST_SIMILAR_DISTORTION && magnitude < FURTHEST;
}

/** Four of a tree's points, as boxes with no size. */
export function loadPoints(points: Values<v128>): Box4 {
  const fronts = interleaveFronts(points.get(0), points.get(1));
  const laterFronts = interleaveFronts(points.get(2), points.get(3));
  fourPoints.lowX = fourPoints.highX = joinFronts(fronts, laterFronts);
  fourPoints.lowY = fourPoints.highY = joinBacks(fronts, laterFronts);
  fourPoints.lowZ = fourPoints.highZ = joinFronts(
    interleaveBacks(points.get(0), points.get(1)),
    interleaveBacks(points.get(2), points.get(3)),
  );
  return fourPoints;
}

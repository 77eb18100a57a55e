// The balls of a point cloud that may be within the cutoff of one other shape, nearest first. Four
// boxes or points at a time are bounded in float32, from a box about that shape.
import { PosedMesh } from '../bvh/posed-mesh';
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
  lanesWhere,
  leastLane,
  max4,
  min4,
  mul4,
  splat,
  sub4,
  Vec3x4,
} from '../math/simd';
import { greater, Vec3 } from '../math/vec3';
import { Static, Structs } from '../memory/pointers';
import { leastGap } from '../narrowphase/separation';
import { Box4, CLOUD_SPAN } from '../shapes/cloud/cloud';
import { cloudNode, NodeId, storedNode, withCloudNode } from '../shapes/compound/node-id';
import { Convex, Core } from '../shapes/convex';
import { meshHolds } from '../shapes/mesh/winding';
import { PosedShape } from '../shapes/posed-shape';
import { ChildVisitor, shapeBound } from './bounds';
import { hasBox } from './convex-gaps';
import { cutoff } from './cutoff';
import { MeshPoint, nearestOnMesh } from './nearest-on-mesh';

/** Once this many balls were near the box, it fits loosely, and nodes are measured from the shape. */
const TRUSTED_VISITS = 8;

/** Beyond this in tree space, squares could overflow float32. */
const FURTHEST: f64 = 1024 * CLOUD_SPAN;

/** One axis of the box about the other shape, in tree space and in every lane. */
@unmanaged
class Edge extends Vec3x4 {
  half: v128;
}

const edges = changetype<Structs<Edge>>(memory.data(3 * <i32>offsetof<Edge>(), 16));
const centre = Static.of<Vec3x4>();
const fourPoints = Static.of<Box4>();
const placed = Static.of<PosedShape>();
const box = Static.of<Convex>();
const posedMesh = Static.of<PosedMesh>();
const onMesh = Static.of<MeshPoint>();
const local = Static.of<Vec3>();

function fillLanes(out: Vec3x4, v: Vec3): void {
  for (let axis = 0; axis < 3; axis++) out.setRow(axis, splat(<f32>v.get(axis)));
}

function clamp4(value: v128, low: v128, high: v128): v128 {
  return min4(max4(value, low), high);
}

/**
 * Lower bounds of the distances to four boxes. The gap along any direction is one, and this takes the
 * one that three alternating projections give, from the centre of the other's box.
 */
function gapsTo(boxes: Box4): v128 {
  const zero = splat(0);
  const lowX = sub4(boxes.lowX, centre.x);
  const lowY = sub4(boxes.lowY, centre.y);
  const lowZ = sub4(boxes.lowZ, centre.z);
  const highX = sub4(boxes.highX, centre.x);
  const highY = sub4(boxes.highY, centre.y);
  const highZ = sub4(boxes.highZ, centre.z);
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

@unmanaged
class CloudSearch {
  id: NodeId;
  /** In the world, of a unit of tree space, rounded down. */
  length: f64;
  /** In tree space: both shapes' radii, and all that rounding may hide. */
  reach: f64;
  owner: PosedShape;
  other: PosedShape;
  bound: Convex;
  visit: ChildVisitor;
  visits: i32;
  cloudIsA: bool;

  /** Takes the other's bound to tree space. False where float32 cannot cope. */
  place(): bool {
    const bound = this.bound;
    const cloud = storedNode(this.id).cloud;
    const pose = placed.placeNode(this.owner, storedNode(this.id));
    const distortion = pose.distortion();
    const stretch = pose.stretch();
    const perLength = 1 / (stretch * cloud.unit);
    // The transpose stands for the inverse. It lengthens nothing, and misplaces by the distortion.
    pose.pullBack(local, local.subtract(bound.anchor, pose.mapPoint(local, cloud.centre)));
    local.scale(local, perLength / stretch);
    const ball = cloud.ball.halfX / cloud.unit;
    const magnitude = local.taxicab() + bound.reach * perLength + ball;
    if (!(distortion < MOST_SIMILAR_DISTORTION && magnitude < FURTHEST)) return false;
    fillLanes(centre, local);
    const isBoxed = hasBox(bound);
    for (let axis = 0; axis < 3; axis++) {
      const isEdge = isBoxed && (bound.core != Core.Segment || axis == 1);
      const half = pose.pullBack(local, bound.column(axis)).length() * (perLength / stretch);
      const edge = edges.at(axis);
      fillLanes(edge, local.normalise(local));
      edge.half = splat(isEdge ? <f32>half : 0);
    }
    const share = <f64>VOLUME_PADDING + 4 * distortion;
    const noise =
      4 * WORLD_ROUNDING * (pose.translation.taxicab() + stretch * cloud.centre.taxicab());
    const rounding = (isBoxed ? bound.rounding : bound.reach) + noise;
    this.length = (1 - share) / perLength;
    this.reach = rounding / this.length + ball + share * magnitude + <f64>UNDERFLOW_PADDING;
    return true;
  }

  descend(node: i32): void {
    if (this.visits > TRUSTED_VISITS && this.isBeyondCutoff(node)) return;
    const cloud = storedNode(this.id).cloud;
    if (4 * node < cloud.boxCount) return this.follow(cloud.boxes.at(node), 4 * node, 4);
    const end = cloud.boundary(node, 1);
    for (let first = cloud.boundary(node, 0); first < end; first += 4) {
      const points = cloud.points.from(first);
      const fronts = interleaveFronts(points.get(0), points.get(1));
      const laterFronts = interleaveFronts(points.get(2), points.get(3));
      fourPoints.lowX = fourPoints.highX = joinFronts(fronts, laterFronts);
      fourPoints.lowY = fourPoints.highY = joinBacks(fronts, laterFronts);
      fourPoints.lowZ = fourPoints.highZ = joinFronts(
        interleaveBacks(points.get(0), points.get(1)),
        interleaveBacks(points.get(2), points.get(3)),
      );
      this.follow(fourPoints, first, end - first);
    }
  }

  /** Goes on to those in reach of up to four nodes or points, which are numbered from `first`. */
  private follow(boxes: Box4, first: i32, count: i32): void {
    const lanes = i32x4(0, 1, 2, 3);
    let gaps = gapsTo(boxes);
    for (let spent = i32x4.ge_s(lanes, i32x4.splat(count)); ;) {
      gaps = v128.bitselect(splat(Infinity), gaps, spent);
      const least = leastLane(gaps);
      if (!cutoff.admits(greater(<f64>least - this.reach, 0) * this.length)) return;
      const lane = ctz(lanesWhere(f32x4.eq(gaps, splat(least))));
      if (boxes == fourPoints) this.visitBall(first + lane);
      else this.descend(first + lane);
      spent = i32x4.eq(lanes, i32x4.splat(lane));
    }
  }

  private visitBall(point: i32): void {
    this.visits++;
    const node = storedNode(this.id);
    placed.placeNode(this.owner, node).moveToBall(node.cloud, point);
    this.visit(this.cloudIsA ? placed : this.other, this.cloudIsA ? this.other : placed);
  }

  private isBeyondCutoff(node: i32): bool {
    const other = this.other;
    shapeBound(box, placed.placeId(this.owner, withCloudNode(this.id, node)));
    if (leastGap(box, this.bound, cutoff.distance) == Infinity) return true;
    // A leaky solid also ends where it has no triangles.
    if (!other.isMesh || other.mesh.leaky || box.reach > this.bound.reach) return false;
    const gap = nearestOnMesh(onMesh, other, box.anchor).distance - box.reach;
    if (cutoff.admits(gap - <f64>VOLUME_PADDING * (gap + this.bound.reach))) return false;
    return !meshHolds(posedMesh.place(other.mesh, other).invert(), box.anchor);
  }
}

const search = Static.of<CloudSearch>();

/**
 * Searches a cloud, or a node of one, in `owner`. The other shape is no compound, and lies in `bound`.
 * Returns false, with nothing visited, for a half-space or a pose that does not keep balls round.
 */
export function forEachBallNear(
  owner: PosedShape,
  id: NodeId,
  cloudIsA: bool,
  other: PosedShape,
  bound: Convex,
  visit: ChildVisitor,
): bool {
  search.id = id;
  search.owner = owner;
  search.other = other;
  search.bound = bound;
  search.visit = visit;
  search.visits = 0;
  search.cloudIsA = cloudIsA;
  if (!search.place()) return false;
  search.descend(cloudNode(id));
  return true;
}

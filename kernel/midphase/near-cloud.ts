// The balls of a point cloud that may be within the cutoff of one other shape, nearest first.
import { PosedMesh } from '../bvh/posed-mesh';
import { lanesWhere, leastLane, splat } from '../math/simd';
import { greater } from '../math/vec3';
import { Static } from '../memory/pointers';
import { leastGap } from '../narrowphase/separation';
import { Box4 } from '../shapes/cloud/cloud';
import { cloudNode, NodeId, storedNode, withNode } from '../shapes/compound/node-id';
import { Convex } from '../shapes/convex';
import { meshHolds } from '../shapes/mesh/winding';
import { PosedShape } from '../shapes/posed-shape';
import { ChildVisitor, shapeBound } from './bounds';
import { fourPoints, gapsTo, loadPoints, placeProbe, probe } from './cloud-probe';
import { cutoff } from './cutoff';
import { forEachTriangleNear } from './near-mesh-convex';

/** Once this many balls were near the probe, it fits loosely, and nodes are measured from the shape. */
const TRUSTED_VISITS = 2;

const placed = Static.of<PosedShape>();
const box = Static.of<Convex>();
const posedMesh = Static.of<PosedMesh>();

function stopIfNear(a: Convex, b: Convex): void {
  if (leastGap(a, b, cutoff.distance) != Infinity) cutoff.stop();
}

@unmanaged
class CloudSearch {
  id: NodeId;
  owner: PosedShape;
  other: PosedShape;
  bound: Convex;
  visit: ChildVisitor;
  visits: i32;
  cloudIsA: bool;

  descend(node: i32): void {
    if (this.visits >= TRUSTED_VISITS && !this.mayBeNear(node)) return;
    const cloud = storedNode(this.id).cloud;
    if (4 * node < cloud.boxCount) return this.follow(cloud.boxes.at(node), 4 * node, 4);
    const end = cloud.boundary(node, 1);
    for (let first = cloud.boundary(node, 0); first < end; first += 4) {
      this.follow(loadPoints(cloud.points.from(first)), first, end - first);
    }
  }

  /** Goes on to those in reach of up to four nodes or points, which are numbered from `first`. */
  private follow(boxes: Box4, first: i32, count: i32): void {
    const lanes = i32x4(0, 1, 2, 3);
    let gaps = gapsTo(boxes);
    for (let spent = i32x4.ge_s(lanes, i32x4.splat(count)); ;) {
      gaps = v128.bitselect(splat(Infinity), gaps, spent);
      const least = leastLane(gaps);
      if (!cutoff.admits(greater(<f64>least - probe.reach, 0) * probe.length)) return;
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

  private mayBeNear(node: i32): bool {
    const other = this.other;
    // The probe fits these exactly.
    if (other.shape.isRoundedBox) return true;
    const limit = cutoff.distance;
    shapeBound(box, placed.placeId(this.owner, withNode(this.id, node)));
    // A leaky solid also ends where it has no triangles.
    if (!other.isMesh || other.mesh.leaky) return leastGap(box, this.bound, limit) != Infinity;
    // A sharp box is compared with the mesh's tree in float32.
    cutoff.distance += box.rounding;
    box.rounding = 0;
    forEachTriangleNear(other, true, box, stopIfNear);
    const isNear = cutoff.isStopped;
    cutoff.distance = limit;
    return isNear || meshHolds(posedMesh.place(other.mesh, other).invert(), box.anchor);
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
  if (!placeProbe(storedNode(id).cloud, placed.placeNode(owner, storedNode(id)), bound))
    return false;
  search.id = id;
  search.owner = owner;
  search.other = other;
  search.bound = bound;
  search.visit = visit;
  search.visits = 0;
  search.cloudIsA = cloudIsA;
  search.descend(cloudNode(id));
  return true;
}

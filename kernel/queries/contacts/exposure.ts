// Whether a direction is a normal of a whole shape at a point: nothing that touches the point rises
// along it, and it does not lead into a solid. This goes by position alone, so it sees what shared
// edges cannot: T-junctions, open seams, a compound's other children, and flush bodies.
import { PosedMesh } from '../../bvh/posed-mesh';
import { Traversal } from '../../bvh/traversal';
import { VOLUME_PADDING, WORLD_ROUNDING } from '../../math/bounds';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { trianglePiece } from '../../midphase/bounds';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { distanceFromTriangle } from '../../narrowphase/triangle-point';
import {
  belowNear,
  isChild,
  NO_NODE,
  NodeId,
  rootOf,
  storedNode,
} from '../../shapes/compound/node-id';
import { Convex, Core } from '../../shapes/convex';
import { meshHolds } from '../../shapes/mesh/winding';
import { PosedShape } from '../../shapes/posed-shape';
import { Ball } from './active-edges';

/** A slope is measured over this share of a piece: local, yet far above rounding. */
const SLOPE_RUN: f64 = 0.01;

const speck = Static.of<Convex>();
const piece = Static.of<Convex>();
const child = Static.of<PosedShape>();
const posed = Static.of<PosedMesh>();
const measured = Static.of<Proximity>();
const foot = Static.of<Vec3>();
const above = Static.of<Vec3>();
const reached = Static.of<Vec3>();
const ball = Static.of<Ball>();
const traversal = Traversal.reserve();

/** Writes the nearest point of `piece`, if it is within the limit. */
function project(out: Vec3, point: Vec3, limit: f64): bool {
  if (piece.core == Core.Triangle) return distanceFromTriangle(piece, point, limit, out) < limit;
  if (!separate(piece, speck.setPoint(point), limit, 0, NO_CACHE, measured)) return false;
  out.copy(measured.distance == 0 ? point : measured.pointA);
  return true;
}

/** The question that is being asked. */
@unmanaged
class Probe {
  point: Vec3;
  outward: Vec3;
  seam: f64;
  angle: f64;

  isHiddenBy(shape: PosedShape): bool {
    if (shape.isCompound) return this.isHiddenUnder(shape, rootOf(shape.compound));
    if (!shape.isMesh) {
      piece.setShape(shape);
      return this.risesOnPiece();
    }
    posed.place(shape.mesh, shape).invert();
    if (this.risesOnSurface(shape)) return true;
    above.addScaled(this.point, this.outward, 2 * this.seam);
    return shape.mesh.solid && meshHolds(posed, above);
  }

  private isHiddenUnder(compound: PosedShape, node: NodeId): bool {
    if (isChild(node))
      return this.isHiddenBy(child.placeId(compound, node, speck.setPoint(this.point)));
    if (!storedNode(node).isUnbounded && !storedNode(node).isImplicit) {
      piece.setShape(child.placeId(compound, node));
      if (!project(foot, this.point, this.seam)) return false;
    }
    for (let side = 0; side < 2; side++) {
      speck.setPoint(this.point);
      const next = belowNear(compound.compound, node, side, compound, speck, this.seam);
      if (next != NO_NODE && this.isHiddenUnder(compound, next)) return true;
    }
    return false;
  }

  private risesOnSurface(mesh: PosedShape): bool {
    posed.toTreeSpace(ball, this.point);
    const rounding = <f64>VOLUME_PADDING * (1 + ball.taxicab()) + posed.treeNoise;
    ball.radius = <f32>(this.seam * posed.inverseStretch + rounding);
    for (traversal.start(posed.tree.root); traversal.nextLeaf(ball);) {
      for (let lane = traversal.leaf.count - 1; lane >= 0; lane--) {
        trianglePiece(piece, mesh, traversal.leaf.triangles.get(lane));
        if (this.risesOnPiece()) return true;
      }
    }
    return false;
  }

  /** Raising a point along a normal of a convex set leaves its projection where it was. */
  private risesOnPiece(): bool {
    const height = above.subtract(this.point, piece.anchor).dot(this.outward);
    if (!piece.isHalfSpace && piece.extentAlong(this.outward) <= height + this.seam) return false;
    if (!project(foot, this.point, this.seam)) return false;
    const run = piece.isHalfSpace ? this.seam / this.angle : SLOPE_RUN * piece.reach;
    project(reached, above.addScaled(foot, this.outward, run), Infinity);
    return reached.distanceTo(foot) > this.angle * run + 4 * WORLD_ROUNDING * foot.taxicab();
  }
}

const probe = Static.of<Probe>();

/**
 * `outward` is a unit vector, which may be off by `angle`. What is within `seam` of the point touches
 * it. This has its own traversal, so it can be asked in the middle of a search for pairs.
 */
export function isExposed(
  shape: PosedShape,
  point: Vec3,
  outward: Vec3,
  seam: f64,
  angle: f64,
): bool {
  probe.point = point;
  probe.outward = outward;
  probe.seam = seam;
  probe.angle = angle;
  return !probe.isHiddenBy(shape);
}

// Whether any part of a shape is near a point. It has its own traversal, so that it can be asked
// in the middle of a search for pairs, and it goes by position, so that it needs no adjacency.
import { Convex } from '../../shapes/convex';
import { Proximity } from '../../narrowphase/proximity';
import { NO_CACHE, separate } from '../../narrowphase/separation';
import { VOLUME_PADDING } from '../../math/bounds';
import { lanesWhere, splat } from '../../math/simd';
import { greater, Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedMesh } from '../../bvh/posed-mesh';
import { trianglePiece } from '../../midphase/bounds';
import { PosedShape } from '../../shapes/posed-shape';
import { meshHolds } from '../../shapes/mesh/winding';
import { Node } from '../../bvh/tree';
import { ObbNode } from '../../bvh/nodes/obb-node';
import { Traversal } from '../../bvh/traversal';

/** In tree space. */
@unmanaged
class Ball extends Vec3 {
  radius: f32;

  overlaps(node: Node): i32 {
    return ~lanesWhere(f32x4.gt(changetype<ObbNode>(node).distancesTo(this), splat(this.radius)));
  }
}

const probe = Static.of<Convex>();
const piece = Static.of<Convex>();
const child = Static.of<PosedShape>();
const posed = Static.of<PosedMesh>();
const up = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const inTree = Static.of<Ball>();
const traversal = Traversal.reserve();
const unused = Static.of<Proximity>();

let radius: f64 = 0;

function isNear(convex: Convex): bool {
  return separate(convex, probe, radius, radius, NO_CACHE, unused);
}

/** Most triangles about a resting ball are under its tangent plane, which spares them a search. */
function isBelow(triangle: Convex): bool {
  const top = greater(greater(triangle.column(0).dot(up), triangle.column(1).dot(up)), 0);
  return offset.subtract(probe.anchor, triangle.anchor).dot(up) - top > radius;
}

function surfaceIsNear(mesh: PosedShape): bool {
  for (traversal.start(posed.tree.root); traversal.nextLeaf(inTree);) {
    for (let lane = traversal.leaf.count - 1; lane >= 0; lane--) {
      trianglePiece(piece, mesh, traversal.leaf.triangles.get(lane));
      if (!isBelow(piece) && isNear(piece)) return true;
    }
  }
  return false;
}

function childIsNear(shape: PosedShape): bool {
  if (!shape.isMesh) return isNear(piece.setShape(shape));
  posed.place(shape.mesh, shape).invert().toTreeSpace(inTree, probe.anchor);
  const rounding = <f64>VOLUME_PADDING * (1 + inTree.taxicab()) + posed.treeNoise;
  inTree.radius = <f32>(radius * posed.inverseStretch + rounding);
  if (radius > 0 && surfaceIsNear(shape)) return true;
  return shape.mesh.solid && meshHolds(posed, probe.anchor);
}

function nodeIsNear(compound: PosedShape, index: i32): bool {
  const node = compound.compound.nodes.at(index);
  if (!node.isUnbounded && !childIsNear(child.placeNode(compound, node))) return false;
  return node.isChild || nodeIsNear(compound, node.left) || nodeIsNear(compound, node.right);
}

/**
 * Solids count with their interiors. Within 0, surfaces do not count. `away` is any unit vector, and
 * the answer comes sooner if it points from the shape.
 */
export function comesWithin(shape: PosedShape, point: Vec3, distance: f64, away: Vec3): bool {
  up.copy(away);
  probe.setPoint(point);
  radius = distance;
  return shape.isCompound ? nodeIsNear(shape, 0) : childIsNear(shape);
}

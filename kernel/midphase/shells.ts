// A shell that crosses no surface is all inside a solid or all outside, so one vertex speaks for it.
import { Mesh } from '../bvh/mesh';
import { separationsFromSlab } from '../bvh/nodes/dispatch';
import { PosedMesh } from '../bvh/posed-mesh';
import { Traversal } from '../bvh/traversal';
import { Hierarchy, Node } from '../bvh/tree';
import { VOLUME_PADDING } from '../math/bounds';
import { lanesWhere, splat, Vec3x4 } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { Static, Values } from '../memory/pointers';
import { meshHolds } from '../shapes/mesh/winding';

/** Rejecting this many vertices by the solid's bounds takes about as long as looking in a leaf. */
const SHELLS_PER_LEAF = 8;

const normals = Static.of<Vec3x4>();
const middles = changetype<Values<f32>>(memory.data(12, 4));
const halves = changetype<Values<f32>>(memory.data(12, 4));
const row = Static.of<Vec3>();
const normal = Static.of<Vec3>();
const offset = Static.of<Vec3>();

/** The node test of a solid's bounding box, as three slabs in another mesh's tree space. */
@unmanaged
class BoxTest {
  private kind: Hierarchy;

  set(solid: PosedMesh, other: PosedMesh): void {
    const mesh = solid.mesh;
    this.kind = other.tree.kind;
    solid.toTreeSpace(offset, other.centre);
    const noise = solid.treeNoise + solid.inverseStretch * other.noise;
    const scale = other.mesh.unit * mesh.perUnit;
    // The rounding of a normal, which may be much more than a share of its own length.
    const blur = 16 * f64.EPSILON * solid.skew * solid.inverseStretch * other.radius;
    for (let axis = 0; axis < 3; axis++) {
      solid.inverse.pullBack(row, normal.set(f64(axis == 0), f64(axis == 1), f64(axis == 2)));
      const size = other.pose.pullBack(normal, row).taxicab();
      normals.lane(axis).setFrom(normal.scale(normal, 1 / size));
      const low = (mesh.low.get(axis) - mesh.centre.get(axis)) * mesh.perUnit;
      const high = (mesh.high.get(axis) - mesh.centre.get(axis)) * mesh.perUnit;
      const middle = ((low + high) / 2 - offset.get(axis)) / (size * scale);
      const half = ((high - low) / 2 + noise + blur) / (size * scale);
      middles.set(axis, <f32>middle);
      halves.set(axis, <f32>(half + <f64>VOLUME_PADDING * (1 + abs(middle) + half)));
    }
  }

  overlaps(node: Node): i32 {
    let lanes = 15;
    for (let axis = 0; axis < 3 && lanes != 0; axis++) {
      const middle = splat(middles.get(axis));
      const half = splat(halves.get(axis));
      const separations = separationsFromSlab(this.kind, node, normals.lane(axis), middle, half);
      lanes &= lanesWhere(node.meeting(separations));
    }
    return lanes;
  }
}

const test = Static.of<BoxTest>();
const traversal = Traversal.reserve();

function speaksForShell(mesh: Mesh, vertex: i32): bool {
  let low = 0;
  for (let count = mesh.shellCount; count > 1; count -= count >> 1) {
    if (mesh.shellVertices.get(low + (count >> 1)) <= vertex) low += count >> 1;
  }
  return mesh.shellVertices.get(low) == vertex;
}

function holdsAnyShell(solid: PosedMesh, other: PosedMesh, point: Vec3): bool {
  const mesh = other.mesh;
  for (let shell = 0; shell < mesh.shellCount; shell++) {
    if (meshHolds(solid, other.worldVertex(point, mesh.shellVertices.get(shell)))) return true;
  }
  return false;
}

/** If so, `point` is the shell's vertex. Of many shells, the BVH finds those within the solid's box. */
export function solidHoldsShell(solid: PosedMesh, other: PosedMesh, point: Vec3): bool {
  const mesh = other.mesh;
  let leavesLeft = mesh.shellCount / SHELLS_PER_LEAF;
  if (leavesLeft == 0) return holdsAnyShell(solid, other, point);
  test.set(solid, other);
  let tested = -1;
  for (traversal.start(other.tree.root); traversal.nextLeaf(test);) {
    // Large shells can have more leaves in the box than the mesh has shells.
    if (leavesLeft-- == 0) return holdsAnyShell(solid, other, point);
    const leaf = traversal.leaf;
    for (let corner = 3 * leaf.count - 1; corner >= 0; corner--) {
      const vertex = mesh.corners.get(3 * leaf.triangles.get(corner / 3) + (corner % 3));
      if (vertex == tested || !speaksForShell(mesh, vertex)) continue;
      if (meshHolds(solid, other.worldVertex(point, (tested = vertex)))) return true;
    }
  }
  return false;
}

// A mesh's triangles and volumes in world space, for code outside the kernel. Its pose is the first of the input.
import { Leaf, NO_TRIANGLE } from '../bvh/leaf';
import { Mesh } from '../bvh/mesh';
import { radiiAlong } from '../bvh/nodes/dispatch';
import { mapTriangle } from '../bvh/posed-mesh';
import { Hierarchy, Node } from '../bvh/tree';
import { SELECTION_ROUNDING, WORLD_ROUNDING } from '../math/bounds';
import { Row, splat } from '../math/simd';
import { Triangle } from '../math/triangle';
import { Vec3 } from '../math/vec3';
import { addressOf, Static, structAt, Structs, Values } from '../memory/pointers';
import { mapFieldTriangle } from '../queries/select/field';
import { Compound } from '../shapes/compound/compound';
import { fieldOf } from '../shapes/height-field/nodes';
import { Shape } from '../shapes/shape';
import { poses } from './core/input';

/** One branch of a node. */
@unmanaged
export class WorldBranch {
  /** A leaf's triangles. The places that are left over are negative. */
  triangles: v128;
  private lowX: f64;
  private lowY: f64;
  private lowZ: f64;
  private highX: f64;
  private highY: f64;
  private highZ: f64;
  /** 0 for a leaf. */
  node: usize;
  /** Makes the size a multiple of eight. */
  private padding: i32;

  get low(): Vec3 {
    return structAt<Vec3, WorldBranch>(this, offsetof<WorldBranch>('lowX'));
  }

  get high(): Vec3 {
    return structAt<Vec3, WorldBranch>(this, offsetof<WorldBranch>('highX'));
  }
}

export const branches = changetype<WorldBranch>(memory.data(4 * <i32>offsetof<WorldBranch>(), 16));

const centre = Static.of<Vec3>();
const row = Static.of<Vec3>();
const radii = Static.of<Row>();

/** Of a mesh or a height field. */
export function copyTriangles(
  shape: Shape,
  triangles: Values<i32>,
  count: i32,
  out: Structs<Triangle>,
): void {
  const pose = poses.at(0);
  for (let i = 0; i < count; i++) {
    const index = triangles.get(i);
    if (shape.isMesh) mapTriangle(out.at(i), pose, changetype<Mesh>(shape), index);
    else mapFieldTriangle(out.at(i), pose, fieldOf(changetype<Compound>(shape).nodes.at(0)), index);
  }
}

/** Of the tree that is readied. It has one branch. */
export function rootNodeOf(mesh: Mesh): Node {
  return mesh.tree.rootNode;
}

export function treeKindOf(mesh: Mesh): Hierarchy {
  return mesh.tree.kind;
}

/** Fills `branches`, and returns how many there are. */
export function openNode(mesh: Mesh, kind: Hierarchy, node: Node): i32 {
  const pose = poses.at(0);
  const magnitude = mesh.centre.taxicab() + 2 * mesh.unit;
  for (let axis = 0; axis < 3; axis++) {
    row.set(pose.column(0).get(axis), pose.column(1).get(axis), pose.column(2).get(axis));
    const shift = pose.translation.get(axis);
    const size = row.taxicab();
    const noise = WORLD_ROUNDING * (size * magnitude + abs(shift));
    const x = splat(<f32>(row.x / size));
    radii.lanes = radiiAlong(kind, node, x, splat(<f32>(row.y / size)), splat(<f32>(row.z / size)));
    for (let lanes = node.occupied, i = 0; lanes != 0; lanes &= lanes - 1, i++) {
      const lane = ctz(lanes);
      const radius = <f64>radii.get(lane) + SELECTION_ROUNDING * <f64>node.branch(lane).radius;
      const half = radius * size * mesh.unit + noise;
      centre.addScaled(mesh.centre, node.centres.lane(lane).widen(centre), mesh.unit);
      branchAt(i).low.setAxis(axis, row.dot(centre) + shift - half);
      branchAt(i).high.setAxis(axis, row.dot(centre) + shift + half);
    }
  }
  let count = 0;
  for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
    const branch = node.branch(ctz(lanes));
    const out = branchAt(count++);
    out.node = branch.isLeaf ? 0 : addressOf(branch.child<Node>());
    out.triangles = branch.isLeaf ? branch.child<Leaf>().triangleRow : i32x4.splat(NO_TRIANGLE);
  }
  return count;
}

function branchAt(index: i32): WorldBranch {
  return changetype<Structs<WorldBranch>>(branches).at(index);
}

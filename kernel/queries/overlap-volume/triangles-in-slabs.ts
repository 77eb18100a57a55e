// The triangles of a mesh that may lie in a convex region, which is given as slabs.
import { Mesh } from '../../bvh/mesh';
import { separationsFromSlab } from '../../bvh/nodes/dispatch';
import { Traversal } from '../../bvh/traversal';
import { Hierarchy, Node } from '../../bvh/tree';
import { lanesWhere, splat, Vec3x4 } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';

/** In tree space, where the mesh's radius is at most 1. Far more than float32 rounds a node test by. */
const SLAB_PADDING: f64 = 1e-5;

/** No volume of a tree reaches this far from its origin. */
const TREE_REACH: f64 = 4;

/** The points with low <= normal . point <= high, in the mesh's coordinates. */
@unmanaged
export class Slab {
  normalX: f64;
  normalY: f64;
  normalZ: f64;
  low: f64;
  high: f64;

  /** Unit. */
  get normal(): Vec3 {
    return structAt<Vec3, Slab>(this, 0);
  }
}

const normals = Static.of<Vec3x4>();

@unmanaged
class SlabsTest {
  mesh: Mesh;
  kind: Hierarchy;
  slabs: Structs<Slab>;
  count: i32;

  overlaps(node: Node): i32 {
    let lanes = node.occupied;
    for (let i = 0; i < this.count && lanes != 0; i++) {
      const slab = this.slabs.at(i);
      const centre = slab.normal.dot(this.mesh.centre);
      const low = max((slab.low - centre) * this.mesh.perUnit, -TREE_REACH);
      const high = min((slab.high - centre) * this.mesh.perUnit, TREE_REACH);
      if (low > high) return 0;
      const normal = normals.lane(0);
      normal.set(<f32>slab.normalX, <f32>slab.normalY, <f32>slab.normalZ);
      const middle = splat(<f32>((low + high) / 2));
      const half = splat(<f32>((high - low) / 2 + SLAB_PADDING));
      lanes &= lanesWhere(node.meeting(separationsFromSlab(this.kind, node, normal, middle, half)));
    }
    return lanes;
  }

  mayHold(a: Vec3, b: Vec3, c: Vec3): bool {
    for (let i = 0; i < this.count; i++) {
      const slab = this.slabs.at(i);
      const atA = slab.normal.dot(a);
      const atB = slab.normal.dot(b);
      const atC = slab.normal.dot(c);
      if (min(min(atA, atB), atC) > slab.high || max(max(atA, atB), atC) < slab.low) return false;
    }
    return true;
  }
}

const test = Static.of<SlabsTest>();
const traversal = Traversal.reserve();

/**
 * Writes the corners of the triangles that bound the solid and meet every slab, and returns their
 * number. It stops at `capacity`. The mesh may have any tree readied.
 */
export function listTrianglesInSlabs(
  mesh: Mesh,
  slabs: Structs<Slab>,
  slabCount: i32,
  corners: Structs<Vec3>,
  capacity: i32,
): i32 {
  test.mesh = mesh;
  test.kind = mesh.tree.kind;
  test.slabs = slabs;
  test.count = slabCount;
  let count = 0;
  for (traversal.start(mesh.tree.root); traversal.nextLeaf(test);) {
    for (let lane = 0; lane < traversal.leaf.count; lane++) {
      const triangle = traversal.leaf.triangles.get(lane);
      if (mesh.weightOf(triangle) == 0) continue;
      const out = corners.from(3 * count);
      for (let i = 0; i < 3; i++) out.at(i).copy(mesh.corner(triangle, i));
      if (test.mayHold(out.at(0), out.at(1), out.at(2)) && ++count == capacity) return count;
    }
  }
  return count;
}

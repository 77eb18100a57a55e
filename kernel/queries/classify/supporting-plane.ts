// Whether a mesh lies wholly behind the plane of one of its faces, as it does wherever it is on its own
// convex hull. No point is deeper in the mesh than it is below such a plane, however small the face.
import { ObbNode } from '../../bvh/nodes/obb-node';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Traversal } from '../../bvh/traversal';
import { Node } from '../../bvh/tree';
import { VOLUME_PADDING } from '../../math/bounds';
import { add4, lanesWhere, splat } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { findNormal } from './parts';

/** A plane in tree space. Its own coordinates are the unit normal. */
@unmanaged
class AboveTest extends Vec3 {
  level: f64;

  overlaps(boxes: Node): i32 {
    const node = changetype<ObbNode>(boxes);
    const x = splat(<f32>this.x);
    const y = splat(<f32>this.y);
    const z = splat(<f32>this.z);
    const tops = add4(node.centres.dot(x, y, z), node.radiiAlong(x, y, z));
    return lanesWhere(f32x4.gt(tops, splat(<f32>this.level - 2 * VOLUME_PADDING)));
  }
}

const test = Static.of<AboveTest>();
const traversal = Traversal.reserve();
const posed = Static.of<PosedMesh>();
const offset = Static.of<Vec3>();

export function findOutwardNormal(out: Vec3, solid: PosedShape, face: Convex): Vec3 {
  return out.scale(findNormal(out, face), copysign(1.0, solid.determinant()));
}

/** Whether no point of a mesh is more than `slack` along the unit `normal` from `origin`. */
export function liesBelow(solid: PosedShape, origin: Vec3, normal: Vec3, slack: f64): bool {
  const mesh = solid.mesh;
  posed.place(mesh, solid);
  test.set(normal.dot(solid.column(0)), normal.dot(solid.column(1)), normal.dot(solid.column(2)));
  const level = offset.subtract(origin, posed.centre).dot(normal) + slack - posed.noise;
  test.level = level / (test.length() * mesh.unit);
  test.normalise(test);
  for (traversal.start(posed.tree.root); traversal.nextLeaf(test);) {
    const leaf = traversal.leaf;
    for (let lane = 0; lane < leaf.count; lane++) {
      for (let i = 0; i < 3; i++) {
        mesh.toTreeSpace(offset, mesh.corner(leaf.triangles.get(lane), i));
        if (offset.dot(test) > test.level) return false;
      }
    }
  }
  return true;
}

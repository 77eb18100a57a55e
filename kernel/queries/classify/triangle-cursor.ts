// The triangles of a mesh that may be near a cell. Each cursor has its own stack, so they may be nested.
import { ObbNode } from '../../bvh/nodes/obb-node';
import { PosedMesh } from '../../bvh/posed-mesh';
import { Node } from '../../bvh/tree';
import { VOLUME_PADDING } from '../../math/bounds';
import { add4, dot4, lanesWhere, max4, min4, splat, sub4, Vec3x4 } from '../../math/simd';
import { greater, Vec3 } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { Cell, CELL_BYTES } from './cell';
import { Traversal, TRAVERSAL_BYTES } from '../../bvh/traversal';

const spareAxes = Static.of<Vec3x4>();

export const TRIANGLE_CURSOR_BYTES = <i32>offsetof<TriangleCursor>() + CELL_BYTES + TRAVERSAL_BYTES;

const edge = Static.of<Vec3>();

/** Its cell and its traversal follow it. */
@unmanaged
export class TriangleCursor extends PosedMesh {
  private normalX: f64;
  private normalY: f64;
  private normalZ: f64;
  /** In tree space, with rounding. */
  private margin: f32;
  private lanesLeft: i32;
  /** The present triangle. */
  index: i32;
  private padding: u32;

  /** Of the cell's first three corners, in tree space. */
  private get normal(): Vec3 {
    return structAt<Vec3, TriangleCursor>(this, offsetof<TriangleCursor>('normalX'));
  }

  /** In tree space. */
  private get cell(): Cell {
    return structAt<Cell, TriangleCursor>(this, offsetof<TriangleCursor>());
  }

  private get traversal(): Traversal {
    return structAt<Traversal, TriangleCursor>(this, offsetof<TriangleCursor>() + CELL_BYTES);
  }

  start(mesh: PosedShape, near: Cell, margin: f64): void {
    this.place(mesh.mesh, mesh).invert();
    const corners = this.cell.copy(near).corners;
    let magnitude: f64 = 0;
    for (let i = 0; i < near.count; i++) {
      magnitude = greater(magnitude, this.toTreeSpace(corners.at(i), near.corners.at(i)).taxicab());
    }
    const normal = this.normal.subtract(corners.at(1), corners.at(0));
    normal.normalise(normal.cross(normal, edge.subtract(corners.at(2), corners.at(0))));
    const rounding = <f64>VOLUME_PADDING * (1 + magnitude) + this.treeNoise;
    this.margin = <f32>(margin * this.inverseStretch + rounding);
    this.traversal.start(this.tree.root);
    this.lanesLeft = 0;
  }

  next(): bool {
    while (this.lanesLeft == 0) {
      if (!this.traversal.nextLeaf<TriangleCursor>(this)) return false;
      this.lanesLeft = this.traversal.leaf.count;
    }
    this.index = this.traversal.leaf.triangles.get(--this.lanesLeft);
    return true;
  }

  /** A separating-axis test, along the cell's normal and each box's own axes. */
  overlaps(boxes: Node): i32 {
    const node = changetype<ObbNode>(boxes);
    const x = splat(<f32>this.normal.x);
    const y = splat(<f32>this.normal.y);
    const z = splat(<f32>this.normal.z);
    let lanes = node.occupied & ~this.lanesApart(node, x, y, z, node.radiiAlong(x, y, z));
    for (let axis = 0; axis < 3 && lanes != 0; axis++) {
      const own = node.axis(axis, spareAxes);
      lanes &= ~this.lanesApart(node, own.x, own.y, own.z, node.half(axis));
    }
    return lanes;
  }

  private lanesApart(node: ObbNode, x: v128, y: v128, z: v128, radii: v128): i32 {
    let low = splat(Infinity);
    let high = splat(-Infinity);
    for (let i = 0; i < this.cell.count; i++) {
      const at = this.cell.corners.at(i);
      const level = dot4(x, y, z, splat(<f32>at.x), splat(<f32>at.y), splat(<f32>at.z));
      low = min4(low, level);
      high = max4(high, level);
    }
    const centres = node.centres.dot(x, y, z);
    const gaps = max4(sub4(low, centres), sub4(centres, high));
    return lanesWhere(f32x4.gt(gaps, add4(radii, splat(this.margin))));
  }
}

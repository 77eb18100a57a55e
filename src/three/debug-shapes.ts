// A wireframe for each collider. Those of one shape share a geometry, so a move costs only a matrix.
import {
  BufferAttribute,
  BufferGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
} from 'three';
import { writeMatrix } from '../math/affine.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import type { ColliderNode } from '../world/scene-node.js';
import { wireframeOf } from './wireframe.js';

interface Drawn {
  readonly geometry: BufferGeometry;
  /** Vertices are float32, so they are kept relative to the first. This moves them back. */
  readonly offset: Matrix4;
  readonly revision: number;
}

export class DebugShapes {
  readonly group = new Group();
  private drawn = new Map<KernelShape, Drawn>();
  private readonly materials = new Map<number, LineBasicMaterial>();

  constructor(private readonly planeSize: number) {
    this.group.name = 'shapes';
  }

  show(colliders: readonly ColliderNode[], colorOf: (collider: ColliderNode) => number): void {
    const { group, drawn: before } = this;
    this.drawn = new Map();
    for (const spare of group.children.splice(colliders.length)) spare.parent = null;
    colliders.forEach((collider, i) => {
      const { body } = collider.use;
      const known = this.drawn.get(body) ?? before.get(body);
      const drawn = known?.revision === body.revision ? known : this.draw(body);
      this.drawn.set(body, drawn);
      const material = this.materialOf(colorOf(collider));
      if (i === group.children.length) group.add(new LineSegments(drawn.geometry, material));
      const lines = group.children[i] as LineSegments;
      lines.geometry = drawn.geometry;
      lines.material = material;
      lines.matrixAutoUpdate = false;
      writeMatrix(collider.world, lines.matrix.elements);
      lines.matrix.multiply(drawn.offset);
      lines.matrixWorldNeedsUpdate = true;
    });
    for (const [body, drawn] of before)
      if (this.drawn.get(body) !== drawn) drawn.geometry.dispose();
  }

  dispose(): void {
    this.show([], () => 0);
    for (const material of this.materials.values()) material.dispose();
    this.materials.clear();
  }

  private draw(body: KernelShape): Drawn {
    const { positions, edges } = wireframeOf(body, this.planeSize);
    const first = 3 * (edges[0] ?? 0);
    const origin = [0, 1, 2].map((axis) => positions[first + axis] ?? 0);
    const relative = new Float32Array(positions.length).map((_, i) => positions[i] - origin[i % 3]);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(relative, 3))
      .setIndex(new BufferAttribute(edges, 1));
    const offset = new Matrix4().makeTranslation(origin[0], origin[1], origin[2]);
    return { geometry, offset, revision: body.revision };
  }

  private materialOf(color: number): LineBasicMaterial {
    const material = this.materials.get(color) ?? new LineBasicMaterial({ color });
    this.materials.set(color, material);
    return material;
  }
}

// Trees of shared instances, as 3MF and COLLADA have them. Parts are counted before any is made.
import { compose } from '../math/affine.js';
import type { ReadContext } from './context.js';
import { placePart } from './placement.js';
import type { ModelMesh, ModelPart } from './types.js';

/** Far past any real assembly, and far short of the call stack's end. */
export const DEEPEST_ASSEMBLY = 500;

export interface Instance {
  name: string;
  assembly: Assembly;
  /** Three columns and a translation. */
  matrix: Float64Array;
  place: string;
}

/** A mesh and the instances within it, with the totals that placing it would add. */
export class Assembly {
  readonly mesh: ModelMesh | null;
  readonly children: Instance[] = [];
  private parts: number;
  private triangles: number;

  constructor(
    mesh: ModelMesh | null = null,
    /** Why the mesh is not the whole of it, if it is not. */
    readonly loss?: string,
  ) {
    this.mesh = mesh?.indices.length ? mesh : null;
    this.parts = this.mesh || loss ? 1 : 0;
    this.triangles = this.mesh ? this.mesh.indices.length / 3 : 0;
  }

  add(child: Instance, context: ReadContext): void {
    const { mesh, loss, children, parts, triangles } = child.assembly;
    // Empty branches go, as no limit would stop a walk through billions of them.
    if (parts === 0) return;
    // With chains of only children joined, placing takes time in proportion to the parts.
    const isLink = !mesh && !loss && children.length === 1;
    this.children.push(isLink ? within(child, children[0]) : child);
    this.parts += parts;
    this.triangles += triangles;
    context.checkParts(this.parts, child.place);
    context.checkTriangles(this.triangles, child.place);
  }

  /** A part for each mesh among the instances, however deep. */
  placeChildren(context: ReadContext): ModelPart[] {
    const parts: ModelPart[] = [];
    const pending = [...this.children].reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { mesh, loss, children } = next.assembly;
      if (loss) context.omit(next.name, loss);
      if (mesh) parts.push(placePart(next.name, mesh, next.matrix, context, next.place));
      for (let i = children.length - 1; i >= 0; i--) pending.push(within(next, children[i]));
    }
    return parts;
  }
}

/** An instance with no name takes that of the nearest one around it. */
function within(parent: Instance, child: Instance): Instance {
  const { assembly, place } = child;
  const matrix = compose(parent.matrix, child.matrix);
  return { name: child.name || parent.name, assembly, matrix, place };
}

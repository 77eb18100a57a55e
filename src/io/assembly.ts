// Trees of shared instances, as 3MF and COLLADA have them. Parts are counted before any is made.
import { compose, IDENTITY } from '../math/affine.js';
import type { ReadContext } from './context.js';
import { joinChains, PathNode } from './paths.js';
import { placePart } from './placement.js';
import type { ModelMesh, ModelPart } from './types.js';

/** Far past any real assembly, and far short of the call stack's end. */
export const DEEPEST_ASSEMBLY = 500;

export interface Instance {
  name: string;
  /** The names of the instances that were joined to make this one, outermost first. */
  chain?: readonly string[];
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
    this.children.push(isLink ? joined(child, children[0]) : child);
    this.parts += parts;
    this.triangles += triangles;
    context.checkParts(this.parts, child.place);
    context.checkTriangles(this.triangles, child.place);
  }

  /** A part for each mesh among the instances, however deep, with its path as its id. */
  placeChildren(context: ReadContext): ModelPart[] {
    const parts: ModelPart[] = [];
    const root = new PathNode();
    const top = { name: '', matrix: IDENTITY, node: root };
    const pending = this.children.map((instance) => ({ instance, outer: top })).reverse();
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { instance } = next;
      const { name, matrix, assembly, place } = within(next.outer, instance);
      const { mesh, loss, children } = assembly;
      const node = next.outer.node.add(chainOf(instance), instance.matrix);
      if (loss) context.omit(name, loss);
      if (mesh) {
        const part = placePart(name, mesh, matrix, context, place);
        node.hold(part, mesh);
        parts.push(part);
      }
      const outer = { name, matrix, node };
      for (let i = children.length - 1; i >= 0; i--) pending.push({ instance: children[i], outer });
    }
    root.identify();
    return parts;
  }
}

/** An instance with no name takes that of the nearest one around it. */
function within(parent: Pick<Instance, 'name' | 'matrix'>, child: Instance): Instance {
  const { assembly, place } = child;
  const matrix = compose(parent.matrix, child.matrix);
  return { name: child.name || parent.name, assembly, matrix, place };
}

const chainOf = ({ name, chain }: Instance): readonly string[] => chain ?? (name ? [name] : []);

const joined = (parent: Instance, child: Instance): Instance => ({
  ...within(parent, child),
  chain: joinChains(chainOf(parent), chainOf(child)),
});

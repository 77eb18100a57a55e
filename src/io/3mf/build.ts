import { compose } from '../../math/affine.js';
import { describe } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import { placePart } from '../placement.js';
import type { ModelMesh, ModelPart } from '../types.js';
import type { Archive, Entry } from '../packing/archive.js';
import { ModelFile, type ModelObject, type Reference } from './model-file.js';

export const DEFAULT_METRES_PER_UNIT = 1e-3;

/** Far past any real assembly, and far short of the call stack's end. */
const DEEPEST_COMPONENTS = 500;

/** Scaffolding, and what is not to be made at all, such as a slicer's modifiers. */
const NOT_PARTS = ['support', 'solidsupport', 'other'];

/** An object with its references resolved, and the totals that placing it would add. */
interface Assembly {
  mesh: ModelMesh | null;
  loss?: string;
  children: Instance[];
  parts: number;
  triangles: number;
}

interface Instance {
  name: string;
  assembly: Assembly;
  matrix: Float64Array;
  place: string;
}

/** A part for each mesh that the build places. They are counted before any is made. */
export function buildParts(root: ModelFile, archive: Archive, context: ReadContext): ModelPart[] {
  const build = new Resolver(root, archive, context).assemble({ mesh: null }, root.items, root, 0);
  const parts: ModelPart[] = [];
  const pending = build.children.reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { mesh, loss, children } = next.assembly;
    if (loss) context.omit(next.name, loss);
    if (mesh) parts.push(placePart(next.name, mesh, next.matrix, context, next.place));
    for (let i = children.length - 1; i >= 0; i--) pending.push(within(next, children[i]));
  }
  return parts;
}

/** An object with no name takes that of the nearest one around it. */
function within(parent: Instance, child: Instance): Instance {
  const { assembly, place } = child;
  const matrix = compose(parent.matrix, child.matrix);
  return { name: child.name || parent.name, assembly, matrix, place };
}

/** Visits each object once, however often it is used. */
class Resolver {
  private readonly files = new Map<Entry, ModelFile>();
  /** Null while the object's own components are being resolved. */
  private readonly assemblies = new Map<ModelObject, Assembly | null>();

  constructor(
    private readonly root: ModelFile,
    private readonly archive: Archive,
    private readonly context: ReadContext,
  ) {
    this.files.set(root.entry, root);
  }

  assemble(
    { mesh: own, loss }: Pick<ModelObject, 'mesh' | 'loss'>,
    references: Reference[],
    file: ModelFile,
    depth: number,
  ): Assembly {
    const mesh = own?.indices.length ? own : null;
    const children: Instance[] = [];
    let parts = mesh || loss ? 1 : 0;
    let triangles = mesh ? mesh.indices.length / 3 : 0;
    for (const reference of references) {
      const child = this.instance(reference, file, depth);
      // Empty branches go, as no limit would stop a walk through billions of them.
      if (child.assembly.parts === 0) continue;
      children.push(child);
      parts += child.assembly.parts;
      triangles += child.assembly.triangles;
      this.context.checkParts(parts, reference.place);
      this.context.checkTriangles(triangles, reference.place);
    }
    return { mesh, loss, children, parts, triangles };
  }

  private instance(reference: Reference, from: ModelFile, depth: number): Instance {
    const { id, place } = reference;
    const refuse = (problem: string): never => {
      throw this.context.error(`object ${id} ${problem}. Export the model again.`, place);
    };
    const file = this.fileOf(reference) ?? from;
    const object = file.objects.get(id) ?? refuse(`is not in ${file.entry.path}`);
    if (!object.mesh && !object.components) {
      throw this.context.error(
        `object ${id} has no mesh or components; it may use an extension such as Boolean ` +
          'shapes or displacement. Export it as a plain mesh.',
        place,
        'UNSUPPORTED',
      );
    }

    let assembly = this.assemblies.get(object);
    if (assembly === null) return refuse('contains itself, through a cycle of components');
    if (!assembly) {
      if (depth > DEEPEST_COMPONENTS) refuse(`is over ${DEEPEST_COMPONENTS} components deep`);
      this.assemblies.set(object, null);
      assembly = this.assemble(this.ownShape(object), object.components ?? [], file, depth + 1);
      this.assemblies.set(object, assembly);
    }
    const scale = this.unitOf(file) / this.unitOf(from);
    const matrix = reference.matrix.map((value, i) => (i < 9 ? scale * value : value));
    const instance = { name: object.name, assembly, matrix, place };
    // With chains of only children joined, placing takes time in proportion to the parts.
    const isLink = !assembly.mesh && !assembly.loss && assembly.children.length === 1;
    return isLink ? within(instance, assembly.children[0]) : instance;
  }

  /** A type is that of the object's own mesh: its components have theirs. */
  private ownShape(object: ModelObject): Pick<ModelObject, 'mesh' | 'loss'> {
    if (!object.mesh || !NOT_PARTS.includes(object.type)) return object;
    this.context.warn(`Objects of type "${object.type}" are not parts, and were not read.`);
    return { mesh: null };
  }

  private fileOf({ path, place }: Reference): ModelFile | undefined {
    if (!path) return undefined;
    const { archive, context, files } = this;
    const entry = archive.find(path);
    if (!entry) {
      throw context.error(`the archive has no ${describe(path)}. Export the model again.`, place);
    }
    const file = files.get(entry) ?? new ModelFile(entry, context).read(archive);
    files.set(entry, file);
    return file;
  }

  private unitOf(file: ModelFile): number {
    return file.metersPerUnit ?? this.root.metersPerUnit ?? DEFAULT_METRES_PER_UNIT;
  }
}

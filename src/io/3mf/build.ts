import { describe } from '../../math/errors.js';
import { Assembly, DEEPEST_ASSEMBLY, type Instance } from '../assembly.js';
import type { ReadContext } from '../context.js';
import type { ModelPart } from '../types.js';
import type { Archive, Entry } from '../packing/archive.js';
import { ModelFile, type ModelObject, type Reference } from './model-file.js';

export const DEFAULT_METRES_PER_UNIT = 1e-3;

/** Scaffolding, and what is not to be made at all, such as a slicer's modifiers. */
const NOT_PARTS = ['support', 'solidsupport', 'other'];

/** A part for each mesh that the build places. They are counted before any is made. */
export function buildParts(root: ModelFile, archive: Archive, context: ReadContext): ModelPart[] {
  const build = new Resolver(root, archive, context).assemble({ mesh: null }, root.items, root, 0);
  return build.placeChildren(context);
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
    { mesh, loss }: Pick<ModelObject, 'mesh' | 'loss'>,
    references: Reference[],
    file: ModelFile,
    depth: number,
  ): Assembly {
    const assembly = new Assembly(mesh, loss);
    for (const reference of references) {
      assembly.add(this.instance(reference, file, depth), this.context);
    }
    return assembly;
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
      if (depth > DEEPEST_ASSEMBLY) refuse(`is over ${DEEPEST_ASSEMBLY} components deep`);
      this.assemblies.set(object, null);
      assembly = this.assemble(this.ownShape(object), object.components ?? [], file, depth + 1);
      this.assemblies.set(object, assembly);
    }
    const scale = this.unitOf(file) / this.unitOf(from);
    const matrix = reference.matrix.map((value, i) => (i < 9 ? scale * value : value));
    return { name: object.name, assembly, matrix, place };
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

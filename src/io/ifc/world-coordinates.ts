import { IDENTITY } from '../../math/affine.js';
import { idOf, type Value } from '../cad/parameters.js';
import type { ReadContext } from '../context.js';
import { movedPart } from '../placement.js';
import type { ModelPart } from '../types.js';
import { readBody } from './body.js';
import { Instance, type Source } from './instance.js';
import { Tessellation } from './tessellation.js';
import { readAxes, type Transform } from './transforms.js';

// The parameters of a representation context, and of a sub-context.
const WORLD_COORDINATE_SYSTEM = 4;
const PARENT_CONTEXT = 6;

/** Applies the WorldCoordinateSystem of representation contexts. */
export class WorldCoordinates {
  /** The context of the first part that was placed. */
  modelContext: number | undefined;
  /** By context, for those that move anything. Null for one that cannot be read. */
  private readonly transforms = new Map<number | undefined, Transform | null>();

  constructor(
    private readonly source: Source,
    private readonly context: ReadContext,
  ) {
    for (const id of source.file.idsOfType('IFCGEOMETRICREPRESENTATIONCONTEXT')) {
      const [transform = null] = new Tessellation(Infinity).attempt(() => [
        readAxes(new Instance(source, id).optional(WORLD_COORDINATE_SYSTEM)),
      ]);
      if (!transform?.every((value, i) => value === IDENTITY[i]))
        this.transforms.set(id, transform);
    }
  }

  /** Only the pose changes, so that an offset of map size costs the vertices nothing. */
  place(part: ModelPart, element: number): ModelPart {
    if (this.transforms.size === 0 && this.modelContext !== undefined) return part;
    const [body] = readBody(new Instance(this.source, element), new Tessellation(Infinity));
    const root = this.rootOf(body.values[0]);
    this.modelContext ??= root;
    return movedPart(part, this.transformOf(root));
  }

  /** The context itself, or that which a sub-context derives from. */
  rootOf(reference: Value | undefined): number | undefined {
    const chain = new Set([idOf(reference)]);
    for (const id of chain) {
      const found = id === undefined ? undefined : this.source.file.entity(id);
      if (found?.type !== 'IFCGEOMETRICREPRESENTATIONSUBCONTEXT') return id;
      chain.add(idOf(found.parameters[PARENT_CONTEXT]));
    }
    return undefined;
  }

  transformOf(root: number | undefined): Transform {
    const transform = this.transforms.get(root);
    if (transform !== null) return transform ?? IDENTITY;
    throw this.context.error(
      'the WorldCoordinateSystem is damaged, so nothing can be placed. Export the model again.',
      `#${root}`,
    );
  }
}

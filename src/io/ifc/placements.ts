import { compose, IDENTITY } from '../../math/affine.js';
import { Grids, type Relative } from './grid-placement.js';
import type { Instance, Source } from './instance.js';
import { readAxes, type Transform } from './transforms.js';

/** Works out object placements. One that cannot be is `Unreadable`, and never the origin. */
export class Placements {
  private readonly known = new Map<number, Transform>();
  private readonly grids: Grids;

  constructor(source: Source) {
    this.grids = new Grids(source);
  }

  of(placement: Instance | undefined): Transform {
    const chain = new Map<number, Transform>();
    let link = placement;
    while (link && !this.known.has(link.id)) {
      if (chain.has(link.id)) throw link.fault('is placed relative to itself');
      const { parent, transform } = this.relative(link);
      chain.set(link.id, transform);
      link = parent;
    }
    let whole = (link && this.known.get(link.id)) ?? IDENTITY;
    for (const [id, transform] of [...chain].reverse()) {
      this.known.set(id, (whole = compose(whole, transform)));
    }
    return whole;
  }

  private relative(placement: Instance): Relative {
    switch (placement.type) {
      case 'IFCLOCALPLACEMENT':
        return { parent: placement.optional(0), transform: readAxes(placement.child(1)) };
      case 'IFCGRIDPLACEMENT':
        return this.grids.place(placement);
      case 'IFCLINEARPLACEMENT': {
        const position = placement.optional(placement.values.length - 1);
        if (!position) throw placement.fault('is along a curve, and gives no Cartesian position');
        // IFC4X1 starts with the curve, and later schemas with the placement that this is within.
        const first = placement.optional(0);
        const parent = first?.type.endsWith('PLACEMENT') ? first : undefined;
        return { parent, transform: readAxes(position) };
      }
      default:
        throw placement.unsupported();
    }
  }
}

import { inOrderOfUse } from '../../geometry/compact.js';
import { compose, inverse } from '../../math/affine.js';
import { badOption } from '../../math/options.js';
import { guarded } from '../cad/peers.js';
import type { ReadContext } from '../context.js';
import type { ModelMesh } from '../types.js';
import { readBody } from './body.js';
import { readDifference } from './booleans.js';
import { Instance, type Source } from './instance.js';
import { ItemReader } from './items.js';
import type { Peer } from './peer.js';
import { Placements } from './placements.js';
import { PLACEMENT, type Relations, REPRESENTATION } from './products.js';
import { joined, moved, type Solid } from './solid.js';
import { Tessellation } from './tessellation.js';
import type { Transform } from './transforms.js';

/** Refinement stops at about this many triangles for one element. */
const MOST_TRIANGLES = 250_000;
/** An element is not made finer than was asked, if that may take more triangles than this. */
const MOST_UNASKED = 32_000;
/** A step of refinement that gains less than this is not worth its cost. */
const LEAST_GAIN = 2;
/** Allows for steps that are rounded up, and for tolerance that is shared out but not used. */
const BUDGET_MARGIN = 2;

/** What refinement needs to know of an earlier mesh. */
interface Attempt {
  id: number;
  tolerance: number;
  triangles: number;
  outcome: Tessellation;
}

export interface Element {
  /** In world space. It may have no triangles. */
  mesh: ModelMesh;
  outcome: Tessellation;
}

/** Tessellates elements, and cuts their openings. */
export class ElementReader {
  private readonly placements: Placements;

  constructor(
    private readonly source: Source,
    private readonly relations: Relations,
    private readonly peer: Peer,
    private readonly context: ReadContext,
  ) {
    this.placements = new Placements(source);
  }

  /** To this tolerance, or as much finer as it takes for flush cuts to go through. */
  read(id: number, tolerance: number, items: ItemReader): Element {
    const element = this.readAt(id, tolerance, items);
    const { error, flushError } = element.outcome;
    const triangles = element.mesh.indices.length / 3;
    const isNeeded = error > flushError && (triangles * error) / flushError <= MOST_UNASKED;
    return isNeeded ? this.readAt(id, flushError, items) : element;
  }

  private readAt(id: number, tolerance: number, items: ItemReader): Element {
    const outcome = new Tessellation(tolerance);
    const solids = outcome.attempt(() =>
      this.solidsOf(new Instance(this.source, id), items, outcome),
    );
    const mesh: ModelMesh = joined(solids);
    if (outcome.precision > 0) mesh.precision = outcome.precision;
    if (outcome.error === 0) return { mesh, outcome };
    mesh.chordError = outcome.error;
    const attempt = { id, tolerance, triangles: mesh.indices.length / 3, outcome };
    Object.defineProperty(mesh, 'refine', { value: this.refiner(attempt) });
    return { mesh, outcome };
  }

  private refiner(coarse: Attempt): ModelMesh['refine'] {
    const { context } = this;
    return async (target) => {
      if (!(target > 0)) throw badOption('chordError', target, 'a positive number');
      const mesh = guarded('ifc', context, () => this.refine(coarse, target));
      return Promise.resolve(Object.assign(mesh, inOrderOfUse(mesh)));
    };
  }

  /** The mesh that comes nearest to the target, within the budget and with nothing more lost. */
  private refine({ id, tolerance, triangles, outcome }: Attempt, target: number): ModelMesh {
    const { peer, context } = this;
    const readAt = (aim: number): Element => this.readAt(id, aim, new ItemReader(peer, context));
    const budget = Math.min(MOST_TRIANGLES, context.limits.maxTriangles);
    let best: ModelMesh | undefined;
    for (let [error, count] = [outcome.error, triangles]; error > target;) {
      // At worst, as on a sphere, triangles multiply by as much as the error is divided.
      const affordable = (BUDGET_MARGIN * error * count) / budget;
      if (affordable > Math.max(target, error / LEAST_GAIN)) break;
      const next = readAt(Math.max(target, affordable));
      if (next.outcome.losses.size > outcome.losses.size || next.outcome.error >= error) break;
      best = next.mesh;
      if (next.outcome.error > error / LEAST_GAIN) break;
      [error, count] = [next.outcome.error, best.indices.length / 3];
    }
    return best ?? readAt(tolerance).mesh;
  }

  private solidsOf(element: Instance, items: ItemReader, tessellation: Tessellation): Solid[] {
    const needsBody = !this.relations.hasParts(element.id);
    const bodyOf = (product: Instance, own: Tessellation): Solid[] =>
      readBody(product, own, needsBody && product === element).flatMap((body) =>
        items.representation(body, own),
      );
    const placementOf = (product: Instance): Transform =>
      this.placements.of(product.optional(PLACEMENT));
    let cutters: Solid[] | undefined;
    const readOpenings = (own: Tessellation): Solid[] =>
      this.relations.openingsOf(element.id).flatMap((id) =>
        own.attempt(() => {
          const opening = new Instance(this.source, id);
          if (!opening.has(REPRESENTATION)) return [];
          const relative = compose(inverse(placementOf(element)), placementOf(opening));
          return bodyOf(opening, own).map((solid) => moved(solid, relative));
        }),
      );
    return readDifference(
      (own) => bodyOf(element, own),
      (own) => (cutters ??= readOpenings(own)),
      this.source.resolution,
      tessellation,
    ).map((solid) => moved(solid, placementOf(element)));
  }
}

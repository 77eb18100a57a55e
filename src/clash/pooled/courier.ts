import type { Repaired } from '../../geometry/repair/repair.js';
import { serialize } from '../../shapes/serial/serialize.js';
import type { Shape } from '../../shapes/shape.js';
import { countUses, type TestSet } from '../test-set.js';
import type { Parcel, TestInput } from './jobs.js';

/** What one lane's worker holds, and which of that it may free. */
interface Holdings {
  held: Set<number>;
  spent: number[];
}

/** Sends a source to a worker with the first pair that needs it, and recalls it after the last. */
export class Courier {
  private readonly parcels = new Map<number, Parcel>();
  private readonly lanes = new Map<number, Holdings>();
  /** For each source, how many unsent pairs need it. */
  private readonly usesLeft: Uint32Array;

  constructor(private readonly plan: TestSet) {
    this.usesLeft = countUses(plan);
  }

  keep(source: number, repaired: Repaired): void {
    if (this.usesLeft[source] > 0) this.parcels.set(source, repaired);
  }

  /** A job of the candidates with these indices, which must be sent before the next is packed. */
  pack(lane: number, indices: Uint32Array): TestInput {
    const { assembly, candidates, criteria, criteriaOf } = this.plan;
    const pairs = new Uint32Array(2 * indices.length).map(
      (_, at) => candidates[2 * indices[at >>> 1] + (at & 1)],
    );
    const { sources, sourceOf, poses, traits } = assembly;
    const input: TestInput = {
      spent: [],
      parcels: [],
      pairs,
      criteriaOf: indices.map((i) => criteriaOf[i]),
    };
    let holdings = this.lanes.get(lane);
    if (holdings) input.spent = holdings.spent.splice(0);
    else {
      this.lanes.set(lane, (holdings = { held: new Set(), spent: [] }));
      input.setup = {
        placement: { sourceOf, poses, traits },
        criteria,
        sourceCount: sources.length,
      };
    }
    for (const part of pairs) {
      const source = sourceOf[part];
      if (!holdings.held.has(source)) input.parcels.push([source, this.parcelOf(source)]);
      holdings.held.add(source);
      if (--this.usesLeft[source] === 0) this.recall(source);
    }
    return input;
  }

  private parcelOf(source: number): Parcel {
    const parcel =
      this.parcels.get(source) ?? serialize(this.plan.assembly.sources[source] as Shape);
    this.parcels.set(source, parcel);
    return parcel;
  }

  private recall(source: number): void {
    this.parcels.delete(source);
    for (const { held, spent } of this.lanes.values()) if (held.delete(source)) spent.push(source);
  }
}

// What a clash check asks of a worker.
import type { Triangles } from '../../geometry/compact.js';
import { repair, type Repaired } from '../../geometry/repair/repair.js';
import { deserialize } from '../../shapes/serial/deserialize.js';
import type { Store } from '../../workers/protocol.js';
import type { Placement } from '../assembly.js';
import type { Criterion } from '../criteria.js';
import { isShape, type Source } from '../source.js';
import { emptyFindings, type Findings } from '../findings.js';
import { PairTester } from '../pair-tester.js';

/** A repaired mesh, or the caller's own shape, serialized. */
export type Parcel = Repaired | Uint8Array;

export interface Setup {
  placement: Placement;
  criteria: Criterion[][];
  sourceCount: number;
}

export interface TestInput {
  /** Only in a lane's first job. */
  setup?: Setup;
  /** The sources that no later job needs, and those that this job is the first to need. */
  spent: number[];
  parcels: [number, Parcel][];
  /** a, b for each pair of parts. */
  pairs: Uint32Array;
  /** For each pair, an index into the setup's criteria. */
  criteriaOf: Uint32Array;
}

/** A repair, without those arrays that are the mesh's own. */
export type Changes = Omit<Repaired, keyof Triangles> & Partial<Repaired>;

/** A tester, and the sources that it has been sent. */
export class Workbench {
  readonly tester: PairTester;
  readonly criteria: Criterion[][];
  private readonly sources: (Source | undefined)[];

  constructor({ placement, criteria, sourceCount }: Setup) {
    this.criteria = criteria;
    this.sources = new Array(sourceCount);
    this.tester = new PairTester(this.sources as Source[], placement);
  }

  receive(index: number, parcel: Parcel): void {
    if (parcel instanceof Uint8Array) this.sources[index] = deserialize(parcel);
    else this.tester.adopt(index, (this.sources[index] = parcel));
  }

  release(index: number): void {
    const source = this.sources[index];
    if (source && isShape(source)) source.dispose();
    this.sources[index] = undefined;
    this.tester.release(index);
  }

  dispose(): void {
    for (const index of this.sources.keys()) this.release(index);
  }
}

function repairMeshes(meshes: Triangles[]): Changes[] {
  return meshes.map((mesh) => {
    const { positions, indices, ...changes } = repair(mesh);
    return {
      ...changes,
      ...(positions !== mesh.positions && { positions }),
      ...(indices !== mesh.indices && { indices }),
    };
  });
}

function testPairs(input: TestInput, store: Store<Workbench>): Findings {
  const { setup, spent, parcels, pairs, criteriaOf } = input;
  if (setup) store.set(0, new Workbench(setup));
  const workbench = store.get(0) as Workbench;
  for (const index of spent) workbench.release(index);
  for (const [index, parcel] of parcels) workbench.receive(index, parcel);
  const findings = emptyFindings();
  for (const [i, list] of criteriaOf.entries()) {
    workbench.tester.test(pairs[2 * i], pairs[2 * i + 1], workbench.criteria[list], findings);
  }
  return findings;
}

export const CLASH_JOBS = { repairMeshes, testPairs };
export type ClashJobs = typeof CLASH_JOBS;

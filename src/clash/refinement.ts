// Testing again, on finer meshes, the pairs whose verdict lies within their chord error.
import { greatestStretch, toMatrix } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { badOption } from '../math/options.js';
import { refinableError } from './accuracy.js';
import { Assembly, poseOf } from './assembly.js';
import type { Criterion } from './criteria.js';
import { emptyFindings, type Findings, type Undecided } from './findings.js';
import type { Plan } from './plan.js';
import type { TestSet } from './test-set.js';
import type { Stage } from './progress.js';
import type { ClashMesh } from './types.js';

/** Level n has a mesh's own chord error over this to the nth, so that pairs can share meshes. */
const LEVEL_RATIO = 4;

/** Finer meshes are made, tested and let go in lots of about this many triangles. */
const LOT_TRIANGLES = 2_000_000;

/** Two parts of the plan, and the level of each one's mesh. */
interface Retest {
  parts: number[];
  levels: number[];
  criteria: Criterion[];
}

/** The retests that are made together, with a part of its own for each side of each. */
class Lot {
  readonly retests: Retest[] = [];
  triangles = 0;
  private readonly sides: { part: number; mesh: ClashMesh | null }[] = [];
  private readonly meshes = new Map<string, Promise<ClashMesh>>();

  constructor(private readonly plan: Plan) {}

  async add(retest: Retest): Promise<void> {
    const sides = [];
    for (const [i, part] of retest.parts.entries()) {
      const level = retest.levels[i];
      sides.push({ part, mesh: level > 0 ? await this.meshOf(part, level) : null });
    }
    this.sides.push(...sides);
    this.retests.push(retest);
  }

  /** Retest i is the pair of parts 2i and 2i + 1. */
  toTestSet(): TestSet {
    const { assembly: whole } = this.plan;
    const assembly = new Assembly(this.sides.length);
    for (const { part, mesh } of this.sides) {
      const pose = toMatrix(poseOf(whole, part));
      const { metersPerUnit } = whole.traits[part];
      const geometry = mesh ? { mesh } : whole.givens[whole.sourceOf[part]];
      assembly.add({ ...geometry, pose, metersPerUnit }, `${whole.places[part]}, refined`);
    }
    return {
      assembly,
      candidates: Uint32Array.from(this.sides.keys()),
      criteria: this.retests.map(({ criteria }) => criteria),
      criteriaOf: Uint32Array.from(this.retests.keys()),
    };
  }

  private meshOf(part: number, level: number): Promise<ClashMesh> {
    const key = `${this.plan.assembly.sourceOf[part]} ${level}`;
    const mesh = this.meshes.get(key) ?? this.tessellate(part, level);
    this.meshes.set(key, mesh);
    return mesh;
  }

  private async tessellate(part: number, level: number): Promise<ClashMesh> {
    const { assembly } = this.plan;
    const coarse = curvedMeshOf(assembly, part);
    const wanted = coarse.chordError / LEVEL_RATIO ** level;
    const fine = await coarse.refine(wanted);
    if (typeof fine !== 'object' || !fine?.positions) {
      throw badOption(`What ${assembly.places[part]}.mesh.refine gave`, fine, 'a mesh');
    }
    const { positions, indices, precision = coarse.precision, chordError = 0 } = fine;
    this.triangles += (indices?.length ?? 0) / 3;
    // A mesh that misses its mark has met a limit, and would miss a finer one too.
    const refine = chordError <= wanted ? coarse.refine : undefined;
    return { positions, indices, precision, chordError, refine };
  }
}

function curvedMeshOf({ givens, sourceOf }: Assembly, part: number): Required<ClashMesh> {
  return (givens[sourceOf[part]] as { mesh: Required<ClashMesh> }).mesh;
}

/** Shares the error that a pair may have among those of its parts that can be refined. */
function nextRetest(
  whole: Assembly,
  { parts, levels }: Omit<Retest, 'criteria'>,
  { traits }: Assembly,
  { a, b, wantedError, criteria }: Undecided,
): Retest {
  const errors = [traits[a], traits[b]].map(refinableError);
  const allowed = wantedError - Math.min(wantedError / 2, ...errors);
  return {
    parts,
    criteria,
    levels: parts.map((part, i) => {
      if (errors[i] <= allowed) return levels[i];
      const own = curvedMeshOf(whole, part).chordError * greatestStretch(poseOf(whole, part));
      return Math.max(levels[i] + 1, Math.ceil(Math.log(own / allowed) / Math.log(LEVEL_RATIO)));
    }),
  };
}

/** The meshes that a pair is tested on follow from that pair alone, whichever lot it falls in. */
export async function settle(
  plan: Plan,
  undecided: Undecided[],
  test: (set: TestSet) => Promise<Findings>,
  pause: () => Promise<void>,
  stage: Stage,
): Promise<Findings> {
  const { assembly } = plan;
  const settled = emptyFindings();
  const queue = undecided.map((pair) =>
    nextRetest(assembly, { parts: [pair.a, pair.b], levels: [0, 0] }, assembly, pair),
  );
  for (let next = 0; next < queue.length;) {
    const lot = new Lot(plan);
    while (next < queue.length && lot.triangles < LOT_TRIANGLES) {
      const retest = queue[next++];
      await pause();
      await lot.add(retest).catch((error: unknown) => {
        if (!(error instanceof SolidhitError) || error.code === 'INVALID_OPTION') throw error;
        settled.untested.push({ a: retest.parts[0], b: retest.parts[1], reason: error.message });
        stage.advance();
      });
    }
    const set = lot.toTestSet();
    const found = await test(set);
    const original = (side: number): number => lot.retests[side >> 1].parts[side & 1];
    const inPlan = <Pair extends { a: number; b: number }>(pair: Pair): Pair => ({
      ...pair,
      a: original(pair.a),
      b: original(pair.b),
    });
    for (const pair of found.pairs) settled.pairs.push(inPlan(pair));
    for (const pair of found.untested) settled.untested.push(inPlan(pair));
    for (const side of found.coarse) settled.coarse.push(original(side));
    for (const check of found.belowVolume) settled.belowVolume.push(check);
    for (const pair of found.undecided) {
      queue.push(nextRetest(assembly, lot.retests[pair.a >> 1], set.assembly, pair));
    }
    stage.advance(lot.retests.length - found.undecided.length);
  }
  return settled;
}

import { repair, type Repaired } from '../geometry/repair/repair.js';
import { writeMatrix } from '../math/affine.js';
import { hasCode } from '../math/errors.js';
import { repairedMesh } from '../shapes/triangle-mesh.js';
import { type Placement, poseOf } from './assembly.js';
import { isShape, isSolid, type Source } from './source.js';
import { type Criterion, type Finding, graver } from './criteria.js';
import type { Findings } from './findings.js';
import { thicknessOf } from './measure.js';
import { isCoarse, type MeasuredPart } from './tolerance.js';
import { type Built, type Side, Trial } from './trial.js';
import type { TestedPair } from './types.js';
import { isClash } from './verdict.js';

/**
 * Repairs meshes and tests pairs, each when first asked to. No answer depends on what was asked
 * before, so the pairs can be shared among testers on several threads.
 */
export class PairTester {
  private readonly repaired = new Map<number, Repaired>();
  private readonly built = new Map<number, Built>();
  private readonly measured = new Map<number, MeasuredPart>();
  private readonly poseA = new Float64Array(16);
  private readonly poseB = new Float64Array(16);

  /** Only the sources that it is asked about need be present. */
  constructor(
    private readonly sources: ArrayLike<Source>,
    private readonly placement: Placement,
  ) {}

  /** Repairs a source, and tells whether it is a solid. */
  prepare(index: number): boolean {
    const source = this.sources[index];
    if (isShape(source)) return isSolid(source);
    const repaired = this.repaired.get(index) ?? repair(source);
    this.repaired.set(index, repaired);
    return repaired.isMostlySolid;
  }

  /** Takes a repair that was made on another thread. */
  adopt(index: number, repaired: Repaired): void {
    this.repaired.set(index, repaired);
  }

  /** Adds the pair of parts to the findings if it belongs in the report. */
  test(a: number, b: number, criteria: Criterion[], findings: Findings): void {
    try {
      this.judge(a, b, criteria, findings);
    } catch (error) {
      if (!hasCode(error, 'LIMIT_EXCEEDED', 'OUT_OF_MEMORY')) throw error;
      findings.untested.push({ a, b, reason: error.message });
    }
  }

  /** Frees what was made of a source. It is made again if another pair needs it. */
  release(index: number): void {
    this.built.get(index)?.shape.dispose();
    this.built.delete(index);
    this.repaired.delete(index);
  }

  dispose(): void {
    for (const index of this.built.keys()) this.release(index);
  }

  private judge(a: number, b: number, criteria: Criterion[], findings: Findings): void {
    const trial = new Trial(this.sideOf(a, this.poseA), this.sideOf(b, this.poseB));
    const found: Finding[] = [];
    let wantedError = Infinity;
    for (const criterion of criteria) {
      const verdict = trial.verdictUnder(criterion);
      if (verdict === null) continue;
      if ('wantedError' in verdict) {
        wantedError = Math.min(wantedError, verdict.wantedError);
        continue;
      }
      const pair: TestedPair = { a, b, ...verdict.found, tolerance: verdict.tolerance, volume: 0 };
      if (criterion.check !== undefined) pair.check = criterion.check;
      found.push({ pair, criterion });
    }
    // Every check is asked again, so that all judge the pair on the same meshes.
    if (wantedError < Infinity)
      return void findings.undecided.push({ a, b, wantedError, criteria });

    const kept: Finding[] = [];
    for (const finding of found) {
      const { pair, criterion } = finding;
      if (isClash(pair)) Object.assign(pair, trial.overlap());
      if (trial.isBelowVolume(finding)) findings.belowVolume.push(String(criterion.check));
      else kept.push(finding);
    }
    if (kept.length === 0) return;
    const { pair, criterion } = kept.reduce(graver);
    findings.pairs.push(pair);
    if (criterion.tolerance === null && pair.relation === 'touching') {
      findings.coarse.push(...[a, b].filter((part) => isCoarse(this.measure(part))));
    }
  }

  private sideOf(part: number, matrix: Float64Array): Side {
    return {
      ...this.builtOf(part),
      pose: writeMatrix(poseOf(this.placement, part), matrix),
      traits: this.placement.traits[part],
      measure: () => this.measure(part),
    };
  }

  private measure(part: number): MeasuredPart {
    const measured = this.measured.get(part) ?? {
      ...this.placement.traits[part],
      thickness: thicknessOf(this.builtOf(part).shape, poseOf(this.placement, part)),
    };
    this.measured.set(part, measured);
    return measured;
  }

  private builtOf(part: number): Built {
    const index = this.placement.sourceOf[part];
    const source = this.sources[index];
    if (isShape(source)) return { shape: source, isSolid: isSolid(source), hasSheets: false };
    const built = this.built.get(index) ?? build(this.repaired.get(index) ?? repair(source));
    this.built.set(index, built);
    return built;
  }
}

function build(repaired: Repaired): Built {
  const { isMostlySolid, hasSheets = false } = repaired;
  return { shape: repairedMesh(repaired), isSolid: isMostlySolid, hasSheets };
}

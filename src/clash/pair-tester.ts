import { repair, type Repaired } from '../geometry/repair/repair.js';
import { writeMatrix } from '../math/affine.js';
import { hasCode } from '../math/errors.js';
import { classify } from '../query/classify.js';
import { intersects } from '../query/intersects.js';
import type { Shape } from '../shapes/shape.js';
import { repairedMesh } from '../shapes/triangle-mesh.js';
import { refinableError } from './accuracy.js';
import { type Placement, poseOf } from './assembly.js';
import { isShape, isSolid, type Source } from './source.js';
import { ROUNDING_SHARE } from './candidates.js';
import { thicknessOf } from './measure.js';
import {
  defaultTolerance,
  isCoarse,
  leastTolerance,
  lengthError,
  type MeasuredPart,
  toleranceBound,
} from './tolerance.js';
import type { ClashReport } from './types.js';
import { decide } from './verdict.js';

export interface Thresholds {
  /** Null for each pair's own. */
  tolerance: number | null;
  clearance: number;
}

/** A pair that needs finer meshes, whose chord errors sum to at most `wantedError`. */
export interface Undecided {
  a: number;
  b: number;
  wantedError: number;
}

export interface Findings extends Pick<ClashReport, 'pairs' | 'untested' | 'coarse'> {
  undecided: Undecided[];
}

export function joinFindings(all: Findings[]): Findings {
  return {
    pairs: all.flatMap(({ pairs }) => pairs),
    untested: all.flatMap(({ untested }) => untested),
    coarse: all.flatMap(({ coarse }) => coarse),
    undecided: all.flatMap(({ undecided }) => undecided),
  };
}

export function emptyFindings(): Findings {
  return joinFindings([]);
}

/** The findings in any order, and whether each source is a solid. */
export interface Outcome extends Findings {
  solids: boolean[];
}

/**
 * Repairs meshes and tests pairs, each when first asked to. No answer depends on what was asked
 * before, so the pairs can be shared among testers on several threads.
 */
export class PairTester {
  private readonly repaired = new Map<number, Repaired>();
  private readonly built = new Map<number, Shape>();
  private readonly measured = new Map<number, MeasuredPart>();
  private readonly poseA = new Float64Array(16);
  private readonly poseB = new Float64Array(16);

  /** Only the sources that it is asked about need be present. */
  constructor(
    private readonly sources: ArrayLike<Source>,
    private readonly placement: Placement,
    private readonly thresholds: Thresholds,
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
  test(a: number, b: number, findings: Findings): void {
    try {
      this.judge(a, b, findings);
    } catch (error) {
      if (!hasCode(error, 'LIMIT_EXCEEDED', 'OUT_OF_MEMORY')) throw error;
      findings.untested.push({ a, b, reason: error.message });
    }
  }

  /** Frees what was made of a source. It is made again if another pair needs it. */
  release(index: number): void {
    this.built.get(index)?.dispose();
    this.built.delete(index);
    this.repaired.delete(index);
  }

  dispose(): void {
    for (const index of this.built.keys()) this.release(index);
  }

  private judge(a: number, b: number, findings: Findings): void {
    const { tolerance: given, clearance } = this.thresholds;
    const [first, second] = [this.placement.traits[a], this.placement.traits[b]];
    const [shapeA, shapeB] = [this.shapeOf(a), this.shapeOf(b)];
    const poseA = writeMatrix(poseOf(this.placement, a), this.poseA);
    const poseB = writeMatrix(poseOf(this.placement, b), this.poseB);
    const chordError = first.chordError + second.chordError;
    // Most candidates are apart, and to rule one out is cheaper than to measure its distance.
    const reach = Math.max(given ?? toleranceBound(first) + toleranceBound(second), clearance);
    const margin = (reach + chordError) * (1 + ROUNDING_SHARE);
    if (!intersects(shapeA, poseA, shapeB, poseB, { margin })) return;

    const asked = given ?? defaultTolerance(this.measure(a), this.measure(b));
    const verdict = decide({
      tolerance: asked,
      clearance,
      chordError,
      refinableError: refinableError(first) + refinableError(second),
      leastError: leastTolerance(first, second),
      classifyWithin: (tolerance) => classify(shapeA, poseA, shapeB, poseB, { tolerance }),
    });
    if ('wantedError' in verdict) return void findings.undecided.push({ a, b, ...verdict });
    const { found, tolerance } = verdict;
    // A gap that is drawn at the clearance passes, whichever way it was rounded.
    const slack = Math.min(asked, lengthError(first, second));
    if (found.relation === 'apart' && found.distance + slack >= clearance) return;
    findings.pairs.push({ a, b, ...found, tolerance });
    if (given === null && found.relation === 'touching') {
      findings.coarse.push(...[a, b].filter((part) => isCoarse(this.measure(part))));
    }
  }

  private measure(part: number): MeasuredPart {
    const measured = this.measured.get(part) ?? {
      ...this.placement.traits[part],
      thickness: thicknessOf(this.shapeOf(part), poseOf(this.placement, part)),
    };
    this.measured.set(part, measured);
    return measured;
  }

  private shapeOf(part: number): Shape {
    const index = this.placement.sourceOf[part];
    const source = this.sources[index];
    if (isShape(source)) return source;
    const shape = this.built.get(index) ?? repairedMesh(this.repaired.get(index) ?? repair(source));
    this.built.set(index, shape);
    return shape;
  }
}

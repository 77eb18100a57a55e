import { writeMatrix } from '../math/affine.js';
import { hasCode } from '../math/errors.js';
import { type Classification, classify } from '../query/classify.js';
import { intersects } from '../query/intersects.js';
import type { Shape } from '../shapes/shape.js';
import { triangleMesh } from '../shapes/triangle-mesh.js';
import { isShape, isSolid, type Placement, poseOf, type Source } from './assembly.js';
import { ROUNDING_SHARE } from './candidates.js';
import { repair, type Repaired } from './repair/repair.js';
import { findThinClash, type Gauge, gaugeOf, isThin, type MeasuredPart } from './thin-parts.js';
import type { ClashReport } from './types.js';

export interface Thresholds {
  tolerance: number;
  clearance: number;
}

export type Findings = Pick<ClashReport, 'pairs' | 'untested'>;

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
  private readonly gauges = new Map<number, Gauge>();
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
    const { tolerance, clearance } = this.thresholds;
    try {
      const [shapeA, shapeB] = [this.shapeOf(a), this.shapeOf(b)];
      const poseA = writeMatrix(poseOf(this.placement, a), this.poseA);
      const poseB = writeMatrix(poseOf(this.placement, b), this.poseB);
      // Most candidates are apart, and to rule one out is cheaper than to measure its distance.
      const margin = Math.max(tolerance, clearance) * (1 + ROUNDING_SHARE);
      if (!intersects(shapeA, poseA, shapeB, poseB, { margin })) return;
      let found = classify(shapeA, poseA, shapeB, poseB, { tolerance });
      if (found.relation === 'touching' && found.distance === 0) {
        found = this.retestIfThin(a, b) ?? found;
      }
      if (found.relation !== 'apart' || found.distance < clearance) {
        findings.pairs.push({ a, b, ...found, tolerance });
      }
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

  /** The poses must have been written. */
  private retestIfThin(a: number, b: number): Classification | null {
    const { tolerance } = this.thresholds;
    const first = this.measure(a, this.poseA);
    if (!isThin(first, tolerance)) return null;
    const second = this.measure(b, this.poseB);
    return isThin(second, tolerance) ? findThinClash(first, second, tolerance) : null;
  }

  private measure(part: number, pose: Float64Array): MeasuredPart {
    const shape = this.shapeOf(part);
    const gauge = this.gauges.get(part) ?? gaugeOf(shape, poseOf(this.placement, part));
    this.gauges.set(part, gauge);
    return { shape, pose, ...gauge };
  }

  private shapeOf(part: number): Shape {
    const index = this.placement.sourceOf[part];
    const source = this.sources[index];
    if (isShape(source)) return source;
    const shape = this.built.get(index) ?? triangleMesh(this.repaired.get(index) ?? repair(source));
    this.built.set(index, shape);
    return shape;
  }
}

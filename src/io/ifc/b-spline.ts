import { vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { Instance } from './instance.js';

/** Far above what modellers write. The work for each point grows with its square. */
const HIGHEST_DEGREE = 32;

/** A control point times its weight, and the weight. */
export type Weighted = number[];

export const weighted = ({ x, y, z }: Vec3, w = 1): Weighted => [x * w, y * w, z * w, w];
export const projected = ([x, y, z, w]: Weighted): Vec3 => vec3(x / w, y / w, z / w);

/** The basis functions of a B-spline in one direction. */
export class Basis {
  /** The intervals between distinct knots, each as the index of the knot at its start. */
  readonly intervals: number[] = [];
  readonly knots: number[];
  private readonly degree: number;

  /** `at` says which attributes of the owner hold these. */
  constructor(
    owner: Instance,
    at: { degree: number; multiplicities: number; knots: number },
    count: number,
  ) {
    const degree = (this.degree = owner.positive(at.degree));
    const repeats = owner.asNumbers(owner.values[at.multiplicities]);
    const values = owner.asNumbers(owner.values[at.knots]);
    const isSound =
      degree <= HIGHEST_DEGREE &&
      repeats.length === values.length &&
      repeats.every((repeat) => Number.isInteger(repeat) && repeat > 0) &&
      repeats.reduce((sum, repeat) => sum + repeat, 0) === count + degree + 1 &&
      values.every((value, i) => i === 0 || value >= values[i - 1]);
    this.knots = isSound ? values.flatMap((value, i) => Array<number>(repeats[i]).fill(value)) : [];
    for (let i = degree; i < count; i++) {
      if (this.knots[i] < this.knots[i + 1]) this.intervals.push(i);
    }
    if (this.intervals.length === 0) throw owner.fault('has knots that do not fit its points');
  }

  /** Every distinct knot of the domain. */
  breaks(): number[] {
    return [this.knots[this.intervals[0]], ...this.intervals.map((i) => this.knots[i + 1])];
  }

  intervalOf(t: number): number {
    const { intervals, knots } = this;
    return intervals.find((i) => t < knots[i + 1]) ?? intervals[intervals.length - 1];
  }

  /** De Boor's algorithm. */
  evaluate(
    control: (index: number) => Weighted,
    t: number,
    interval = this.intervalOf(t),
  ): Weighted {
    const { degree, knots } = this;
    const first = interval - degree;
    const points = Array.from({ length: degree + 1 }, (_, i) => control(first + i).slice());
    for (let level = 1; level <= degree; level++) {
      for (let i = degree; i >= level; i--) {
        const share = (t - knots[first + i]) / (knots[interval + 1 + i - level] - knots[first + i]);
        for (let k = 0; k < 4; k++) points[i][k] += (1 - share) * (points[i - 1][k] - points[i][k]);
      }
    }
    return points[degree];
  }
}

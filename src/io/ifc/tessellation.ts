import { Unreadable } from './instance.js';

/** However small a circle is, it has 32 sides, which hold 99.4% of its area. */
export const WIDEST_TURN = Math.PI / 16;
/** A circle of this many sides is true to float32, and an absurd radius cannot ask for more. */
const MOST_STEPS = 4096;
/** Bounds a face that curves both ways, where steps multiply. */
export const MOST_POINTS = 2 ** 17;
/** So that rounding does not give a quarter circle a ninth side. */
const STEP_SLACK = 1e-6;

/** How finely some geometry is to be tessellated, and how well that went. */
export class Tessellation {
  /** A bound on the chord error of all that was made so far. */
  error = 0;
  /** How far rounding may have moved a vertex. */
  precision = 0;
  /** The error above which a curved cutter may leave a skin on a curved face that it is flush with. */
  flushError = Infinity;
  /** The items that the geometry was made from. */
  readonly items: number[] = [];

  constructor(
    /** The chord error to aim for. */
    readonly tolerance: number,
    /** Why some of the geometry is missing. */
    readonly losses = new Set<string>(),
    private readonly mostSteps = MOST_STEPS,
  ) {}

  /** For one of several errors that add up, or for geometry that is scaled afterwards. */
  share(fraction: number, mostSteps = MOST_STEPS): Tessellation {
    return new Tessellation(this.tolerance * fraction, this.losses, mostSteps);
  }

  /** As `share`, for a path that carries a section of so many points. */
  carrying(points: number, fraction: number): Tessellation {
    const affordable = Math.max(Math.floor(MOST_POINTS / points), (2 * Math.PI) / WIDEST_TURN);
    return this.share(fraction, Math.min(affordable, MOST_STEPS));
  }

  /** What `make` gives, and whether any of it is curved. */
  operand<T>(make: (own: Tessellation) => T[]): { solids: T[]; isCurved: boolean } {
    const own = this.share(1);
    const solids = make(own);
    this.include(own, 1);
    return { solids, isCurved: own.error > 0 };
  }

  record(error: number): void {
    this.error = Math.max(this.error, error);
  }

  /** Takes in the outcome for geometry that has since been scaled. */
  include(other: Tessellation, scale: number): void {
    this.record(other.error * scale);
    this.precision = Math.max(this.precision, other.precision * scale);
    this.flushError = Math.min(this.flushError, other.flushError * scale);
    for (const item of other.items) this.items.push(item);
    for (const loss of other.losses) this.losses.add(loss);
  }

  /**
   * Into how many equal steps to divide a curve over 0..1 that turns through this angle. `bend`
   * bounds its second derivative, so that a chord of step h strays by at most bend · h² / 8.
   */
  steps(bend: number, turn: number): number {
    if (bend === 0) return 1;
    const wanted = Math.max(
      Math.sqrt(bend / (8 * this.tolerance)),
      turn / WIDEST_TURN - STEP_SLACK,
    );
    if (!Number.isFinite(wanted)) throw new Unreadable('a curve has no finite size');
    const steps = Math.min(Math.max(Math.ceil(wanted), 1), this.mostSteps);
    this.record(bend / (8 * steps * steps));
    return steps;
  }

  /** What `make` gives, or nothing and a note of the loss. */
  attempt<T>(make: () => T[]): T[] {
    try {
      return make();
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      this.losses.add(error.message);
      return [];
    }
  }
}

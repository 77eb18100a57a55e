/** Long enough that messages cost little, and short enough for progress and an even finish. */
const JOB_MS = 10;

/** Cheap items may be followed by dear ones, so a job grows no faster than this. */
const MOST_GROWTH = 4;

/** How many items to put in a job, when one may take anything from nanoseconds to seconds. */
export class JobSize {
  private size = 1;

  /** Leaves work for the other lanes. */
  next(remaining: number, laneCount: number): number {
    return Math.min(this.size, Math.ceil(remaining / (2 * laneCount)));
  }

  record(items: number, milliseconds: number): void {
    this.size = Math.ceil(items * Math.min(MOST_GROWTH, JOB_MS / milliseconds));
  }
}

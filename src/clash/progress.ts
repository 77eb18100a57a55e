import type { ClashOptions, ClashProgress } from './types.js';

/** Enough for a smooth bar, and few enough for a listener that redraws a page. */
const REPORTS_PER_STAGE = 200;

/** Counts the steps of one stage. Its start and its end are always reported. */
export class Stage {
  private done = 0;
  private nextReport = 0;

  constructor(
    private readonly stage: ClashProgress['stage'],
    private readonly total: number,
    private readonly onProgress: ClashOptions['onProgress'],
  ) {
    this.advance(0);
  }

  advance(steps = 1): void {
    const { stage, total, onProgress } = this;
    const done = (this.done += steps);
    if (done < this.nextReport) return;
    this.nextReport = Math.min(total, done + total / REPORTS_PER_STAGE);
    onProgress?.({ stage, done, total });
  }
}

/** From `start` up to, and not including, `end`. */
export interface Run {
  start: number;
  end: number;
}

const lengthOf = ({ start, end }: Run): number => end - start;

/** Deals out a list so that each lane works through long runs of it, and all finish together. */
export class Shares {
  private readonly runs: Run[];

  constructor(total: number, laneCount: number) {
    const edge = (lane: number): number => Math.ceil((total * lane) / laneCount);
    this.runs = Array.from({ length: laneCount }, (_, i) => ({ start: edge(i), end: edge(i + 1) }));
  }

  get remaining(): number {
    return this.runs.reduce((sum, run) => sum + lengthOf(run), 0);
  }

  /** Up to `count` items. A lane that has finished its run takes the far half of the longest. */
  take(lane: number, count: number): Run {
    const own = this.runs[lane];
    if (lengthOf(own) === 0) {
      const longest = this.runs.reduce((best, run) =>
        lengthOf(run) > lengthOf(best) ? run : best,
      );
      own.end = longest.end;
      own.start = longest.end -= Math.ceil(lengthOf(longest) / 2);
    }
    const { start } = own;
    own.start = Math.min(start + count, own.end);
    return { start, end: own.start };
  }
}

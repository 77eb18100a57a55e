// One batch's use of a pool's threads.
import type { Job } from './protocol.js';
import type { Outcome, Thread } from './thread.js';

/** With a second job waiting, a worker never idles while its answer crosses to this thread. */
const JOBS_IN_FLIGHT = 2;

/** A batch's line to one worker, which runs its jobs in order on one store. */
export interface Lane<Jobs extends Record<string, Job>> {
  readonly index: number;
  /** The buffers in `transfer` are given away, so they must not be the caller's. */
  run<Name extends keyof Jobs & string>(
    job: Name,
    input: Parameters<Jobs[Name]>[0],
    transfer?: ArrayBuffer[],
  ): Promise<Outcome<ReturnType<Jobs[Name]>>>;
}

export class Batch<Jobs extends Record<string, Job>> {
  readonly lanes: Lane<Jobs>[];
  /** A lane stays with its first thread, even a dead one, since that one has its store. */
  private readonly threads = new Map<number, Thread>();
  private ending: { reason: unknown } | null = null;

  constructor(
    private readonly id: number,
    laneCount: number,
    threadAt: (index: number) => Thread,
  ) {
    this.lanes = Array.from({ length: laneCount }, (_, index) => ({
      index,
      run: async (job, input, transfer = []) => {
        this.throwIfEnded();
        const thread = this.threads.get(index) ?? threadAt(index);
        this.threads.set(index, thread);
        const outcome = await thread.run(id, job, input, transfer);
        this.throwIfEnded();
        return outcome as Outcome<never>;
      },
    }));
  }

  /** Keeps each lane busy with `step` until that returns false. */
  async drain(step: (lane: Lane<Jobs>) => Promise<boolean>): Promise<void> {
    const feed = async (lane: Lane<Jobs>): Promise<void> => {
      while (await step(lane));
    };
    const feeders = Array.from({ length: JOBS_IN_FLIGHT }, () => this.lanes.map(feed));
    await Promise.all(feeders.flat());
  }

  /** Jobs that are under way, and any later ones, reject with `reason`. */
  end(reason?: unknown): void {
    if (this.ending) return;
    this.ending = { reason };
    for (const thread of this.threads.values()) thread.release(this.id, reason);
  }

  throwIfEnded(): void {
    if (this.ending) throw this.ending.reason;
  }
}

import type { Model, SavedShapes } from '../model.js';
import type { Jobs, Reply, Request } from './jobs.worker.js';

export type Output<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

/** How a job ended. Null means that it was stopped. */
export type Outcome<Job extends keyof Jobs> = { output: Output<Job> } | { error: string } | null;

/** A worker that does one job at a time. It starts when needed, and keeps the last job's shapes. */
export class Lane {
  private worker: Worker | null = null;
  private held: SavedShapes[] = [];
  private abandon: (() => void) | null = null;

  /** Starts a job in place of any that is running. */
  run<Job extends keyof Jobs>(
    job: Job,
    input: Parameters<Jobs[Job]>[0],
    { models = [], onProgress }: { models?: Model[]; onProgress?: (share: number) => void } = {},
  ): Promise<Outcome<Job>> {
    this.interrupt();
    this.worker ??= new Worker(new URL('./jobs.worker.ts', import.meta.url), { type: 'module' });
    const { worker } = this;
    const shapes = models.map(({ saved }, place) => (saved === this.held[place] ? null : saved));
    this.held = models.map(({ saved }) => saved);
    worker.postMessage({ job, input, shapes } satisfies Request);
    return new Promise((resolve) => {
      const end = (outcome: Outcome<Job>): void => {
        this.abandon = null;
        // The failure may have been in taking the shapes.
        if (outcome && 'error' in outcome) this.held = [];
        resolve(outcome);
      };
      this.abandon = () => end(null);
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ('progress' in data) onProgress?.(data.progress);
        else end(data as Outcome<Job>);
      };
      worker.onerror = ({ message }) => {
        end({ error: message || 'The worker could not start. Serve this page over HTTP.' });
        this.close();
      };
    });
  }

  /** Stops the running job, if any. A query cannot be asked to stop, so its worker is ended. */
  interrupt(): void {
    if (this.abandon) this.close();
  }

  /** Also gives back the worker's memory. */
  close(): void {
    this.abandon?.();
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = null;
    this.held = [];
  }
}

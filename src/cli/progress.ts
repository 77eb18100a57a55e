import type { SingleBar } from 'cli-progress';

export interface Progress {
  stage: keyof typeof STAGES;
  done: number;
  total: number;
}

const STAGES = {
  reading: 'Reading files',
  preparing: 'Preparing parts',
  testing: 'Testing pairs',
  refining: 'Refining curves',
  sampling: 'Sampling poses',
  searching: 'Searching pairs',
  moving: 'Testing motions',
};

/** Runs the work under a progress bar, which only a terminal shows and which is gone afterwards. */
export async function withProgress<Result>(
  work: (onProgress: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return work(() => undefined);
  const bar = await createBar();
  let current: string | undefined;
  try {
    return await work(({ stage, done, total }) => {
      const payload = { stage: STAGES[stage].padEnd(STAGES.preparing.length) };
      if (stage !== current) bar.start(total, done, payload);
      current = stage;
      bar.setTotal(total);
      bar.update(done);
    });
  } finally {
    bar.stop();
  }
}

async function createBar(): Promise<SingleBar> {
  const { SingleBar, Presets } = await import('cli-progress');
  const options = {
    format: '{stage} {bar} {value}/{total}',
    stream: process.stderr,
    barsize: 30,
    clearOnComplete: true,
    // No mode of the terminal is changed, so Ctrl-C has nothing to put back.
    hideCursor: false,
    linewrap: true,
  };
  return new SingleBar(options, Presets.shades_classic);
}

import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Refusal } from './exit-status.js';
import { explained, identityOf } from './file-system.js';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

interface Destination {
  /** With links followed, so that a link stays one. */
  target: string;
  identity: string;
  mode?: number;
  /** A pipe or a device, which cannot be replaced. */
  isStream?: boolean;
}

function destinationOf(path: string): Destination {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  if (stats?.isDirectory() || path.endsWith('/') || path.endsWith(sep)) {
    throw new Refusal(`cannot write ${path}: this is a folder. Name a file in it.`);
  }
  if (!stats) {
    const target = join(realpathSync(dirname(path)), basename(path));
    return { target, identity: target };
  }
  accessSync(path, constants.W_OK);
  const identity = identityOf(stats);
  if (!stats.isFile()) return { target: path, identity, isStream: true };
  return { target: realpathSync(path), identity, mode: Number(stats.mode) };
}

/** Refuses outputs that could not be written, or that would replace an input or one another. */
export function checkOutputs(paths: readonly string[], inputs: ReadonlySet<string>): void {
  const taken = new Set<string>();
  for (const path of paths) {
    const subject = `cannot write ${path}`;
    const { target, identity, isStream } = explained(subject, () => destinationOf(path));
    if (inputs.has(identity)) throw new Refusal(`${subject}: it is an input. Choose another name.`);
    if (taken.has(identity)) throw new Refusal(`${subject} twice: give each report its own name.`);
    taken.add(identity);
    if (!isStream) explained(subject, () => accessSync(dirname(target), constants.W_OK));
  }
}

/**
 * Leaves either the old file or the whole new one. write-file-atomic and atomically do not: they
 * ignore a short write, so a disk that fills up would put half a report in the old one's place.
 */
export async function writeOutput(path: string, content: string | Uint8Array): Promise<void> {
  const subject = `cannot write ${path}`;
  const { target, mode, isStream } = explained(subject, () => destinationOf(path));
  if (isStream) return explained(subject, () => writeFileSync(target, content));
  const draft = join(dirname(target), `.solidhit-${randomUUID()}.tmp`);
  await uninterrupted(() =>
    explained(subject, () => {
      try {
        writeFileSync(draft, content, { flag: 'wx', mode, flush: true });
        renameSync(draft, target);
      } finally {
        rmSync(draft, { force: true });
      }
    }),
  );
}

/**
 * Holds Ctrl-C back until the work is done. At all other times the command has no handler,
 * because one would have to wait for the event loop, and there is nothing to clean up.
 */
async function uninterrupted(work: () => void): Promise<void> {
  let held: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => void (held = signal);
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    work();
  } finally {
    // Signals are delivered when the loop polls, which it surely does between two immediates.
    await setImmediate();
    await setImmediate();
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (held) process.kill(process.pid, held);
  }
}

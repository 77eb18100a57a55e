import { availableParallelism } from 'node:os';
import type { WorkerPool } from '../workers/index.js';
import type { FilePart } from './inputs.js';
import { totalTriangles } from './part-json.js';

/** With less work than this for each, workers take longer to start and warm up than they save. */
const TRIANGLES_PER_THREAD = 250_000;
/** A part's pairs cost about this many triangles' work, however simple it is. */
const PART_OVERHEAD = 500;
/** Each worker holds its own copies of meshes, so more must be asked for. */
const MOST_BY_DEFAULT = 8;

export function defaultThreads(parts: readonly FilePart[], cores: number): number {
  const work = totalTriangles(parts) + PART_OVERHEAD * parts.length;
  const useful = Math.min(Math.floor(work / TRIANGLES_PER_THREAD), parts.length - 1);
  return Math.max(1, Math.min(useful, cores, MOST_BY_DEFAULT));
}

/** One thread needs no pool. */
export async function poolFor(
  parts: readonly FilePart[],
  threads = defaultThreads(parts, availableParallelism()),
): Promise<WorkerPool | undefined> {
  if (threads === 1) return undefined;
  const { WorkerPool } = await import('../workers/index.js');
  return new WorkerPool({ threads });
}

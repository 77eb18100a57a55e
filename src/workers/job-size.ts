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

/** About JOB_MS of work on meshes. */
const VERTICES_PER_JOB = 4096;

/** What even the smallest mesh costs, in vertices. */
const VERTICES_PER_MESH = 32;

/** Each job's meshes. The largest come first, so that no worker starts on one as the others finish. */
export function* groupMeshes(vertexCounts: readonly number[]): Generator<number[], undefined> {
  const order = [...vertexCounts.keys()].sort((i, j) => vertexCounts[j] - vertexCounts[i]);
  for (let next = 0; next < order.length;) {
    const start = next;
    for (let cost = 0; cost < VERTICES_PER_JOB && next < order.length; next++) {
      cost += VERTICES_PER_MESH + vertexCounts[order[next]];
    }
    yield order.slice(start, next);
  }
}

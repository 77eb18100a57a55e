// Follows a section's segments into polylines.
import type { Graph } from './cut.js';

/** A closed one does not repeat its first point. */
export interface Chain {
  points: number[];
  closed: boolean;
}

const NONE = -1;

/**
 * Where more than two segments meet, a surface's polylines end. A solid's take the sharpest left turn,
 * which keeps apart areas that only touch.
 */
export function chain({ flat, ends, isSolid }: Graph): Chain[] {
  // An exit is an index into `ends`: its segment, taken from that end. Each point has a list of them.
  const firstExits = new Int32Array(flat.length / 3).fill(NONE);
  const nextExits = new Int32Array(ends.length);
  const degrees = new Uint32Array(flat.length / 3);
  for (let exit = 0; exit < ends.length; exit += isSolid ? 2 : 1) {
    nextExits[exit] = firstExits[ends[exit]];
    firstExits[ends[exit]] = exit;
    degrees[ends[exit]]++;
  }
  const isUsed = new Uint8Array(ends.length / 2);

  const turnOf = (from: number, to: number): number => {
    const [x, y] = directionOf(flat, ends[from], ends[from ^ 1]);
    const [u, v] = directionOf(flat, ends[to], ends[to ^ 1]);
    return Math.atan2(x * v - y * u, x * u + y * v);
  };
  const exitAfter = (last: number): number => {
    const point = ends[last ^ 1];
    if (!isSolid && degrees[point] !== 2) return NONE;
    let best = NONE;
    for (let exit = firstExits[point]; exit !== NONE; exit = nextExits[exit]) {
      if (isUsed[exit >> 1]) continue;
      if (best === NONE || turnOf(last, exit) > turnOf(last, best)) best = exit;
    }
    return best;
  };
  const follow = (first: number): Chain => {
    const points: number[] = [];
    for (let exit = first; ;) {
      isUsed[exit >> 1] = 1;
      const to = ends[exit ^ 1];
      points.push(ends[exit]);
      if (to === ends[first]) return { points, closed: true };
      exit = exitAfter(exit);
      if (exit === NONE) return { points: [...points, to], closed: false };
    }
  };

  const chains: Chain[] = [];
  const followAll = (start: number, isStart: (exit: number) => boolean): void => {
    for (let exit = start; exit < ends.length; exit += 2)
      if (!isUsed[exit >> 1] && isStart(exit)) chains.push(follow(exit));
  };
  if (!isSolid) for (const start of [0, 1]) followAll(start, (exit) => degrees[ends[exit]] !== 2);
  followAll(0, () => true);
  return chains.filter(({ points, closed }) => points.length >= (closed ? 3 : 2));
}

const directionOf = (flat: Float64Array, from: number, to: number): number[] => [
  flat[3 * to] - flat[3 * from],
  flat[3 * to + 1] - flat[3 * from + 1],
];

import * as solidhit from 'solidhit';
import type { Placement } from '../model.js';

export interface Shapes {
  mesh: solidhit.TriangleMesh;
  /** The primitive, if there is one, or else the mesh again. */
  exact: solidhit.Shape;
}

export interface Question {
  poses: Placement[];
  tolerance: number | undefined;
}

export interface Timed<Value> {
  value: Value;
  milliseconds: number;
}

/** Browsers round their clocks to 0.1 or 1 ms, so a quicker query is repeated for this long. */
const LEAST_TIMED_MS = 2;

/** More segments than this could not be told apart. */
const CUT_OPTIONS = { segments: true, maxPairs: 50_000 };

/** A first run also compiles code and builds hulls. One that took less than this is run again. */
const MOST_DISCARDED_MS = 250;

const warmed = new Set<string>();

/** Call when the shapes change. */
export const coolDown = (): void => warmed.clear();

function timed<Value>(name: string, query: () => Value): Timed<Value> {
  const first = !warmed.has(name);
  warmed.add(name);
  const result = measure(query);
  return first && result.milliseconds < MOST_DISCARDED_MS ? measure(query) : result;
}

function measure<Value>(query: () => Value): Timed<Value> {
  const start = performance.now();
  for (let runs = 1; ; runs++) {
    const value = query();
    const elapsed = performance.now() - start;
    if (elapsed >= LEAST_TIMED_MS) return { value, milliseconds: elapsed / runs };
  }
}

export const QUERIES = {
  relation: ({ poses, tolerance }: Question, [a, b]: Shapes[]) =>
    timed('relation', () => solidhit.classify(a.exact, poses[0], b.exact, poses[1], { tolerance })),
  gap: ({ poses }: Question, [a, b]: Shapes[]) =>
    timed('gap', () => solidhit.distance(a.exact, poses[0], b.exact, poses[1])),
  cut: ({ poses }: Question, [a, b]: Shapes[]) =>
    timed('cut', () => solidhit.trianglePairs(a.mesh, poses[0], b.mesh, poses[1], CUT_OPTIONS)),
  move: ({ poses }: Question, [a, b]: Shapes[]) =>
    timed('move', () => solidhit.penetration(a.exact, poses[0], b.exact, poses[1])),
};

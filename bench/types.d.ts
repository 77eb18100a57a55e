import type { Fcl } from './peers/fcl/client.js';

export type { Hierarchy } from './solidhit.js';

/** Float32, so that every library is given the very same coordinates. */
export interface Geometry {
  positions: Float32Array;
  indices: Uint32Array;
}

/** B is the smaller mesh, or the same object as A. */
export interface Scene {
  name: string;
  a: Geometry;
  b: Geometry;
}

/** Query i puts A at posesA[i] and B at posesB[i]: rigid, column-major 4 x 4 matrices. */
export interface Workload {
  scene: Scene;
  posesA: Float64Array[];
  posesB: Float64Array[];
}

/** `intersects` asks whether the meshes meet; `pairs` asks for every pair of triangles that do. */
export type Query = 'intersects' | 'pairs';

/** For `pairs`, A's triangle then B's for each pair. */
export type Answer = boolean | ArrayLike<number>;

/** Whether a triangle of A meets one of B at a pose, decided by neither library. */
export type Referee = (pose: number, triangleA: number, triangleB: number) => boolean;

/** Runs some passes of a job and returns the milliseconds they took. */
export type Timer = (passes: number) => number | Promise<number>;

/** One library, set up for one query on one workload. */
export interface Contestant {
  time: Timer;
  /** One for each pose. Not timed. */
  answers(): Answer[] | Promise<Answer[]>;
}

/** What the command line chose. */
export interface Run {
  /** The chosen scenes. If none were named, the default ones and then `extras`. */
  scenes(extras?: string[]): Scene[];
  /** Null when left out or not installed. */
  fcl: Fcl | null;
  threeMeshBvh: boolean;
  jolt: boolean;
  /** Replaces each workload's own number of poses. */
  poses?: number;
  /** Time to spend on one comparison, if the fewest rounds take less. */
  seconds: number;
}

/** A file in suites/. It prints Markdown to stdout. */
export interface Suite {
  title: string;
  measure(run: Run): Promise<void>;
}

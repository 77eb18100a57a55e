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

/** One way to configure a peer, ready for one query on one workload. */
export interface Setup {
  description: string;
  /** Whether the meshes meet. For `pairs` the result means nothing. */
  ask(pose: number): boolean;
  /** What the last `ask` of a `pairs` query found. Not timed. */
  lastPairs?(): number[];
}

/** How solidhit and a peer did on the same poses. Times are microseconds a query. */
export interface Outcome {
  scene: string;
  query: Query;
  poses: number;
  /** Hits or pairs, by solidhit. */
  found: number;
  ours: number;
  theirs?: { time: number; disagreements: number; summary: string; lost?: number; setup?: string };
}

/** What the command line chose. */
export interface Run {
  /** The chosen scenes. If none were named, the default ones and then `extras`. */
  scenes(extras?: string[]): Scene[];
  /** Null when left out or not installed. */
  fcl: Fcl | null;
  /** The chosen peers of mesh queries that run in JavaScript or WebAssembly. */
  webPeers: string[];
  threeMeshBvh: boolean;
  jolt: boolean;
  embree: boolean;
  pinocchio: boolean;
  /** Replaces each workload's own number of poses. */
  poses?: number;
  /** Time to spend on one comparison, if the fewest rounds take less. */
  seconds: number;
}

/** One way to cast a set of rays. */
export interface RayContestant {
  setup: string;
  time: Timer;
  /** Once it has been timed. A miss is Infinity. */
  distances(): Promise<Float64Array>;
}

export interface RayPeer {
  name: string;
  /** Every setup that might be its fastest. Valid until the next call. */
  contestants(geometry: Geometry, rays: Float32Array): Promise<RayContestant[]>;
}

/** A file in suites/. It prints Markdown to stdout. */
export interface Suite {
  title: string;
  measure(run: Run): Promise<void>;
}

/** By peer, its time over solidhit's: a geometric mean, and the range over the scenes. */
export type Speedups = Record<string, { mean: number; least: number; most: number }>;

/** What a suite reported, for the docs. */
export interface Findings {
  /** Markdown blocks, by the name of the region that they fill. */
  regions: Map<string, string[]>;
  targets: { target: string; measured: string; verdict: string }[];
  /** By workload. */
  speedups: Map<string, Speedups>;
}

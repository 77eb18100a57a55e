import type { Positions } from '../geometry/positions.js';
import type { Progress } from '../math/pacing.js';
import type { Pose } from '../math/pose.js';
import type { Classification } from '../query/classify.js';
import type { Shape } from '../shapes/shape.js';
import type { WorkerPool } from '../workers/pool.js';

/** Triangles, as for `triangleMesh`, and what is known of their accuracy in their own frame. */
export interface ClashMesh {
  /** x, y, z for each vertex. */
  positions: Positions;
  /** Three vertices for each triangle. Default: consecutive triples. */
  indices?: ArrayLike<number>;
  /** How far a vertex may have been rounded, beyond what its coordinates show. Default: 0. */
  precision?: number;
  /** How far the triangles may lie from the curved faces that they stand for. Default: 0. */
  chordError?: number;
  /** Gives the same faces to a smaller chord error, for a pair whose verdict needs it. */
  refine?: (chordError: number) => ClashMesh | Promise<ClashMesh>;
}

/**
 * A `mesh` is repaired before it is tested, once however many parts share its arrays. A `shape` is
 * tested as it is, and stays the caller's to dispose of. The parts of `loadModel` fit as they are.
 */
export type ClashPart = {
  /** For the report and for `ignore`. */
  name?: string;
  /** Default: the identity. */
  pose?: Pose;
  /** The unit of world space, such as 0.001. It keeps the default tolerance to 1 mm. */
  metersPerUnit?: number | null;
} & ({ mesh: ClashMesh } | { shape: Shape });

/**
 * One pattern drops every pair of the parts that it names, and two drop the pairs between them. A
 * string must match the whole name, with `*` for any text and `?` for one character.
 */
export type IgnoreRule = string | RegExp | readonly [string | RegExp, string | RegExp];

/** How far a check has come in its present stage. */
export interface ClashProgress extends Progress {
  /**
   * Preparing counts distinct meshes and shapes, and testing the pairs whose boxes are near. Refining,
   * if any is needed, counts the pairs that are tested again on finer meshes.
   */
  stage: 'preparing' | 'testing' | 'refining';
}

/** What to check, and how. Lengths are in the parts' world units. */
export interface ClashOptions {
  /** Only pairs across the two sets are tested. These follow `parts` in the report. */
  against?: readonly ClashPart[];
  /** The gap or depth up to which parts only touch. Default: each pair has its own. */
  tolerance?: number;
  /** Pairs that are apart by less than this are listed too. Default: 0. */
  clearance?: number;
  /** Pairs to leave out, by the names of their parts. Default: none. */
  ignore?: readonly IgnoreRule[];
  /** Called as the work advances. */
  onProgress?: (progress: ClashProgress) => void;
  /** Aborting it rejects the promise with the code ABORTED. */
  signal?: AbortSignal;
  /** Repairs the meshes and tests the pairs on its workers. The report is the same. */
  pool?: WorkerPool;
}

/** Two parts, and what `classify` says of them. */
export interface ClashPair extends Classification {
  /** An index into the report's parts. */
  a: number;
  /** Likewise, and greater than `a`. */
  b: number;
  /** The gap or depth up to which these two only touch. */
  tolerance: number;
}

/** The result of `findClashes`. */
export interface ClashReport {
  /** The one that was given, or else the greatest of the pairs' own, as a length. */
  tolerance: number;
  /** `solid` is false for a part that could only be treated as a surface. */
  parts: { name: string; triangles: number; solid: boolean }[];
  /** Clashes, deepest first; then touching pairs; then those within the clearance, nearest first. */
  pairs: ClashPair[];
  /** Pairs that met a limit or ran out of memory. Any of them may clash. */
  untested: { a: number; b: number; reason: string }[];
  /** Parts so coarsely rounded, as by float32 at map coordinates, that a clash may pass as touching. */
  coarse: number[];
  /** The patterns in `ignore` that match no part, and so may be mistyped. */
  unmatchedPatterns: string[];
}

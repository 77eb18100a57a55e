import type { Positions } from '../geometry/positions.js';
import type { PartIdentity } from '../io/types.js';
import type { Progress } from '../math/pacing.js';
import type { Pose } from '../math/pose.js';
import type { Vec3 } from '../math/vectors.js';
import type { Classification } from '../query/classify.js';
import type { Shape } from '../shapes/shape.js';
import type { WorkerPool } from '../workers/pool.js';
import type { ClashRules, RulesSummary } from './rules/types.js';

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

/** What a part is, and where it comes from. Rules, keys and groups go by it. */
export interface ClashIdentity extends PartIdentity {
  /** The path or name of the part's file. */
  file?: string;
}

/**
 * A `mesh` is repaired before it is tested, once however many parts share its arrays. A `shape` is
 * tested as it is, and stays the caller's to dispose of. The parts of `loadModel` fit as they are.
 */
export type ClashPart = ClashIdentity & {
  /** For the report and for `ignore`. */
  name?: string;
  /** Default: the identity. */
  pose?: Pose;
  /** The unit of world space, such as 0.001. It keeps the default tolerance to 1 mm. */
  metersPerUnit?: number | null;
  /** The separate solids that `mesh` is made of, in its frame, for rules that compare them. */
  bodies?: readonly ClashMesh[];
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
  /** Only pairs whose parts differ in `file` are tested. Default: false. */
  betweenFiles?: boolean;
  /** Sets of parts and the checks between them, as a rules file parses. Default: every pair. */
  rules?: ClashRules;
  /** An earlier report, or the command's JSON, parsed. It gives each fault a `status`. */
  baseline?: object;
  /** What could not be read, as `loadModel` lists it. Its faults in `baseline` are not resolved. */
  omitted?: readonly { name: string; file?: string }[];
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

/** Two parts, what `classify` says of them, and what they share. */
export interface TestedPair extends Classification {
  /** An index into the report's parts. */
  a: number;
  /** Likewise, and greater than `a`. */
  b: number;
  /** The gap or depth up to which these two only touch. */
  tolerance: number;
  /**
   * The shared volume, in world units cubed. It is 0 for parts that touch or are apart, and null if
   * one is a surface or it could not be measured.
   */
  volume: number | null;
  /** The box of the shared volume, in world space, if there is one. */
  box?: { min: Vec3; max: Vec3 };
  /** The name of the check in `rules` that listed the pair. */
  check?: string;
}

/** A fault is new unless the baseline has it. It is accepted if the baseline says so. */
export type ClashStatus = 'new' | 'active' | 'accepted';

/** A pair as the report lists it. */
export interface ClashPair extends TestedPair {
  /** The same in every run, whichever part is `a`. Unique in a report, and safe in a URL. */
  key: string;
  /** The key of its group. Null for a pair that is no fault: parts that touch, and may. */
  group: string | null;
  /** The key of its group in the baseline, if that group has been merged into others. */
  formerGroup?: string;
  /** Given to each fault if there is a baseline. */
  status?: ClashStatus;
  /** Carried over from the baseline. */
  note?: string;
}

/** Faults that one change would mend. Every fault is in exactly one group. */
export interface ClashGroup {
  /** Unique in a report, and safe in a URL. */
  key: string;
  /** What its pairs have in common, in a few words. */
  title: string;
  /** Indices into the report's pairs, greatest volume first. */
  pairs: number[];
  /** The sum of its pairs' volumes, in world units cubed. */
  volume: number;
}

/** A part, by what can be said of it without its geometry. */
export interface NamedPart extends ClashIdentity {
  /** Empty if it has none. */
  name: string;
}

/** A part as the report lists it. */
export interface ReportedPart extends NamedPart {
  /** 0 for a shape that is not a mesh. */
  triangles: number;
  /** False for a part that could only be treated as a surface. */
  solid: boolean;
  /** For a body that `rules` compared: its part in the report, and its place in that part's `bodies`. */
  body?: { part: number; index: number };
}

/** A fault of the baseline that is gone, with the figures that it had there. */
export interface ResolvedClash
  extends Classification, Pick<ClashPair, 'key' | 'volume' | 'box' | 'note'> {
  /** Described, not indexed, since the part may be gone too. */
  a: NamedPart;
  /** Likewise. */
  b: NamedPart;
  /** The key of its group in the baseline, if that has groups. */
  group?: string;
}

/** A fault of the baseline that this run did not look for. It is handed on to the next. */
export interface UncheckedClash extends ResolvedClash {
  /** As the baseline left it. */
  status: 'active' | 'accepted';
}

/** The result of `findClashes`. */
export interface ClashReport {
  /** The one that was given, or else the greatest of the pairs' own, as a length. */
  tolerance: number;
  /** In the order given, then `against`, and then any bodies that `rules` compared. */
  parts: ReportedPart[];
  /** Clashes, deepest first; then touching pairs; then those within the clearance, nearest first. */
  pairs: ClashPair[];
  /** The faults among the pairs, greatest volume first. */
  groups: ClashGroup[];
  /** The baseline's faults that are gone. Empty without a baseline. */
  resolved: ResolvedClash[];
  /** The baseline's faults that were left out, or could not be tested. They may still be there. */
  unchecked: UncheckedClash[];
  /** The unit that the parts declare. Null if none does, or if they disagree. */
  metersPerUnit: number | null;
  /** Pairs that met a limit or ran out of memory. Any of them may clash. */
  untested: { a: number; b: number; reason: string }[];
  /** Parts so coarsely rounded, as by float32 at map coordinates, that a clash may pass as touching. */
  coarse: number[];
  /** The patterns in `ignore` that match no part, and so may be mistyped. */
  unmatchedPatterns: string[];
  /** Present if there were `rules`. */
  rules?: RulesSummary;
}

// The crossing into the kernel of `classify`.
import type { Vec3 } from '../math/vectors.js';
import { CODE } from './generated/classification.js';
import { copyVec3 } from './held-result.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

link(CODE);

/**
 * 'touching' is no further apart and no deeper than the tolerance. The inside relations and
 * 'duplicate' hold within the same tolerance.
 */
export type Relation =
  'apart' | 'touching' | 'overlapping' | 'a-inside-b' | 'b-inside-a' | 'duplicate';

/** In the order of Relation in kernel/query/classify.ts. */
const RELATIONS: readonly Relation[] = [
  'apart',
  'touching',
  'overlapping',
  'a-inside-b',
  'b-inside-a',
  'duplicate',
];

/** The result of `classify`. */
export interface Classification {
  /** How A relates to B. */
  relation: Relation;
  /** A lower bound of the overlap's depth, which passes the tolerance when the true depth does. */
  depth: number;
  /** A length. 0 when the shapes intersect. */
  distance: number;
  /** In world space: the deepest point found, or else the middle of the narrowest gap. */
  point: Vec3;
}

/** For shapes that are not empty. False, with `out` unchanged, when the steps ran out. */
export function findRelation(
  a: KernelShape,
  b: KernelShape,
  input: Float64Array,
  out: Classification,
): boolean {
  const core = sendInput(input);
  const at = core.exports.classifyShapes(a.ready(), b.ready()) >>> 3;
  const relation = RELATIONS[core.u32[2 * at + 10]];
  if (relation === undefined) return false;
  out.relation = relation;
  out.depth = core.f64[at];
  out.distance = core.f64[at + 1];
  copyVec3(out.point, core.f64, at + 2);
  return true;
}

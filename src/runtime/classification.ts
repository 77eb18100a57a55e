// The crossing into the kernel of `classify`.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/classify.js';
import { copyVec3 } from './held-result.js';
import { OBB } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

const kernel = link(abi.CODE);

/**
 * 'touching' is no further apart and no deeper than the tolerance. The inside relations and
 * 'duplicate' hold within the same tolerance.
 */
export type Relation =
  'apart' | 'touching' | 'overlapping' | 'a-inside-b' | 'b-inside-a' | 'duplicate';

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

/** As `classifyShapes` in kernel/abi/classify.ts takes them. */
export interface ClassifyLimits {
  tolerance: number;
  finest: number;
  reach: number;
  mostSteps: number;
  depthSteps: number;
  /** Bit 0 if A is known to be no deeper in B than the tolerance, and bit 1 likewise for B in A. */
  shallow: number;
}

/** For shapes that are not empty. False, with `out` unchanged, when the steps ran out. */
export function findRelation(
  a: KernelShape,
  b: KernelShape,
  input: Float64Array,
  { tolerance, finest, reach, mostSteps, depthSteps, shallow }: ClassifyLimits,
  out: Classification,
): boolean {
  sendInput(input);
  const found = kernel().exports.classifyShapes(
    a.ready(),
    b.ready(),
    tolerance,
    finest,
    reach,
    mostSteps,
    depthSteps,
    shallow,
  );
  const { f64, u32 } = kernel();
  const at = found >>> 3;
  const relation = abi.RELATION_NAMES[u32[2 * at + abi.CLASSIFICATION_RELATION_WORD]];
  if (relation === 'undecided') return false;
  out.relation = relation;
  out.depth = f64[at + abi.CLASSIFICATION_DEPTH];
  out.distance = f64[at + abi.CLASSIFICATION_DISTANCE];
  copyVec3(out.point, f64, at + abi.CLASSIFICATION_POINT);
  return true;
}

/** Spares a new mesh its build, given one whose triangles lie much where its own do. */
export function borrowTree(mesh: KernelMesh, lender: KernelMesh): void {
  const source = lender.treeAddress(OBB);
  const tree = kernel().allocate(lender.treeBytes(OBB));
  kernel().exports.copyTree(tree.address, source, mesh.address);
  mesh.adoptTree(OBB, tree);
}

// A proof that one solid mesh is not deep in another, which costs the same however widely they touch.
//
// Move each vertex of A by at most the tolerance. Every point of A is then still in A, or was passed
// by its surface, and so is within the tolerance of the moved solid. If that misses B, no point of A
// is deeper in B than the tolerance. The same move frees them, so neither do they cross.
import { shrink } from '../geometry/shrink.js';
import { greatestStretch } from '../math/affine.js';
import { POSE_LENGTH } from '../math/pose.js';
import { borrowTree } from '../runtime/classification.js';
import { OBB } from '../runtime/hierarchy.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { shapesAreWithin } from '../runtime/proximity.js';
import { LIMIT_AT } from '../runtime/query-input.js';

/** A search that outlasts these steps is likely to cost more than shrinking a mesh would. */
const LEAST_STEPS = 32;
const STEPS_PER_TRIANGLE = 1 / 8;

/** A mesh with more than this many times the other's triangles has few of them in the contact. */
const MOST_RATIO = 8;

/** 0 for A, and 1 for B. */
type Side = 0 | 1;

export function isSealedMesh(body: KernelShape): body is KernelMesh {
  return body instanceof KernelMesh && body.isSealed;
}

/** How many steps to give the search before `proveShallow` is tried. */
export function stepsBeforeShrinking(a: KernelMesh, b: KernelMesh): number {
  return LEAST_STEPS + STEPS_PER_TRIANGLE * Math.min(a.triangleCount, b.triangleCount);
}

/** Bit 0 if A is no deeper in B than `length`, and bit 1 likewise for B. A clear bit tells nothing. */
export function proveShallow(
  a: KernelMesh,
  b: KernelMesh,
  input: Float64Array,
  length: number,
): number {
  const mostTriangles = MOST_RATIO * Math.min(a.triangleCount, b.triangleCount);
  const isFreed = (mesh: KernelMesh, side: Side): boolean =>
    mesh.triangleCount <= mostTriangles && partWhenShrunk(a, b, side, input, length);
  return Number(isFreed(a, 0)) | (Number(isFreed(b, 1)) << 1);
}

function partWhenShrunk(
  a: KernelMesh,
  b: KernelMesh,
  side: Side,
  input: Float64Array,
  length: number,
): boolean {
  const mesh = side ? b : a;
  const data = shrink(
    mesh.viewData(),
    length / greatestStretch(input.subarray(side * POSE_LENGTH)),
  );
  if (!data) return false;
  const shrunk = new KernelMesh(data);
  try {
    borrowTree(shrunk, mesh);
    input[LIMIT_AT] = 0;
    return !shapesAreWithin(side ? a : shrunk, side ? shrunk : b, OBB, null, input);
  } finally {
    shrunk.free();
  }
}

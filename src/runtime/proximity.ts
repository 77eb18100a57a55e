// The crossings into the kernel of the queries that ask whether and how near. `input` comes from
// takeInput, and `cache` is a PairCache's state.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/proximity.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { HierarchyKind } from './hierarchy.js';
import type { Address } from './address.js';
import { KernelMesh } from './kernel-mesh.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { LIMIT_AT, sendInput } from './query-input.js';
import { loadCache, storeCache } from './warm-start.js';

const kernel = link(abi.CODE);

/** pointB = pointA + distance * normal, in world space. */
export interface Separation {
  /** A length. 0 when they intersect, and Infinity past `maxDistance`. */
  distance: number;
  /** A nearest point of A. */
  pointA: Vec3;
  /** A nearest point of B. */
  pointB: Vec3;
  /** Unit, from A to B. */
  normal: Vec3;
  /** A's triangle or child, by index; 0 for any other shape. */
  partA: number;
  /** B's triangle or child, by index; 0 for any other shape. */
  partB: number;
}

function copyProximity(out: Separation, address: Address): void {
  const held = holdResult(address, abi.PROXIMITY_BYTES);
  const { f64, u32 } = held;
  out.distance = f64[abi.PROXIMITY_DISTANCE];
  copyVec3(out.pointA, f64, abi.PROXIMITY_POINT_A);
  copyVec3(out.pointB, f64, abi.PROXIMITY_POINT_B);
  copyVec3(out.normal, f64, abi.PROXIMITY_NORMAL);
  out.partA = u32[abi.PROXIMITY_PART_A_WORD];
  out.partB = u32[abi.PROXIMITY_PART_B_WORD];
  releaseResult(held);
}

/** The input's limit is the margin. */
export function shapesAreWithin(
  a: KernelShape,
  b: KernelShape,
  kind: HierarchyKind,
  cache: Uint32Array | null,
  input: Float64Array,
): boolean {
  sendInput(input);
  return sentShapesAreWithin(a, b, kind, cache, input[LIMIT_AT] !== 0);
}

/** Likewise, once the kernel has the poses and the margin. */
export function sentShapesAreWithin(
  a: KernelShape,
  b: KernelShape,
  kind: HierarchyKind,
  cache: Uint32Array | null,
  hasMargin: boolean,
): boolean {
  if (a.isEmpty || b.isEmpty) return false;
  const core = kernel();
  const found =
    a instanceof KernelMesh && b instanceof KernelMesh && !hasMargin
      ? core.exports.meshesIntersect(a.readyWith(kind), b.readyWith(kind), loadCache(core, cache))
      : core.exports.shapesAreWithin(a.ready(), b.ready(), loadCache(core, cache));
  storeCache(core, cache);
  return found !== 0;
}

/** False, with `out` unchanged, beyond the input's limit. */
export function measureDistance(
  a: KernelShape,
  b: KernelShape,
  cache: Uint32Array | null,
  input: Float64Array,
  out: Separation,
): boolean {
  sendInput(input);
  if (a.isEmpty || b.isEmpty) return false;
  const core = kernel();
  const found = core.exports.shapesDistance(a.ready(), b.ready(), loadCache(core, cache));
  storeCache(core, cache);
  if (found !== 0) copyProximity(out, found);
  return found !== 0;
}

export function shapeContainsPoint(shape: KernelShape, input: Float64Array): boolean {
  sendInput(input);
  return !shape.isEmpty && kernel().exports.shapeContainsPoint(shape.readyWithAnyTree()) !== 0;
}

// The crossings into the kernel of `penetration`. The poses have already been sent.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/penetration.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { KernelShape } from './kernel-shape.js';
import { link } from './kernel.js';
import { loadCache, storeCache } from './warm-start.js';

const kernel = link(abi.CODE);

/** Moving B by depth * normal ends the overlap. */
export interface Penetration {
  /** A length. */
  depth: number;
  /** Unit, from A to B, in world space. */
  normal: Vec3;
  /** Whether it is proven that no shorter move does. */
  minimal: boolean;
}

/** What a proof is lent in turn. The last holds 850,000 vertices of B - A. */
const ROOM_BYTES = [2 ** 25, 2 ** 27, 2 ** 29];

/**
 * False if they are apart, and otherwise see `copyPenetration`. Unless both are convex, they must be
 * known to meet, and each mesh must have its hull.
 */
export function measurePenetration(
  a: KernelShape,
  b: KernelShape,
  cache: Uint32Array | null,
): boolean {
  const core = kernel();
  const overlap = core.exports.shapesPenetration(a.ready(), b.ready(), loadCache(core, cache));
  storeCache(core, cache);
  if (overlap === abi.OVERLAP_NEEDS_ROOM) proveInMoreRoom(a, b);
  return overlap !== abi.OVERLAP_NONE;
}

/** Dense, round hulls with almost one centre are nearly as deep in every direction, and all must be tried. */
function proveInMoreRoom(a: KernelShape, b: KernelShape): void {
  const core = kernel();
  for (const bytes of ROOM_BYTES) {
    const room = core.allocate(bytes);
    core.exports.setPolytopeRoom(room.address, bytes);
    const overlap = core.exports.shapesPenetration(a.ready(), b.ready(), 0);
    core.exports.setPolytopeRoom(0, 0);
    core.free(room);
    if (overlap !== abi.OVERLAP_NEEDS_ROOM) return;
  }
}

/** False, with `out` unchanged, if it is endless. */
export function copyPenetration(out: Penetration): boolean {
  const address = abi.PENETRATION_ADDRESS;
  if (kernel().f64[(address >>> 3) + abi.PENETRATION_DEPTH] === Infinity) return false;
  const minimal = kernel().u32[(address >>> 2) + abi.PENETRATION_IS_MINIMAL_WORD] !== 0;
  const held = holdResult(address, abi.PENETRATION_BYTES);
  copyVec3(out.normal, held.f64, abi.PENETRATION_X);
  out.depth = held.f64[abi.PENETRATION_DEPTH] + 0;
  out.minimal = minimal;
  releaseResult(held);
  return true;
}

/** Lends a mesh its hull until it moves. It counts as convex with no dent deeper than `tolerance`. */
export function setMeshHull(mesh: KernelShape, hull: KernelShape, tolerance: number): void {
  kernel().exports.setMeshHull(mesh.ready(), hull.ready(), tolerance);
}

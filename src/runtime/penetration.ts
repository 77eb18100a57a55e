// The crossings into the kernel of `penetration`. The poses have already been sent.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/penetration.js';
import { copyVec3, holdResult, releaseResult } from './held-result.js';
import type { Address } from './address.js';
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

/** For primitives and hulls. Returns what `copyPenetration` reads, or 0 when they are apart. */
export function measureConvexPenetration(
  a: KernelShape,
  b: KernelShape,
  areKnownToMeet: boolean,
  cache: Uint32Array | null,
): Address {
  const core = kernel();
  const known = areKnownToMeet ? 1 : 0;
  const found = core.exports.convexPenetration(a.ready(), b.ready(), known, loadCache(core, cache));
  storeCache(core, cache);
  if (found !== 0 && !isMinimal(found)) proveInMoreRoom(a, b);
  return found;
}

/** Dense, round hulls with almost one centre are nearly as deep in every direction, and all must be tried. */
function proveInMoreRoom(a: KernelShape, b: KernelShape): void {
  const core = kernel();
  for (const bytes of ROOM_BYTES) {
    const room = core.allocate(bytes);
    core.exports.setPolytopeRoom(room.address, bytes);
    const found = core.exports.convexPenetration(a.ready(), b.ready(), 1, 0);
    core.exports.setPolytopeRoom(0, 0);
    core.free(room);
    if (isMinimal(found)) return;
  }
}

function isMinimal(address: Address): boolean {
  return kernel().u32[(address >>> 2) + abi.PENETRATION_IS_MINIMAL_WORD] !== 0;
}

/** For any shapes that meet. A shape other than a mesh is its own hull. */
export function searchPenetration(
  a: KernelShape,
  hullA: KernelShape,
  b: KernelShape,
  hullB: KernelShape,
  enough: number,
): Address {
  return kernel().exports.concavePenetration(
    a.ready(),
    hullA.ready(),
    b.ready(),
    hullB.ready(),
    enough,
  );
}

/** False, with `out` unchanged, if it is endless. */
export function copyPenetration(out: Penetration, address: Address): boolean {
  if (kernel().f64[(address >>> 3) + abi.PENETRATION_DEPTH] === Infinity) return false;
  const minimal = isMinimal(address);
  const held = holdResult(address, abi.PENETRATION_BYTES);
  copyVec3(out.normal, held.f64, abi.PENETRATION_X);
  out.depth = held.f64[abi.PENETRATION_DEPTH] + 0;
  out.minimal = minimal;
  releaseResult(held);
  return true;
}

/** Whether a mesh is a solid with no dent deeper than `tolerance`. */
export function meshFillsHull(mesh: KernelShape, hull: KernelShape, tolerance: number): boolean {
  return kernel().exports.meshFillsHull(mesh.ready(), hull.ready(), tolerance) !== 0;
}

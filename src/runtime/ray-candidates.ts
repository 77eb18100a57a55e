// The crossings into the kernel of a search for the triangles near a ray. One runs at a time.
import type { Vec3 } from '../math/vectors.js';
import * as abi from './generated/ray-candidates.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';

const kernel = link(abi.CODE);

const PROBE_AT = abi.PROBE_ADDRESS >>> 3;
const CANDIDATES_AT = abi.CANDIDATES_ADDRESS >>> 2;

/** A ray in a mesh's own frame. Its origin and direction are finite, and the direction is not zero. */
export interface Probe {
  readonly ray: { origin: Vec3; direction: Vec3 };
  /** How far to each side a triangle may be. */
  readonly radius: number;
  /** 1 if only the fronts of triangles count, -1 if only their backs, and 0 for both. */
  readonly facing: number;
  /** How far along the ray. */
  readonly limit: number;
  /** Whether hits shorten `limit`, so that triangles should come a few at a time, the nearer first. */
  readonly isFirstOnly: boolean;
}

let found = /* @__PURE__ */ new Int32Array(abi.MOST_CANDIDATES);

function takeCandidates(kept: number, added: number): number {
  if (kept + added > found.length) {
    const wider = new Int32Array(2 * (kept + added));
    wider.set(found);
    found = wider;
  }
  const { u32 } = kernel();
  for (let i = 0; i < added; i++) found[kept + i] = u32[CANDIDATES_AT + i];
  return kept + added;
}

/**
 * Hands `visit` every triangle that the probe may touch: all at once, unless it is first-only. Returns
 * how many leaves that opened. The mesh is not empty.
 */
export function visitCandidates(
  mesh: KernelMesh,
  probe: Probe,
  visit: (triangles: Int32Array, count: number) => void,
): number {
  const address = mesh.readyForRays();
  const core = kernel();
  const { f64 } = core;
  const { origin, direction } = probe.ray;
  f64[PROBE_AT + abi.PROBE_ORIGIN] = origin.x;
  f64[PROBE_AT + abi.PROBE_ORIGIN + 1] = origin.y;
  f64[PROBE_AT + abi.PROBE_ORIGIN + 2] = origin.z;
  f64[PROBE_AT + abi.PROBE_DIRECTION] = direction.x;
  f64[PROBE_AT + abi.PROBE_DIRECTION + 1] = direction.y;
  f64[PROBE_AT + abi.PROBE_DIRECTION + 2] = direction.z;
  f64[PROBE_AT + abi.PROBE_RADIUS] = probe.radius;
  f64[PROBE_AT + abi.PROBE_LIMIT] = probe.limit;
  const wanted = probe.isFirstOnly ? 1 : abi.MOST_CANDIDATES;
  let count = takeCandidates(0, core.exports.firstCandidates(address, probe.facing, wanted));
  while (core.u32[2 * PROBE_AT + abi.PROBE_IS_DONE_WORD] === 0) {
    if (probe.isFirstOnly) {
      visit(found, count);
      count = 0;
      core.f64[PROBE_AT + abi.PROBE_LIMIT] = probe.limit;
    }
    count = takeCandidates(count, core.exports.nextCandidates(wanted));
  }
  if (count > 0) visit(found, count);
  return core.u32[2 * PROBE_AT + abi.PROBE_STEPS_WORD];
}

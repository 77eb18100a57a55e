// The kernel's search for triangle pairs, a stretch at a time. `input` comes from takeInput.
import * as abi from './generated/triangle-pairs.js';
import type { HierarchyKind } from './hierarchy.js';
import type { KernelMesh } from './kernel-mesh.js';
import { link } from './kernel.js';
import { sendInput } from './query-input.js';

const kernel = link(abi.CODE);

const WAITING_AT = abi.PAIR_STACK_ADDRESS / 4 + abi.PAIR_STACK_COUNT_WORD;

/** False when there is nothing to search. No other query may run until the search is over. */
export function startPairSearch(
  a: KernelMesh,
  b: KernelMesh,
  kind: HierarchyKind,
  input: Float64Array,
): boolean {
  sendInput(input);
  if (a.isEmpty || b.isEmpty) return false;
  return kernel().exports.startPairSearch(a.readyWith(kind), b.readyWith(kind)) !== 0;
}

/** Returns how many pairs it found: possibly a few more than wanted, or none if the steps ran out. */
export function advancePairSearch(wanted: number, steps: number): number {
  return kernel().exports.advancePairSearch(wanted, steps);
}

export function pairSearchIsFinished(): boolean {
  return kernel().u32[WAITING_AT] === 0;
}

/** Beyond this many pairs, a view to copy from is cheaper than a loop. */
const MOST_COPIED_SINGLY = 24;

/** Copies the first `count` pairs of the last advance, to follow `listed` earlier ones. */
export function copyFoundPairs(count: number, out: Uint32Array, listed: number): void {
  const { u32 } = kernel();
  const from = abi.FOUND_PAIRS_ADDRESS >>> 2;
  if (count > MOST_COPIED_SINGLY) out.set(u32.subarray(from, from + 2 * count), 2 * listed);
  else for (let i = 0; i < 2 * count; i++) out[2 * listed + i] = u32[from + i];
}

/** As copyFoundPairs, for the ends of their cuts. */
export function copyFoundCuts(count: number, out: Float64Array, listed: number): void {
  const { exports, f64 } = kernel();
  for (let pair = 0; pair < count; pair++) {
    const from = exports.cutOfFoundPair(pair) >>> 3;
    for (let i = 0; i < 6; i++) out[6 * (listed + pair) + i] = f64[from + i];
  }
}

/** The pairs of branches that a paused search has yet to visit. Valid until a mesh is deformed. */
export type MeetingProgress = readonly Uint32Array[];

const STACKS_AT = [abi.BRANCHES_A_ADDRESS / 4, abi.BRANCHES_B_ADDRESS / 4];

/** Between two looks at the clock: about 20 microseconds. */
const STEPS_PER_SLICE = 256;

/** Whether two meshes intersect or, if the deadline comes first, how far the search has got. */
export function searchForMeeting(
  a: KernelMesh,
  b: KernelMesh,
  kind: HierarchyKind,
  input: Float64Array,
  progress: MeetingProgress | null,
  deadline: number,
): boolean | MeetingProgress {
  if (!startPairSearch(a, b, kind, input)) return false;
  const { exports, u32 } = kernel();
  if (progress) {
    STACKS_AT.forEach((at, side) => u32.set(progress[side], at));
    u32[WAITING_AT] = progress[0].length;
  }
  do {
    if (exports.advancePairSearch(1, STEPS_PER_SLICE) > 0) return true;
    if (pairSearchIsFinished()) return exports.searchedMeshIsContained() !== 0;
  } while (performance.now() < deadline);
  return STACKS_AT.map((at) => u32.slice(at, at + u32[WAITING_AT]));
}

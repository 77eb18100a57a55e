// A repaired mesh keeps its caller's triangles, and a winding for each: see MeshData.
import { allocate, copyOf } from './allocate.js';

/** The most that a winding's seven bits can count. */
const MOST_COPIES = 127;

export const AS_GIVEN: Uint8Array = /* @__PURE__ */ new Uint8Array();

export function windingOf(count: number, isTurned: boolean): number {
  return 2 * Math.min(count, MOST_COPIES) + Number(isTurned);
}

/** Swaps the corners that the windings say to swap, so a second call undoes the first. */
export function turned(indices: Uint32Array, windings: Uint8Array): Uint32Array {
  if (windings.length === 0) return indices;
  const swapped = copyOf(Uint32Array, indices);
  for (let triangle = 0; triangle < windings.length; triangle++) {
    if ((windings[triangle] & 1) === 0) continue;
    swapped[3 * triangle + 1] = indices[3 * triangle + 2];
    swapped[3 * triangle + 2] = indices[3 * triangle + 1];
  }
  return swapped;
}

/** Each of the turned triangles as often as it counts: the surface that bounds the solid. */
export function counted(indices: Uint32Array, windings: Uint8Array): Uint32Array {
  if (windings.length === 0) return indices;
  const skin = allocate(
    Uint32Array,
    3 * windings.reduce((sum, winding) => sum + (winding >> 1), 0),
  );
  for (let triangle = 0, at = 0; at < skin.length; triangle++) {
    for (let i = 0; i < 3 * (windings[triangle] >> 1); i++) {
      skin[at++] = indices[3 * triangle + (i % 3)];
    }
  }
  return skin;
}

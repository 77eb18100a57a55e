import { allocate } from '../../geometry/allocate.js';
import { following } from '../../geometry/half-edges.js';
import { allocateSlots, mix, randomSeed } from '../../geometry/hash.js';

/** The distinct triangles with three distinct corners. Half-edge h leaves `corners[h]`. */
export interface Faces {
  corners: Uint32Array;
  /** How often each was given as it is stored, less how often reversed. */
  copies: Int32Array;
  /** The corners of the triangles that repeat one: segments and points. */
  collapsed: number[];
}

export function findFaces(indices: Uint32Array): Faces {
  const corners = allocate(Uint32Array, indices.length);
  const copies = allocate(Int32Array, indices.length / 3);
  const collapsed: number[] = [];
  // A slot holds 1 + a face, or 0 when empty.
  const slots = allocateSlots(copies.length);
  const mask = slots.length - 1;
  const seed = randomSeed();
  let count = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const lowest = Math.min(indices[i], indices[i + 1], indices[i + 2]);
    const first = indices[i] === lowest ? i : indices[i + 1] === lowest ? i + 1 : i + 2;
    const b = indices[following(first)];
    const c = indices[following(following(first))];
    if (b === lowest || c === lowest || b === c) {
      collapsed.push(lowest, b, c);
      continue;
    }
    const hash = mix(mix(mix(seed, lowest), Math.min(b, c)), Math.max(b, c));
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) {
        corners[3 * count] = lowest;
        corners[3 * count + 1] = b;
        corners[3 * count + 2] = c;
        slots[slot] = ++count;
      }
      const face = slots[slot] - 1;
      const isSame = corners[3 * face + 1] === b && corners[3 * face + 2] === c;
      const isReversed = corners[3 * face + 1] === c && corners[3 * face + 2] === b;
      if (corners[3 * face] !== lowest || !(isSame || isReversed)) continue;
      copies[face] += isSame ? 1 : -1;
      break;
    }
  }
  return { corners: corners.subarray(0, 3 * count), copies: copies.subarray(0, count), collapsed };
}

/** For each half-edge, the next on the same edge, round a ring. An open edge's is itself. */
export function findRings(corners: Uint32Array): Uint32Array {
  const rings = allocate(Uint32Array, corners.length);
  const slots = allocateSlots(corners.length);
  const mask = slots.length - 1;
  const seed = randomSeed();
  for (let edge = 0; edge < corners.length; edge++) {
    const from = corners[edge];
    const to = corners[following(edge)];
    rings[edge] = edge;
    const hash = mix(mix(seed, Math.min(from, to)), Math.max(from, to));
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const first = (slots[slot] ||= edge + 1) - 1;
      const p = corners[first];
      const q = corners[following(first)];
      if (!((p === to && q === from) || (p === from && q === to))) continue;
      rings[edge] = rings[first];
      rings[first] = edge;
      break;
    }
  }
  return rings;
}

import { allocate } from '../allocate.js';
import { following } from '../half-edges.js';
import { allocateSlots, mix, randomSeed } from '../hash.js';

/** The distinct triangles with three distinct corners, each as it was first given. */
export interface Faces {
  corners: Uint32Array;
  /** The triangle that each was first given as. */
  firsts: Uint32Array;
  /** How often each was given as it is stored, less how often reversed. */
  copies: Int32Array;
  /** For each triangle, 1 + its face, negated if reversed. 0 for one that repeats a corner. */
  ofTriangle: Int32Array;
}

export function findFaces(indices: Uint32Array): Faces {
  const corners = allocate(Uint32Array, indices.length);
  const firsts = allocate(Uint32Array, indices.length / 3);
  const copies = allocate(Int32Array, firsts.length);
  const ofTriangle = allocate(Int32Array, firsts.length);
  // A slot holds 1 + a face, or 0 when empty.
  const slots = allocateSlots(firsts.length);
  const mask = slots.length - 1;
  const seed = randomSeed();
  let count = 0;
  for (let triangle = 0; triangle < firsts.length; triangle++) {
    const a = indices[3 * triangle];
    const b = indices[3 * triangle + 1];
    const c = indices[3 * triangle + 2];
    if (a === b || b === c || c === a) continue;
    const hash = mix(mix(mix(seed, Math.min(a, b, c)), Math.max(a, b, c)), a + b + c);
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) {
        corners[3 * count] = a;
        corners[3 * count + 1] = b;
        corners[3 * count + 2] = c;
        firsts[count] = triangle;
        slots[slot] = ++count;
      }
      const face = slots[slot] - 1;
      const way = compareCorners(corners, 3 * face, a, b, c);
      if (way === 0) continue;
      copies[face] += way;
      ofTriangle[triangle] = way * (face + 1);
      break;
    }
  }
  return {
    corners: corners.subarray(0, 3 * count),
    firsts: firsts.subarray(0, count),
    copies: copies.subarray(0, count),
    ofTriangle,
  };
}

/** 1 if the corners from `at` are a, b, c in that cyclic order, -1 if reversed, and otherwise 0. */
function compareCorners(corners: Uint32Array, at: number, a: number, b: number, c: number): number {
  const first = corners[at] === a ? at : corners[at + 1] === a ? at + 1 : at + 2;
  if (corners[first] !== a) return 0;
  const second = corners[following(first)];
  const third = corners[following(following(first))];
  return Number(second === b && third === c) - Number(second === c && third === b);
}

/** The edges that join the same two vertices, either way. */
export interface Rings {
  /** For each edge, the next round its ring. An open edge's is itself. */
  next: Uint32Array;
  /** For each edge, the lowest of its ring. */
  heads: Uint32Array;
}

/** A counting sort by the lower vertex, of edges given as from, to pairs. */
export function findRings(vertexCount: number, ends: Uint32Array): Rings {
  const count = ends.length / 2;
  const starts = allocate(Uint32Array, vertexCount + 1);
  for (let i = 0; i < ends.length; i += 2) starts[Math.min(ends[i], ends[i + 1]) + 1]++;
  for (let vertex = 0; vertex < vertexCount; vertex++) starts[vertex + 1] += starts[vertex];
  const order = allocate(Uint32Array, count);
  for (let i = 0; i < ends.length; i += 2) order[starts[Math.min(ends[i], ends[i + 1])]++] = i / 2;

  const next = allocate(Uint32Array, count);
  const heads = allocate(Uint32Array, count);
  // For each higher vertex, 1 + the head of the last ring that ran to it.
  const latest = allocate(Uint32Array, vertexCount);
  for (let i = 0; i < count; i++) {
    const edge = order[i];
    const high = Math.max(ends[2 * edge], ends[2 * edge + 1]);
    let head = latest[high] - 1;
    if (head < 0 || ends[2 * head] + ends[2 * head + 1] !== ends[2 * edge] + ends[2 * edge + 1]) {
      head = next[edge] = edge;
      latest[high] = edge + 1;
    }
    heads[edge] = head;
    next[edge] = next[head];
    next[head] = edge;
  }
  return { next, heads };
}

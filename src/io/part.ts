import type { Scene } from './context.js';

/** One piece of a model, in the file's own coordinates and at the file's own precision. */
export interface Part {
  /** Empty when the file gives none. Untrusted text. */
  name: string;
  /** x, y, z for each vertex. All finite, and all used by a triangle. */
  positions: Float32Array | Float64Array;
  /** Three vertices for each triangle, wound as in the file. */
  indices: Uint32Array;
}

/** A part whose triangles each have three vertices of their own. */
export function unindexedPart(name: string, positions: Part['positions']): Part {
  const indices = new Uint32Array(positions.length / 3);
  for (let i = 0; i < indices.length; i++) indices[i] = i;
  return { name, positions, indices };
}

/** For the formats that declare no units, axes or instances. */
export function plainScene(parts: Part[]): Scene {
  return {
    parts: parts.map(({ name, ...mesh }) => ({ name, mesh, pose: null })),
    metersPerUnit: null,
    up: null,
  };
}

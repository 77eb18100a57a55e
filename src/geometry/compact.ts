// Dropping the vertices that no triangle uses. A `scratch` has a zero for each vertex and is left
// so; with one, the cost follows the number of triangles alone.
import { allocate } from './allocate.js';

export interface Triangles {
  positions: Float64Array;
  indices: Uint32Array;
}

/** The very same arrays if every vertex is used, and otherwise as `inOrderOfUse`. */
export function compact(
  { positions, indices }: Triangles,
  scratch: Uint32Array = allocate(Uint32Array, positions.length / 3),
): Triangles {
  const count = numberByUse(indices, scratch);
  if (3 * count < positions.length) return gather(positions, indices, scratch, count);
  scratch.fill(0);
  return { positions, indices };
}

/** A copy that has only the used vertices, in the order that the triangles first use them. */
export function inOrderOfUse(
  { positions, indices }: { positions: ArrayLike<number>; indices: Uint32Array },
  scratch: Uint32Array = allocate(Uint32Array, positions.length / 3),
): Triangles {
  return gather(positions, indices, scratch, numberByUse(indices, scratch));
}

/** Numbers the used vertices from 1, and returns how many there are. */
function numberByUse(indices: Uint32Array, numbers: Uint32Array): number {
  let count = 0;
  for (let i = 0; i < indices.length; i++) numbers[indices[i]] ||= ++count;
  return count;
}

/** Clears `numbers` again. */
function gather(
  positions: ArrayLike<number>,
  indices: Uint32Array,
  numbers: Uint32Array,
  count: number,
): Triangles {
  const used = allocate(Float64Array, 3 * count);
  const renumbered = allocate(Uint32Array, indices.length);
  const sources = allocate(Uint32Array, count);
  for (let i = 0; i < indices.length; i++) {
    renumbered[i] = numbers[indices[i]] - 1;
    sources[renumbered[i]] = indices[i];
  }
  for (let vertex = 0; vertex < count; vertex++) {
    const source = sources[vertex];
    for (let axis = 0; axis < 3; axis++) used[3 * vertex + axis] = positions[3 * source + axis];
    numbers[source] = 0;
  }
  return { positions: used, indices: renumbered };
}

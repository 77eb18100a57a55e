import { allocate, concatenate } from '../geometry/allocate.js';
import { findFaces } from '../geometry/repair/faces.js';
import { counted } from '../geometry/windings.js';

/**
 * The triangles that bound a repaired solid. A face that bounds nothing must be covered too, so it
 * is added facing both ways, which changes no winding number.
 */
export function skinAndFins(indices: Uint32Array, windings: Uint8Array): Uint32Array {
  if (windings.length === 0) return indices;
  const { ofTriangle, firsts } = findFaces(indices);
  const isListed = allocate(Uint8Array, firsts.length + 1);
  windings.forEach((winding, triangle) => {
    if (winding >> 1) isListed[Math.abs(ofTriangle[triangle])] = 1;
  });
  const fins: number[] = [];
  windings.forEach((winding, triangle) => {
    const face = Math.abs(ofTriangle[triangle]);
    if (winding >> 1 || (face > 0 && isListed[face])) return;
    isListed[face] = 1;
    const [a, b, c] = indices.subarray(3 * triangle, 3 * triangle + 3);
    fins.push(a, b, c, a, c, b);
  });
  return concatenate(Uint32Array, [counted(indices, windings), Uint32Array.from(fins)]);
}

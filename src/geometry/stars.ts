import { allocate } from './allocate.js';
import type { Triangles } from './compact.js';
import { through } from './mesh-data.js';
import { findBoundary } from './topology.js';
import { weld } from './weld.js';

/**
 * Names the star of triangles round each vertex: 1 + the first vertex at its position, negated if
 * an edge there is open.
 */
export function findStars({ positions, indices }: Triangles): Int32Array {
  const { remap, positions: distinct } = weld(positions);
  const names = allocate(Int32Array, distinct.length / 3);
  for (let vertex = remap.length; vertex > 0; vertex--) names[remap[vertex - 1]] = vertex;
  for (const point of findBoundary(names.length, through(remap, indices))) {
    names[point] = -Math.abs(names[point]);
  }
  const stars = allocate(Int32Array, remap.length);
  for (let vertex = 0; vertex < stars.length; vertex++) stars[vertex] = names[remap[vertex]];
  return stars;
}

import type { MeshData } from '../runtime/kernel-mesh.js';
import { allocate } from './allocate.js';
import { mergeNearVertices } from './cluster.js';
import type { Triangles } from './compact.js';
import { through } from './mesh-data.js';
import { inDiagonals, SEAM_WIDTH } from './seams.js';
import { countTo, gapBetween } from './stitch.js';
import { cancelOpposites, findBoundary, findShells } from './topology.js';
import { counted } from './windings.js';

/**
 * A closed solid whose vertices have each moved inward by at most `length`. It may pass through
 * itself. null if it has seams that merging vertices does not close, since the move would open them.
 */
export function shrink(mesh: MeshData, length: number): MeshData | null {
  const { positions: given, windings } = mesh;
  const closed = closeSeams({ positions: given, indices: mesh.indices }, windings);
  if (!closed || !(length > closed.shift)) return null;
  const { indices } = closed;
  const step = length - closed.shift;
  const positions = sumNormals({ positions: given, indices });
  for (let at = 0; at < positions.length; at += 3) {
    const size = Math.sqrt(positions[at] ** 2 + positions[at + 1] ** 2 + positions[at + 2] ** 2);
    const scale = size > 0 ? step / size : 0;
    for (let i = at; i < at + 3; i++) positions[i] = given[i] - scale * positions[i];
  }
  return {
    positions,
    indices,
    shells: findShells(positions.length / 3, indices),
    boundary: new Uint32Array(),
    windings: windings.slice(),
    solid: true,
    fillsInverted: true,
    leaky: false,
    rayLead: 1,
  };
}

/** `shift` is the furthest that a corner has moved. */
function closeSeams(
  { positions, indices }: Triangles,
  windings: Uint8Array,
): { indices: Uint32Array; shift: number } | null {
  const vertexCount = positions.length / 3;
  const open = findBoundary(vertexCount, counted(indices, windings));
  if (open.length === 0) return { indices: indices.slice(), shift: 0 };
  const merged = open.slice();
  mergeNearVertices(inDiagonals(positions, indices), merged, SEAM_WIDTH);
  if (cancelOpposites(vertexCount, merged).length > 0) return null;
  const leaders = countTo(vertexCount);
  let shift = 0;
  open.forEach((vertex, i) => {
    leaders[vertex] = merged[i];
    shift = Math.max(shift, gapBetween(positions, vertex, merged[i]));
  });
  return { indices: through(leaders, indices), shift };
}

/** Each face's unit normal counts by the chord of its corner, so slivers do not outvote the rest. */
function sumNormals({ positions: p, indices }: Triangles): Float64Array {
  const sums = allocate(Float64Array, p.length);
  for (let at = 0; at < indices.length; at += 3) {
    // prettier-ignore
    const a = 3 * indices[at], b = 3 * indices[at + 1], c = 3 * indices[at + 2],
      ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
      vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2],
      nx = uy * vz - uz * vy, ny = uz * vx - ux * vz, nz = ux * vy - uy * vx,
      uu = ux * ux + uy * uy + uz * uz, vv = vx * vx + vy * vy + vz * vz,
      uv = ux * vx + uy * vy + uz * vz, ww = uu + vv - 2 * uv;
    const twiceArea = Math.sqrt(nx * nx + ny * ny + nz * nz);
    for (let corner = 0; corner < 3; corner++) {
      const dot = corner === 0 ? uv : corner === 1 ? uu - uv : vv - uv;
      const squares = corner === 0 ? uu * vv : corner === 1 ? uu * ww : vv * ww;
      const weight = Math.sqrt(1 - dot / Math.sqrt(squares)) / twiceArea;
      if (!(weight < Infinity)) continue;
      const to = 3 * indices[at + corner];
      sums[to] += weight * nx;
      sums[to + 1] += weight * ny;
      sums[to + 2] += weight * nz;
    }
  }
  return sums;
}

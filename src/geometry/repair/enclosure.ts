// What the kernel needs to tell the inside of a repaired mesh. Cracks are left out of its boundary
// and its shells, so that a query does not pay for each of them.
import { addToGroup } from '../../math/grouping.js';
import type { MeshData } from '../../runtime/kernel-mesh.js';
import type { Triangles } from '../compact.js';
import { findRoot, joinSets } from '../disjoint-sets.js';
import { connectVertices, findBoundary, findShells } from '../topology.js';
import { counted } from '../windings.js';
import type { Outlines } from './outlines.js';
import type { Patchwork } from './patches.js';
import { findRims, type Rim } from './rims.js';

/** How seldom a vote of rays may go wrong, because most of them slipped through cracks. */
const MOST_MISCOUNTS = 1e-9;

/** Where more rays than this would slip, their vote is too slow to be worth taking. */
const MOST_SLIPS = 1 / 8;

/** With a greater share of the edges still open, leaving out the cracks would save little. */
const MOST_OPEN = 1 / 4;

/** The axes and diagonals of a cube, along which a cracked shell's furthest pieces are chosen. */
// prettier-ignore
const DIRECTIONS = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1], [1, 1, -1], [1, -1, 1], [-1, 1, 1]];

export type Enclosure = Pick<MeshData, 'shells' | 'boundary' | 'leaky' | 'rayLead'>;

/** Every open edge is taken for a hole's, so this stays right however the vertices move. */
export function encloseExactly({ positions, indices }: Triangles, windings: Uint8Array): Enclosure {
  const vertexCount = positions.length / 3;
  const boundary = findBoundary(vertexCount, counted(indices, windings));
  const shells = findShells(vertexCount, indices);
  return { shells, boundary, leaky: boundary.length > 0, rayLead: 1 };
}

/** The rims of the weighted faces, less those that are only the remains of a crack. */
export function findHoles(mesh: Patchwork, weights: Int32Array): Rim[] {
  const open = mesh.boundaryOf([...mesh.patches.keys()], (_, f) => weights[f] * mesh.turns[f]);
  return findRims(mesh.outlines, open).filter((rim) => rim.area > rim.slack * rim.perimeter);
}

/** `triangles` have been turned as `windings` says. `listHoles` is called only if need be. */
export function enclose(
  outlines: Outlines,
  triangles: Triangles,
  windings: Uint8Array,
  listHoles: () => Rim[],
): Enclosure {
  const slips = outlines.hasCracks ? shareOfCracks(outlines) : 1;
  const { next } = outlines.rings;
  let openCount = 0;
  for (let edge = 0; edge < next.length; edge++) if (next[edge] === edge) openCount++;
  const isSheetLike = openCount > MOST_OPEN * next.length;
  if (!(slips <= MOST_SLIPS) || isSheetLike) return encloseExactly(triangles, windings);

  const rayLead = Math.max(2, Math.ceil(Math.log(MOST_MISCOUNTS) / Math.log(slips)));
  const ends = listHoles().flatMap(({ edges }) => edges.flatMap(({ from, to }) => [from, to]));
  if (ends.length > 0) {
    // Each ray of a vote visits the holes' edges, which may be more work than one visit to all.
    const exact = encloseExactly(triangles, windings);
    if (exact.boundary.length <= rayLead * ends.length) return exact;
  }
  const shells = sampleShells(outlines, triangles.indices);
  return { shells, boundary: Uint32Array.from(ends), leaky: ends.length > 0, rayLead };
}

/** About how often a ray that should cross the surface meets a crack instead. */
function shareOfCracks({ areas, heights, slacks }: Outlines): number {
  let cracks = 0;
  let whole = 0;
  for (let face = 0; face < areas.length; face++) {
    whole += areas[face];
    cracks += areas[face] * Math.min(1, (3 * slacks[face]) / heights[face] || 0);
  }
  return cracks / whole;
}

/** Pieces that only cracks part are one shell. Its furthest pieces speak for it, and not just one. */
function sampleShells(outlines: Outlines, indices: Uint32Array): Uint32Array {
  const { points, leaders, ends, sides, faces } = outlines;
  const sets = connectVertices(leaders.length, indices);
  const pieces = findShells(leaders.length, indices, sets);
  for (let vertex = 0; vertex < leaders.length; vertex++) joinSets(sets, leaders[vertex], vertex);
  for (let edge = 0; edge < sides.length; edge++) {
    const corner = faces.corners[sides[edge]];
    if (ends[2 * edge] !== corner) joinSets(sets, ends[2 * edge], corner);
  }
  const shells = new Map<number, number[]>();
  for (const piece of pieces) addToGroup(shells, findRoot(sets, piece), piece);

  const chosen = [...shells.values()].flatMap((shell) =>
    shell.length <= 2 * DIRECTIONS.length
      ? shell
      : DIRECTIONS.flatMap(([x, y, z]) => {
          let [lowest, highest, low, high] = [0, 0, Infinity, -Infinity];
          for (const piece of shell) {
            const height =
              x * points[3 * piece] + y * points[3 * piece + 1] + z * points[3 * piece + 2];
            if (height < low) lowest = piece;
            if (height > high) highest = piece;
            low = Math.min(low, height);
            high = Math.max(high, height);
          }
          return [lowest, highest];
        }),
  );
  return Uint32Array.from(new Set(chosen));
}

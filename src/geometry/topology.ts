import { allocate } from './allocate.js';
import { findRoot, separateSets, unite } from './disjoint-sets.js';

/** Disjoint sets of the vertices that triangles connect. */
export function connectVertices(vertexCount: number, indices: Uint32Array): Int32Array {
  const parents = separateSets(vertexCount);
  for (let i = 0; i < indices.length; i += 3) {
    const root = unite(parents, findRoot(parents, indices[i]), findRoot(parents, indices[i + 1]));
    unite(parents, root, findRoot(parents, indices[i + 2]));
  }
  return parents;
}

/** The root of each set of triangles connected through shared vertices, in ascending order. */
export function findShells(
  vertexCount: number,
  indices: Uint32Array,
  parents = connectVertices(vertexCount, indices),
): Uint32Array {
  const used = allocate(Uint8Array, vertexCount);
  for (let i = 0; i < indices.length; i += 3) used[indices[i]] = 1;
  // A set of one is a shell only if some triangle has collapsed on to it.
  const isShell = (vertex: number): boolean =>
    parents[vertex] < -1 || (parents[vertex] < 0 && used[vertex] > 0);

  let count = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    if (isShell(vertex)) count++;
  }
  const shells = allocate(Uint32Array, count);
  for (let vertex = 0, shell = 0; shell < count; vertex++) {
    if (isShell(vertex)) shells[shell++] = vertex;
  }
  return shells;
}

/**
 * The directed edges that no opposite edge cancels, as from, to pairs in the direction of their
 * triangles. An edge left over several times is listed as often. Empty for a closed mesh.
 */
export function findBoundary(vertexCount: number, indices: Uint32Array): Uint32Array {
  return cancelEdges(bucketEdges(vertexCount, indices, 3));
}

/** As findBoundary, or null if two triangles run the same way along one edge. */
export function findManifoldBoundary(
  vertexCount: number,
  indices: Uint32Array,
): Uint32Array | null {
  const buckets = bucketEdges(vertexCount, indices, 3);
  const { ends, entries } = buckets;
  // For each entry, 1 + the last bucket that held it.
  const seenIn = allocate(Uint32Array, 2 * vertexCount);
  let unpaired = 0;
  for (let low = 0, i = 0; low < vertexCount; low++) {
    for (const end = ends[low]; i < end; i++) {
      const entry = entries[i];
      if (seenIn[vertexCount + entry] === low + 1) return null;
      seenIn[vertexCount + entry] = low + 1;
      unpaired += seenIn[vertexCount + ~entry] === low + 1 ? -1 : 1;
    }
  }
  return unpaired > 0 ? cancelEdges(buckets) : new Uint32Array();
}

/** As findBoundary, for a list of from, to pairs. */
export function cancelOpposites(vertexCount: number, edges: Uint32Array): Uint32Array {
  return cancelEdges(bucketEdges(vertexCount, edges, 2));
}

/** Edges grouped by their lower vertex. */
interface EdgeBuckets {
  /** Where each vertex's entries end, and the next one's begin. */
  ends: Uint32Array;
  /** The higher vertex of an edge that runs to it, or its complement if the edge runs from it. */
  entries: Int32Array;
}

function cancelEdges(buckets: EdgeBuckets): Uint32Array {
  const edges = allocate(Uint32Array, 2 * cancelWithinBuckets(buckets));
  const { ends, entries } = buckets;
  for (let low = 0, i = 0; 2 * i < edges.length; low++) {
    for (; i < ends[low]; i++) {
      const entry = entries[i];
      edges[2 * i] = entry < 0 ? ~entry : low;
      edges[2 * i + 1] = entry < 0 ? low : entry;
    }
  }
  return edges;
}

/**
 * A counting sort, so a vertex shared by a million triangles costs no more than any other.
 * `corners` holds triangles (`size` 3) or single edges (`size` 2).
 */
function bucketEdges(vertexCount: number, corners: Uint32Array, size: 2 | 3): EdgeBuckets {
  const edgesEach = size === 3 ? 3 : 1;
  const ends = allocate(Uint32Array, vertexCount);
  for (let first = 0; first < corners.length; first += size) {
    for (let k = 0; k < edgesEach; k++) {
      const from = corners[first + k];
      const to = corners[k === 2 ? first : first + k + 1];
      if (from !== to) ends[Math.min(from, to)]++;
    }
  }
  // Each bucket's end starts at its beginning and advances as the bucket fills.
  let total = 0;
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const count = ends[vertex];
    ends[vertex] = total;
    total += count;
  }
  const entries = allocate(Int32Array, total);
  for (let first = 0; first < corners.length; first += size) {
    for (let k = 0; k < edgesEach; k++) {
      const from = corners[first + k];
      const to = corners[k === 2 ? first : first + k + 1];
      if (from < to) entries[ends[from]++] = to;
      else if (to < from) entries[ends[to]++] = ~from;
    }
  }
  return { ends, entries };
}

/** Drops opposite pairs of entries, closes the gaps, and returns how many entries are left. */
function cancelWithinBuckets({ ends, entries }: EdgeBuckets): number {
  // Edges to each higher vertex minus edges from it. All zero again after each bucket.
  const surplus = allocate(Int32Array, ends.length);
  let kept = 0;
  for (let low = 0, start = 0; low < ends.length; low++) {
    const end = ends[low];
    for (let i = start; i < end; i++) {
      const entry = entries[i];
      const sign = entry >> 31;
      surplus[entry ^ sign] += sign | 1;
    }
    for (let i = start; i < end; i++) {
      const entry = entries[i];
      const sign = entry >> 31;
      if (surplus[entry ^ sign] * (sign | 1) <= 0) continue;
      surplus[entry ^ sign] -= sign | 1;
      entries[kept++] = entry;
    }
    ends[low] = kept;
    start = end;
  }
  return kept;
}

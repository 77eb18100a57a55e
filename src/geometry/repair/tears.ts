// Where a lost face met two others or more, its edges are not open: they only have one face fewer.
// So the open part of its rim has two loose ends, and the rest is the shortest way between them.
import { cross, dot, length, subtract, vertexAt } from '../../math/vec3.js';
import { allocate } from '../allocate.js';
import { faceOf } from '../half-edges.js';
import { gapBetween } from '../stitch.js';
import { FOLDED_COSINE, isOpenRing, type Outlines } from './outlines.js';
import { STRAIGHT_SINE } from './rims.js';

/** How many edges are tried from one loose end, which keeps the work linear. */
const MOST_STEPS = 512;

/** The heads of the rings that have lost a face, and are not open. */
export function findTears(outlines: Outlines): Set<number> {
  const { leaders, ends, sides, rings, normals } = outlines;
  const tears = new Set<number>();
  // Every face's edges make a loop, so rims end only where more than two faces meet.
  if (rings.next.every((edge, i) => rings.next[edge] === i)) return tears;
  const edges = { ends, sources: sides };
  // For each vertex at an odd number of open edges, 1 + one of them.
  const looseEnds = allocate(Uint32Array, leaders.length);
  const isClosed = allocate(Uint8Array, sides.length);
  for (let edge = 0; edge < sides.length; edge++) {
    if (rings.heads[edge] !== edge) continue;
    if (!isOpenRing(edges, rings, normals, edge)) isClosed[edge] = 1;
    else for (const end of [0, 1]) toggle(looseEnds, ends[2 * edge + end], edge + 1);
  }
  let links: Links | undefined;
  for (let vertex = 0; vertex < looseEnds.length; vertex++) {
    if (looseEnds[vertex] === 0) continue;
    links ??= linkEnds(outlines, isClosed);
    for (const ring of findWay(outlines, links, looseEnds, vertex)) tears.add(ring);
  }
  return tears;
}

function toggle(values: Uint32Array, at: number, value: number): void {
  values[at] = values[at] ? 0 : value;
}

/** For each vertex, a list of the edges' ends that lie at it, which ends with -1. */
interface Links {
  first: Int32Array;
  next: Int32Array;
}

function linkEnds({ leaders, ends }: Outlines, isListed: Uint8Array): Links {
  const first = allocate(Int32Array, leaders.length).fill(-1);
  const next = allocate(Int32Array, ends.length);
  for (let end = 0; end < ends.length; end++) {
    if (!isListed[end >> 1]) continue;
    next[end] = first[ends[end]];
    first[ends[end]] = end;
  }
  return { first, next };
}

/** Dijkstra's search for the nearest other loose end. Returns the edges that lead there. */
function findWay(
  { points, ends, sides, normals }: Outlines,
  { first, next }: Links,
  looseEnds: Uint32Array,
  start: number,
): number[] {
  const open = looseEnds[start] - 1;
  const from = vertexAt(points, ends[2 * open]);
  const along = subtract(vertexAt(points, ends[2 * open + 1]), from);
  // The lost face did not lie on the one that is left at the open edge.
  const isFolded = (vertex: number): boolean => {
    const spoke = subtract(vertexAt(points, vertex), from);
    const normal = cross(along, spoke);
    if (length(normal) <= STRAIGHT_SINE * length(along) * length(spoke)) return false;
    return dot(normal, vertexAt(normals, faceOf(sides[open]))) > FOLDED_COSINE * length(normal);
  };
  const reached = new Set<number>();
  const queue = [{ vertex: start, distance: 0, way: [] as number[] }];
  for (let left = MOST_STEPS, step; left > 0 && (step = queue.pop());) {
    const { vertex, distance, way } = step;
    if (vertex !== start && looseEnds[vertex] > 0) return way;
    if (reached.has(vertex)) continue;
    reached.add(vertex);
    for (let end = first[vertex]; end >= 0 && left-- > 0; end = next[end]) {
      const other = ends[end ^ 1];
      if (reached.has(other) || isFolded(other)) continue;
      const further = distance + gapBetween(points, vertex, other);
      queue.push({ vertex: other, distance: further, way: [...way, end >> 1] });
    }
    queue.sort((p, q) => q.distance - p.distance);
  }
  return [];
}

import { allocate } from '../../geometry/allocate.js';
import { squaredDistanceToSegment } from '../../geometry/zipper.js';
import { hasCode } from '../../math/errors.js';
import { overlapsAmong } from '../overlaps.js';

/** The widest crack, in diagonals: what coarse faces, meshed one by one, leave along a curve. */
export const CRACK_WIDTH = 5e-3;

/** A crack is also narrower than this share of the edge beside it, or small holes would be cracks. */
const CRACK_ASPECT = 1 / 4;

/** The two sides of a crack are within 45° of parallel. */
const LEAST_COSINE = Math.SQRT1_2;

export interface Cracks {
  /** For each edge, the one across the crack, or -1. */
  partners: Int32Array;
  /** 1 where the partner runs the other way, as it does between faces that agree. */
  areOpposed: Uint8Array;
  costs: Float64Array;
  lengths: Float64Array;
}

/**
 * Finds what lies beside the middle of each of `edges` (from, to pairs; `points` are in diagonals).
 * The partner is the edge of least `cost`, which is Infinity to refuse one.
 */
export function findCracks(
  points: Float64Array,
  edges: Uint32Array,
  cost: (edge: number, other: number, gap: number, isOpposed: boolean) => number,
): Cracks {
  const count = edges.length / 2;
  const partners = allocate(Int32Array, count).fill(-1);
  const areOpposed = allocate(Uint8Array, count);
  const lengths = allocate(Float64Array, count);
  const costs = allocate(Float64Array, count).fill(Infinity);
  const reachOf = (edge: number): number => Math.min(CRACK_WIDTH, CRACK_ASPECT * lengths[edge]);

  // The points, followed by the middle of each edge.
  const probes = allocate(Float64Array, points.length + 3 * count);
  probes.set(points);
  const ways = allocate(Float64Array, 3 * count);
  const dot = (i: number, j: number): number =>
    ways[3 * i] * ways[3 * j] +
    ways[3 * i + 1] * ways[3 * j + 1] +
    ways[3 * i + 2] * ways[3 * j + 2];
  const boxes = allocate(Float64Array, 6 * count);
  for (let edge = 0; edge < count; edge++) {
    const from = 3 * edges[2 * edge];
    const to = 3 * edges[2 * edge + 1];
    for (let axis = 0; axis < 3; axis++)
      ways[3 * edge + axis] = points[to + axis] - points[from + axis];
    lengths[edge] = Math.sqrt(dot(edge, edge));
    for (let axis = 0; axis < 3; axis++) {
      const middle = points[from + axis] + ways[3 * edge + axis] / 2;
      const half = Math.max(Math.abs(ways[3 * edge + axis]) / 2, reachOf(edge));
      probes[points.length + 3 * edge + axis] = middle;
      boxes[6 * edge + axis] = middle - half;
      boxes[6 * edge + 3 + axis] = middle + half;
    }
  }

  const near = nearEdges(boxes);
  for (let i = 0; i < near.length; i++) {
    const edge = near[i];
    const other = near[i ^ 1];
    const alignment = dot(edge, other);
    if (Math.abs(alignment) <= LEAST_COSINE * lengths[edge] * lengths[other]) continue;
    const middle = points.length / 3 + edge;
    const gap = Math.sqrt(
      squaredDistanceToSegment(probes, middle, edges[2 * other], edges[2 * other + 1]),
    );
    if (gap > reachOf(edge)) continue;
    const price = cost(edge, other, gap, alignment < 0);
    // Ties go by index, because the pairs come in no set order.
    if (price < costs[edge] || (price === costs[edge] && other < partners[edge])) {
      costs[edge] = price;
      partners[edge] = other;
      areOpposed[edge] = Number(alignment < 0);
    }
  }
  return { partners, areOpposed, costs, lengths };
}

/** A tangle with more near edges than can be listed has no cracks that could be told apart. */
function nearEdges(boxes: Float64Array): Uint32Array {
  try {
    return overlapsAmong(boxes);
  } catch (error) {
    if (hasCode(error, 'LIMIT_EXCEEDED')) return new Uint32Array();
    throw error;
  }
}

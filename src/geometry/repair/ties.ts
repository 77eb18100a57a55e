// A repair gives some triangles no weight because of where they lie: on others, or within a crack.
// Ties record those places, so that a mesh which deforms is repaired again only if they leave them.
import { addScaled, dot, length, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { allocate } from '../allocate.js';
import { PointTree } from '../point-tree.js';
import { countTo, gapBetween } from '../stitch.js';
import type { Survey } from './survey.js';

/**
 * Five numbers each: a vertex, three others, and how far it may be from what those span, in mean
 * edges. The three repeat the first to span a line or a point.
 */
export type Ties = Float64Array;

/** A tie holds until its gap has grown this many times, and then by some play. */
const STRETCH = 4;

/** In mean edges: many times the rounding of float32 vertices. */
const LEAST_PLAY = 1 / 256;

/** A layer may lift off its plane by about twice the angle within which it is taken for one. */
const LAYER_SLOPE = 1 / 16;

/** How many edges give the mean, and how many faces at a vertex are tried. */
const SAMPLES = 32;

type Coordinates = ArrayLike<number>;

/** The part of `arm` that is square to `from`. */
const reject = (arm: Vec3, from: Vec3): Vec3 =>
  addScaled(arm, from, -dot(arm, from) / dot(from, from) || 0);

/** The distance from a vertex to the plane, line or point of a, b and c, by Gram-Schmidt. */
function heightOf(p: Coordinates, vertex: number, a: number, b = a, c = a): number {
  const arm = (to: number): Vec3 => subtract(vertexAt(p, to), vertexAt(p, a));
  const first = arm(b);
  return length(reject(reject(arm(vertex), first), reject(arm(c), first)));
}

/** Unlike the diagonal, it follows the mesh's scale and not a part that flies off. */
function meanEdge(p: Coordinates, indices: Uint32Array): number {
  let sum = 0;
  for (let i = 0; i < SAMPLES; i++) {
    const at = 3 * Math.floor((i * indices.length) / 3 / SAMPLES);
    sum += heightOf(p, indices[at], indices[at + 1 + (i & 1)]);
  }
  return sum / SAMPLES;
}

export function tiesHold(p: Coordinates, indices: Uint32Array, ties: Ties): boolean {
  const edge = ties.length && meanEdge(p, indices);
  for (let i = 0; i < ties.length; i += 5) {
    const height = heightOf(p, ties[i], ties[i + 1], ties[i + 2], ties[i + 3]);
    if (height > ties[i + 4] * edge) return false;
  }
  return true;
}

/**
 * `indices` are the welded ones, and `sources` gives the caller's vertex for each of theirs. A tie
 * that this repair makes again is never tighter than `before`, so a cycle of poses settles.
 */
export function findTies(
  { mesh, weights }: Survey,
  indices: Uint32Array,
  windings: Uint8Array,
  sources: Uint32Array,
  before: Ties,
): Ties {
  const { points, leaders, faces, starts } = mesh.outlines;
  const { corners } = faces;
  const edge = meanEdge(points, indices) || 1;
  const keyOf = (vertex: number, a: number, b: number, c: number): number =>
    3 * vertex + Number(a !== b) + Number(a !== c);
  const limits = new Map<number, number>();
  for (let i = 0; i < before.length; i += 5) {
    limits.set(keyOf(before[i], before[i + 1], before[i + 2], before[i + 3]), before[i + 4]);
  }
  const ties: number[] = [];
  const tie = (play: number, ...vertices: [number, number, number, number]): void => {
    const given = vertices.map((vertex) => sources[vertex]) as typeof vertices;
    const limit = (STRETCH * heightOf(points, ...vertices) + play) / edge + LEAST_PLAY;
    ties.push(...given, Math.max(limit, limits.get(keyOf(...given)) ?? 0));
  };

  // Vertices that a crack's closing has merged.
  const isTied = allocate(Uint8Array, leaders.length);
  indices.forEach((vertex, at) => {
    const leader = leaders[vertex];
    if (leader === vertex || !(windings[Math.floor(at / 3)] < 2) || isTied[vertex]) return;
    isTied[vertex] = 1;
    tie(0, vertex, leader, leader, leader);
  });

  // For each vertex, a list of the skin's corners there, each as its place plus 1.
  const heads = allocate(Uint32Array, leaders.length);
  const links = corners.map((vertex, at) => {
    const link = heads[vertex];
    if (weights[Math.floor(at / 3)]) heads[vertex] = at + 1;
    return link;
  });
  const onSkin = countTo(leaders.length).filter((vertex) => heads[vertex]);
  let tree: PointTree | undefined;
  let anchor = onSkin[0];
  const tieToSkin = (vertex: number): void => {
    if (heads[vertex] || isTied[vertex] || onSkin.length === 0) return;
    isTied[vertex] = 1;
    const a = (anchor = nearest((tree ??= new PointTree(points, onSkin)), points, vertex, anchor));
    tie(0, vertex, a, a, a);
    let [b, c, least] = [a, a, Infinity];
    for (let at = heads[a] - 1, i = 0; at >= 0 && i < SAMPLES; at = links[at] - 1, i++) {
      const [p, q] = [1, 2].map((step) => corners[at - (at % 3) + ((at + step) % 3)]);
      const height = heightOf(points, vertex, a, p, q);
      if (height < least) [b, c, least] = [p, q, height];
    }
    tie(LAYER_SLOPE * gapBetween(points, vertex, a), vertex, a, b, c);
  };
  weights.forEach((weight, face) => {
    // A double-sided sheet holds nothing wherever it lies.
    if (weight || faces.copies[face] === 0) return;
    const [a, b, c] = corners.subarray(3 * face);
    // A sliver that opens is only a narrow hole at first.
    if (starts[face] === starts[face + 1]) tie(edge, c, a, b, a);
    else [a, b, c].forEach(tieToSkin);
  });
  return Float64Array.from(ties);
}

function nearest(tree: PointTree, points: Float64Array, vertex: number, guess: number): number {
  let gap = gapBetween(points, vertex, guess);
  const point = points.subarray(3 * vertex, 3 * vertex + 3);
  tree.search(
    (boxes, at) => point.every((x, i) => boxes[at + i] - x < gap && x - boxes[at + 3 + i] < gap),
    (other) => {
      if (gapBetween(points, vertex, other) < gap)
        gap = gapBetween(points, vertex, (guess = other));
    },
  );
  return guess;
}

// The peer tessellates loose faces one by one, so neighbours divide a shared edge differently. Each
// is given the other's vertices, which lie on the same curve, so that no crack is left.
import { PointTree } from '../../geometry/point-tree.js';
import { addToGroup } from '../../math/grouping.js';
import { addScaled, distance, dot, midpoint, subtract, vertexAt } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import {
  keyOf,
  openSidesOf,
  type Shell,
  type Side,
  type Triangle,
  Triangulation,
  weld,
} from '../step/triangulation.js';
import { boxOf, diagonalOf, grown, holds, searchBox } from './boxes.js';
import type { Edge, IgesFace } from './faces.js';

/** Each round reaches this much further, and leaves alone what is closed, so thin walls survive. */
const GROWTH = 8;
const ROUNDS = 6;
/** Of a side's length: more than its edge bulges, at the peer's angular deflection. */
const MOST_BULGE = 0.3;
/** Of the reach: a side that the peer made is no gap, and shrinks only if this short, as at a pole. */
const POLE = 1 / 64;

/** The open sides of each face that have a neighbour to be joined to. */
type Rims = Map<IgesFace, Side[]>;
/** The points at which to split sides, and how far along each is. */
type Cuts = Map<Side, { point: Vec3; share: number }[]>;

/** Closes gaps of up to `allowed`. `looseness` is how far vertices now are from their edges. */
export function sew(given: Shell, allowed: number): { shell: Shell; looseness: number } {
  let shell = weld(given);
  let rims = rimsOf(shell);
  let looseness = 0;
  const note = (gap: number): void => {
    if (gap <= allowed) looseness = Math.max(looseness, gap);
  };
  for (const { side, face } of openSidesOf(shell)) {
    note(gapTo((face as IgesFace).rim, vertexAt(shell.positions, side[0]), looseness, allowed));
  }
  const ownSides = new Set([...rims.values()].flat().map((side) => keyOf(...side)));
  for (let round = ROUNDS - 1; round >= 0; round--) {
    for (const close of [mergeVertices, splitSides]) {
      if (rims.size === 0) return { shell, looseness };
      const closer = close(shell, rims, allowed / GROWTH ** round, note, ownSides);
      if (!closer) continue;
      shell = weld(closer);
      rims = rimsOf(shell);
    }
  }
  return { shell, looseness };
}

function byFace({ triangles }: Shell): Map<IgesFace, Triangle[]> {
  const faces = new Map<IgesFace, Triangle[]>();
  for (const triangle of triangles) addToGroup(faces, triangle.face as IgesFace, triangle);
  return faces;
}

/** Faces are taken apart, as a side of one may for a while be a diagonal within its neighbour. */
function rimsOf(shell: Shell): Rims {
  const borders = new Map<number, { face: IgesFace; side: Side } | null>();
  for (const [face, triangles] of byFace(shell)) {
    for (const { side } of openSidesOf({ ...shell, triangles })) {
      borders.set(keyOf(...side), borders.has(keyOf(...side)) ? null : { face, side });
    }
  }
  const rims: Rims = new Map();
  const isShared = (edge: Edge): boolean => edge.isShared === true;
  for (const { face, side } of [...borders.values()].filter((open) => open !== null)) {
    if (face.rim.every(isShared) || edgeOf(face, side, shell).every(isShared))
      addToGroup(rims, face, side);
  }
  return rims;
}

/** From a face's edges. It may be too large when at most `enough`, or above `limit`. */
function gapTo(rim: Edge[], point: Vec3, enough: number, limit: number): number {
  let gap = Infinity;
  for (const edge of rim) {
    if (gap > enough && holds(grown(edge.box, limit), point))
      gap = Math.min(gap, edge.distance(point, enough, limit));
  }
  return gap;
}

/** The edge that a side stands for, if one is near. */
function edgeOf({ rim }: IgesFace, [a, b]: Side, { positions }: Shell): Edge[] {
  const point = midpoint(vertexAt(positions, a), vertexAt(positions, b));
  let [nearest, least] = [[] as Edge[], Infinity];
  for (const edge of rim) {
    const gap = holds(grown(edge.box, diagonalOf(edge.box)), point)
      ? edge.distance(point, 0, least)
      : least;
    if (gap < least) [nearest, least] = [[edge], gap];
  }
  return nearest;
}

const verticesOf = (rims: Rims): Uint32Array =>
  Uint32Array.from(new Set([...rims.values()].flat(2)));

/** Moves open vertices on to others that are within reach. Returns null if none is. */
function mergeVertices(
  { positions: given, triangles }: Shell,
  rims: Rims,
  reach: number,
  note: (gap: number) => void,
  ownSides: Set<number>,
): Shell | null {
  const positions = given.slice();
  const vertices = verticesOf(rims);
  const tree = new PointTree(Float64Array.from(given), vertices.slice());
  const settled = new Set<number>();
  let isChanged = false;
  for (const vertex of vertices) {
    if (settled.has(vertex)) continue;
    settled.add(vertex);
    const point = vertexAt(given, vertex);
    searchBox(tree, grown(boxOf([point]), reach), (other) => {
      const gap = distance(point, vertexAt(given, other));
      const limit = ownSides.has(keyOf(vertex, other)) ? POLE * reach : reach;
      if (settled.has(other) || gap > limit) return;
      settled.add(other);
      positions.splice(3 * other, 3, point.x, point.y, point.z);
      note(gap);
      isChanged = true;
    });
  }
  return isChanged ? { positions, triangles } : null;
}

/** Adds to each face the open vertices of others that lie on its edges. Returns null if none does. */
function splitSides(
  shell: Shell,
  rims: Rims,
  reach: number,
  note: (gap: number) => void,
): Shell | null {
  const at = (vertex: number): Vec3 => vertexAt(shell.positions, vertex);
  const tree = new PointTree(Float64Array.from(shell.positions), verticesOf(rims));
  const faces = byFace(shell);
  const positions = shell.positions.slice();

  for (const [face, sides] of rims) {
    const triangles = faces.get(face) ?? [];
    const cuts: Cuts = new Map();
    const own = new Set(triangles.flatMap(({ corners }) => corners));
    const nearest = new Map<number, { side: Side; share: number; offset: number }>();
    for (const side of sides) {
      const [from, to] = side.map(at);
      const along = subtract(to, from);
      const margin = MOST_BULGE * distance(from, to) + reach;
      searchBox(tree, grown(boxOf([from, to]), margin), (vertex) => {
        const share = dot(subtract(at(vertex), from), along) / dot(along, along);
        if (side.includes(vertex) || !(share > 0 && share < 1)) return;
        const offset = distance(at(vertex), addScaled(from, along, share));
        if (offset < (nearest.get(vertex)?.offset ?? margin))
          nearest.set(vertex, { side, share, offset });
      });
    }
    for (const [vertex, { side, share }] of nearest) {
      // A face meets itself at a seam. Its own vertices are all on its rim, but few on this edge.
      const rim = own.has(vertex) ? edgeOf(face, side, shell) : face.rim;
      const gap = gapTo(rim, at(vertex), 0, reach);
      if (!(gap <= reach)) continue;
      note(gap);
      addToGroup(cuts, side, { point: at(vertex), share });
    }
    if (cuts.size > 0) faces.set(face, cut({ positions, triangles }, [...own], cuts));
  }
  const isChanged = positions.length > shell.positions.length;
  return isChanged ? { positions, triangles: [...faces.values()].flat() } : null;
}

/** One face's new triangles. It works on its own `vertices`, and adds the new ones to `positions`. */
function cut({ positions, triangles }: Shell, vertices: number[], cuts: Cuts): Triangle[] {
  const numbers = new Map(vertices.map((vertex, i) => [vertex, i]));
  const local = (vertex: number): number => numbers.get(vertex) ?? 0;
  const mesh = new Triangulation({
    positions: vertices.flatMap((vertex) => positions.slice(3 * vertex, 3 * vertex + 3)),
    triangles: triangles.map(({ corners, face }) => ({ corners: corners.map(local), face })),
  });
  for (const [[start, end], points] of cuts) {
    let from = local(start);
    for (const { point } of points.sort((p, q) => p.share - q.share)) {
      from = mesh.splitBorder(from, local(end), point);
    }
  }
  const shift = positions.length / 3 - vertices.length;
  for (const value of mesh.positions.slice(3 * vertices.length)) positions.push(value);
  return [...mesh.triangles].map(({ corners, face }) => ({
    corners: corners.map((i) => vertices[i] ?? i + shift),
    face,
  }));
}

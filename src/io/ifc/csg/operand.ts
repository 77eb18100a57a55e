import { mergeNearVertices } from '../../../geometry/cluster.js';
import { findBoundary } from '../../../geometry/topology.js';
import { weld } from '../../../geometry/weld.js';
import { addToGroup } from '../../../math/grouping.js';
import { distance, dot, subtract, vertexAt } from '../../../math/vec3.js';
import { boxOf, outwards, type Solid } from '../solid.js';
import { mix } from '../spans.js';

/** Keeps the search for T-junctions quick. With more open edges, an operand is a surface. */
const MOST_OPEN_EDGES = 4096;
/** Of an operand's size: the least distance that vertices can be merged over. */
const FINEST = 1e-9;

export interface Operand extends Solid {
  isClosed: boolean;
}

/**
 * Booleans need edges that pair up. Exporters also write solids with vertices that only nearly
 * meet, faces that are the wrong way round, and T-junctions.
 */
export function operandOf(solid: Solid, margin: number): Operand {
  const { positions, remap } = weld(solid.positions);
  let mesh: Solid = { positions, indices: solid.indices.map((vertex) => remap[vertex]) };
  for (const mend of [weldRims, orient, fillJunctions]) {
    const open = openEdgesOf(mesh);
    if (open.length === 0) return { ...outwards(mesh), isClosed: true };
    mesh = { positions, indices: mend(mesh, open, margin) };
  }
  return { ...outwards(mesh), isClosed: openEdgesOf(mesh).length === 0 };
}

const openEdgesOf = ({ positions, indices }: Solid): Uint32Array =>
  findBoundary(positions.length / 3, indices);

function weldRims(mesh: Solid, open: Uint32Array, margin: number): Uint32Array {
  const { min, max } = boxOf(mesh);
  const [corner, size] = [[min.x, min.y, min.z], distance(min, max)];
  if (!(size > 0 && size < Infinity)) return mesh.indices;
  const points = mesh.positions.map((value, i) => (value - corner[i % 3]) / size);
  const merged = open.slice();
  mergeNearVertices(points, merged, Math.min(Math.max(margin / size, FINEST), 1));
  const leaders = new Map(Array.from(open, (vertex, i) => [vertex, merged[i]]));
  return mesh.indices.map((vertex) => leaders.get(vertex) ?? vertex);
}

/** Turns each triangle to agree with the one that it is reached from. */
function orient({ positions, indices }: Solid): Uint32Array {
  const turned = indices.slice();
  const sidesOf = (at: number): number[][] =>
    [0, 1, 2].map((k) => [turned[at + k], turned[at + ((k + 1) % 3)]]);
  const keyOf = ([a, b]: number[]): number => Math.min(a, b) * positions.length + Math.max(a, b);
  const users = new Map<number, number[]>();
  for (let at = 0; at < indices.length; at += 3) {
    for (const side of sidesOf(at)) addToGroup(users, keyOf(side), at);
  }
  const reached = new Set<number>();
  for (let seed = 0; seed < indices.length; seed += 3) {
    if (reached.has(seed)) continue;
    reached.add(seed);
    const patch = [seed];
    const reverse = (at: number): unknown => turned.subarray(at, at + 3).reverse();
    let reversals = 0;
    for (const at of patch) {
      for (const [from, to] of sidesOf(at)) {
        const pair = users.get(keyOf([from, to])) ?? [];
        const next = pair.length === 2 ? pair.find((other) => !reached.has(other)) : undefined;
        if (next === undefined) continue;
        if (sidesOf(next).some(([a, b]) => a === from && b === to)) {
          reverse(next);
          reversals++;
        }
        reached.add(next);
        patch.push(next);
      }
    }
    if (2 * reversals > patch.length) patch.forEach(reverse);
  }
  return turned;
}

/** Adds triangles with no area between each open edge and the open vertices that lie on it. */
function fillJunctions(
  { positions, indices }: Solid,
  open: Uint32Array,
  margin: number,
): Uint32Array {
  if (open.length > 2 * MOST_OPEN_EDGES) return indices;
  const rim = [...new Set(open)].map((vertex) => ({ vertex, point: vertexAt(positions, vertex) }));
  const filled = [...indices];
  for (let i = 0; i < open.length; i += 2) {
    const [from, to] = [vertexAt(positions, open[i]), vertexAt(positions, open[i + 1])];
    const edge = subtract(to, from);
    const stops: { vertex: number; along: number }[] = [];
    for (const { vertex, point } of rim) {
      const along = dot(subtract(point, from), edge) / dot(edge, edge);
      if (along > 0 && along < 1 && distance(point, mix(from, to, along)) <= margin)
        stops.push({ vertex, along });
    }
    stops.sort((a, b) => a.along - b.along);
    stops.forEach(({ vertex }, k) =>
      filled.push(open[i], vertex, stops.at(k + 1)?.vertex ?? open[i + 1]),
    );
  }
  return Uint32Array.from(filled);
}

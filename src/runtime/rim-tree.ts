// Lays out the hierarchy of a leaky solid's rims, which the kernel fits: kernel/shapes/mesh/rim-tree.ts.
import type { Block } from './allocator.js';
import * as abi from './generated/kernel.js';
import { kernel } from './kernel.js';

const LEAF_EDGES = 4;

/** Past this depth groups are simply halved, so that no spacing of holes takes quadratic time. */
const MOST_SPATIAL_SPLITS = 32;

/** Its ends, as places in the path. */
type Rim = [first: number, last: number];

/**
 * Joins from, to pairs into loops that visit no vertex twice, so that holes which touch stay apart.
 * Edges that close no loop, as a forged saved shape may have, become rims of their own.
 */
function traceRims(edges: Uint32Array, vertexCount: number): { path: Uint32Array; rims: Rim[] } {
  // For each vertex, a list of the edges that leave it, each as the index after its pair.
  const heads = new Uint32Array(vertexCount);
  const links = new Uint32Array(edges.length / 2 + 1);
  for (let at = edges.length; at > 0; at -= 2) {
    links[at / 2] = heads[edges[at - 2]];
    heads[edges[at - 2]] = at;
  }
  const path = new Uint32Array(edges.length);
  const rims: Rim[] = [];
  let length = 0;
  const addRim = (vertices: number[], end: number): void => {
    rims.push([length, length + vertices.length]);
    for (const vertex of vertices) path[length++] = vertex;
    path[length++] = end;
  };
  // For each vertex on the trail, 1 + its place there.
  const places = new Uint32Array(vertexCount);
  for (let start = 0; start < edges.length; start += 2) {
    const trail = [edges[start]];
    while (trail.length > 0) {
      const from = trail[trail.length - 1];
      const at = heads[from];
      places[from] = at > 0 ? trail.length : 0;
      if (at === 0) {
        trail.pop();
        if (trail.length > 0) addRim(trail.slice(-1), from);
        continue;
      }
      heads[from] = links[at / 2];
      const to = edges[at - 1];
      if (places[to] > 0) {
        const loop = trail.splice(places[to] - 1);
        for (const vertex of loop) places[vertex] = 0;
        addRim(loop, to);
      }
      trail.push(to);
    }
  }
  return { path: path.subarray(0, length), rims };
}

/** Parts rims by their first vertices, at the middle of those vertices' longest extent. */
function splitByPlace(rims: Rim[], path: Uint32Array, positions: Float64Array): Rim[][] {
  let [axis, middle, longest] = [0, 0, 0];
  for (let tried = 0; tried < 3; tried++) {
    let [low, high] = [Infinity, -Infinity];
    for (const [first] of rims) {
      low = Math.min(low, positions[3 * path[first] + tried]);
      high = Math.max(high, positions[3 * path[first] + tried]);
    }
    if (high - low > longest) [axis, middle, longest] = [tried, (low + high) / 2, high - low];
  }
  const sides: Rim[][] = [[], []];
  for (const rim of rims) sides[Number(positions[3 * path[rim[0]] + axis] > middle)].push(rim);
  return sides;
}

function countNodes(edgeCount: number): number {
  const half = edgeCount >> 1;
  return edgeCount > LEAF_EDGES ? 1 + countNodes(half) + countNodes(edgeCount - half) : 1;
}

/** `boundary` has the from and to of each edge. The block starts with the tree's record. */
export function layOutRims(boundary: Uint32Array, positions: Float64Array): Block {
  const { path, rims } = traceRims(boundary, positions.length / 3);
  const isClosed = ([first, last]: Rim): boolean => path[first] === path[last];
  const loops = rims.filter(isClosed);
  const nodeCount = rims.reduce(
    (sum, [first, last]) => sum + countNodes(last - first),
    Math.max(loops.length - 1, 0),
  );
  const nodesStart = Math.ceil(abi.RIM_TREE_BYTES / 16) * 16;
  const pathStart = nodesStart + nodeCount * abi.RIM_NODE_BYTES;
  const block = kernel().allocate(pathStart + path.byteLength);
  const words = kernel().u32.subarray(block.address >>> 2);
  words[abi.RIM_TREE_NODE_COUNT_WORD] = nodeCount;
  words[abi.RIM_TREE_NODES_WORD] = block.address + nodesStart;
  words[abi.RIM_TREE_PATH_WORD] = block.address + pathStart;
  words.set(path, pathStart / 4);

  let count = 0;
  const write = (index: number, kind: number, first: number, last: number): void => {
    const at = (nodesStart + index * abi.RIM_NODE_BYTES) / 4;
    words[at + abi.RIM_NODE_KIND_WORD] = kind;
    words[at + abi.RIM_NODE_FIRST_WORD] = first;
    words[at + abi.RIM_NODE_LAST_WORD] = last;
    words[at + abi.RIM_NODE_AFTER_WORD] = count;
  };
  const addStretch = (kind: number, first: number, last: number): void => {
    const index = count++;
    if (last - first > LEAF_EDGES) {
      const middle = first + ((last - first) >> 1);
      addStretch(abi.RIM_KIND_STRETCH, first, middle);
      addStretch(abi.RIM_KIND_STRETCH, middle, last);
    }
    write(index, kind, first, last);
  };
  const addGroup = (group: Rim[], depth: number): void => {
    if (group.length === 1) return addStretch(abi.RIM_KIND_WHOLE, ...group[0]);
    const index = count++;
    const sides = depth < MOST_SPATIAL_SPLITS ? splitByPlace(group, path, positions) : [[]];
    const half = group.length >> 1;
    const isSplit = sides.every((side) => side.length > 0);
    for (const side of isSplit ? sides : [group.slice(0, half), group.slice(half)])
      addGroup(side, depth + 1);
    write(index, abi.RIM_KIND_GROUP, 0, 0);
  };
  if (loops.length > 0) addGroup(loops, 0);
  for (const rim of rims) if (!isClosed(rim)) addStretch(abi.RIM_KIND_WHOLE, ...rim);
  return block;
}

// Patch p has two sides: 2p in front and 2p + 1 behind. Sides that look on to the same region of
// space are gathered, which needs no winding. Each set is the outside of a body, or lines a cell.
import { cross, dot, length, subtract, times, vec3, vertexAt } from '../../math/vec3.js';
import { allocate } from '../allocate.js';
import { findRoot, joinSets, separateSets } from '../disjoint-sets.js';
import type { Patchwork } from './patches.js';

/** A direction that no designed edge or face is likely to follow. */
const OBLIQUE = /* @__PURE__ */ vec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);

/** For each side, a number that it shares with the rest of its set. */
export interface Sides {
  setOf: Int32Array;
  /** As if the lost faces were there, which parts a leaky cell from what it leaks into. */
  cellOf: Int32Array;
  /** The set that it looks on to through any layers that lie on it. */
  viewOf: Int32Array;
  /** The sides that lie on one another at some edge, in their order. */
  stacks: number[][];
}

export function gatherSides(mesh: Patchwork): Sides {
  const sets = separateSets(2 * mesh.patches.length);
  const ends = mesh.patches.length > 1 ? findPatchEnds(mesh) : [];
  const rings = ends.map((edges) => sortAroundEdge(mesh, edges));
  const stacks = rings.flat().filter((stack) => stack.length > 1);
  orderLayers(stacks, sets.length);
  const joinAround = (areTorn: boolean): Int32Array => {
    rings.forEach((ring, at) => {
      if (mesh.tears.has(mesh.outlines.rings.heads[ends[at][0]]) !== areTorn) return;
      // Each wedge lies ahead of one face and behind the next.
      const sides = ring.flat();
      sides.forEach((side, i) => joinSets(sets, side, sides[(i + 1) % sides.length] ^ 1));
    });
    return sets.map((_, side) => findRoot(sets, side));
  };
  const cellOf = joinAround(false);
  const setOf = mesh.tears.size > 0 ? joinAround(true) : cellOf;
  const viewOf = setOf.slice();
  for (const stack of stacks) {
    for (let i = 1; i < stack.length; i++) {
      viewOf[stack[i - 1]] = setOf[stack[stack.length - 1]];
      viewOf[stack[i] ^ 1] = setOf[stack[0] ^ 1];
    }
  }
  return { setOf, cellOf, viewOf, stacks };
}

/** For each ring at which patches meet, their edges. One that carries on past it has none. */
function findPatchEnds(mesh: Patchwork): number[][] {
  const found: number[][] = [];
  const { patches, patchOf, turns } = mesh;
  const { next, heads } = mesh.outlines.rings;
  const patchAt = (edge: number): number => patchOf[mesh.faceAt(edge)];
  const surplus = allocate(Int32Array, patches.length);
  for (let head = 0; head < next.length; head++) {
    if (heads[head] !== head || next[head] === head) continue;
    if (next[next[head]] === head && patchAt(next[head]) === patchAt(head)) continue;
    const ring = [];
    let edge = head;
    do {
      if (!patches[patchAt(edge)].isHairline) {
        ring.push(edge);
        surplus[patchAt(edge)] += turns[mesh.faceAt(edge)] * mesh.compareWays(edge, head);
      }
      edge = next[edge];
    } while (edge !== head);
    const ends = ring.filter((end) => surplus[patchAt(end)] !== 0);
    for (const end of ring) surplus[patchAt(end)] = 0;
    if (ends.some((end) => end !== ends[0] && !mesh.areCoincident(end, ends[0]))) found.push(ends);
  }
  return found;
}

/** The sides that look ahead, by their angle about the edge, in stacks that lie on one another. */
function sortAroundEdge(mesh: Patchwork, edges: number[]): number[][] {
  const { points, ends, normals } = mesh.outlines;
  const [first] = edges;
  const axis = subtract(vertexAt(points, ends[2 * first + 1]), vertexAt(points, ends[2 * first]));
  const zero = cross(axis, OBLIQUE);
  const quarter = cross(axis, zero);
  const blades = edges.map((edge) => {
    const face = mesh.faceAt(edge);
    const way = mesh.compareWays(edge, first);
    // A quarter turn ahead of the face, which keeps the order.
    const ahead = times(vertexAt(normals, face), way);
    return {
      edge,
      angle: Math.atan2(dot(ahead, quarter), dot(ahead, zero) * length(axis)),
      side: 2 * mesh.patchOf[face] + (way * mesh.turns[face] > 0 ? 0 : 1),
    };
  });
  blades.sort((p, q) => p.angle - q.angle);
  const stacks: number[][] = [];
  blades.forEach(({ edge, side }, i) => {
    if (i > 0 && mesh.areCoincident(edge, blades[i - 1].edge)) stacks[stacks.length - 1].push(side);
    else stacks.push([side]);
  });
  // A stack may straddle the angle where the order starts.
  if (stacks.length > 1 && mesh.areCoincident(blades[blades.length - 1].edge, blades[0].edge)) {
    stacks[0] = stacks[0].concat(stacks.pop() ?? []);
  }
  return stacks;
}

/**
 * Patches that lie on one another may be layered in any order, if all their edges see the same one.
 * So they agree on which way is up, and are layered by their numbers.
 */
function orderLayers(stacks: number[][], sideCount: number): void {
  const alike = separateSets(sideCount);
  for (const stack of stacks) {
    for (const side of stack) {
      joinSets(alike, side, stack[0]);
      joinSets(alike, side ^ 1, stack[0] ^ 1);
    }
  }
  for (const stack of stacks) {
    const up = findRoot(alike, stack[0]) < findRoot(alike, stack[0] ^ 1) ? 1 : -1;
    stack.sort((p, q) => up * (p - q));
  }
}

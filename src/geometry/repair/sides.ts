// Patch p has two sides: 2p in front and 2p + 1 behind. Sides that look on to the same region of
// space are gathered, which needs no winding. Each set is the outside of a body, or lines a cell.
import { cross, dot, length, subtract, times, vec3, vertexAt } from '../../math/vec3.js';
import { allocate } from '../allocate.js';
import { findRoot, joinSets, separateSets } from '../disjoint-sets.js';
import type { Patchwork } from './patches.js';

/** A direction that no designed edge or face is likely to follow. */
const OBLIQUE = /* @__PURE__ */ vec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);

/** For each side, a number that it shares with the rest of its set. */
export function gatherSides(mesh: Patchwork): Int32Array {
  const sets = separateSets(2 * mesh.patches.length);
  if (mesh.patches.length > 1) {
    for (const ends of findPatchEnds(mesh)) joinAroundEdge(mesh, ends, sets);
  }
  return sets.map((_, side) => findRoot(sets, side));
}

/** For each ring at which patches meet, their edges. One that carries on past it has none. */
function* findPatchEnds(mesh: Patchwork): Generator<number[]> {
  const { patches, patchOf, turns } = mesh;
  const { next, heads } = mesh.outlines.rings;
  const patchAt = (edge: number): number => patchOf[mesh.faceAt(edge)];
  const surplus = allocate(Int32Array, patches.length);
  for (let head = 0; head < next.length; head++) {
    if (heads[head] !== head) continue;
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
    if (ends.some((end) => end !== ends[0] && !mesh.areCoincident(end, ends[0]))) yield ends;
  }
}

/** Sorts the faces by their angle about the edge, and joins the two sides of each wedge. */
function joinAroundEdge(mesh: Patchwork, edges: number[], sets: Int32Array): void {
  const { points, ends, normals } = mesh.outlines;
  const [first] = edges;
  const axis = subtract(vertexAt(points, ends[2 * first + 1]), vertexAt(points, ends[2 * first]));
  const zero = cross(axis, OBLIQUE);
  const quarter = cross(axis, zero);
  const blades = edges.map((edge) => {
    const face = mesh.faceAt(edge);
    const patch = mesh.patchOf[face];
    const way = mesh.compareWays(edge, first);
    // A quarter turn ahead of the face, which keeps the order.
    const ahead = times(vertexAt(normals, face), way);
    return {
      edge,
      angle: Math.atan2(dot(ahead, quarter), dot(ahead, zero) * length(axis)),
      // Coincident patches are stacked along one direction, so that all their edges see one order.
      layer: dot(ahead, OBLIQUE) > 0 ? patch : -patch,
      leadingSide: 2 * patch + (way * mesh.turns[face] > 0 ? 0 : 1),
    };
  });
  blades.sort((p, q) => p.angle - q.angle);
  // A stack may straddle the angle where the order starts.
  const last = blades[blades.length - 1];
  const straddles = mesh.areCoincident(last.edge, blades[0].edge);
  for (let i = 1; i < blades.length; i++) {
    if (mesh.areCoincident(blades[i].edge, blades[i - 1].edge))
      blades[i].angle = blades[i - 1].angle;
  }
  const { angle: lastAngle } = last;
  for (const blade of blades)
    if (straddles && blade.angle === lastAngle) blade.angle = blades[0].angle;
  blades.sort((p, q) => p.angle - q.angle || p.layer - q.layer);
  blades.forEach((blade, i) => {
    joinSets(sets, blade.leadingSide, blades[(i + 1) % blades.length].leadingSide ^ 1);
  });
}

// Patch p has two sides: 2p in front and 2p + 1 behind. Sides that look on to the same region of
// space are gathered, which needs no winding. Each set is the outside of a body, or lines a cell.
import { allocate } from '../../geometry/allocate.js';
import { findRoot, joinSets, separateSets } from '../../geometry/disjoint-sets.js';
import { faceOf, following } from '../../geometry/half-edges.js';
import { SEAM_WIDTH } from '../../geometry/seams.js';
import { cross, dot, length, subtract, vec3, vertexAt } from '../../math/vec3.js';
import { findCracks } from './cracks.js';
import type { Patchwork } from './patches.js';

/** Faces at less than this angle, in radians, lie on one another but for float32 rounding. */
const COINCIDENT_ANGLE = 1e-3;

/** A direction that no designed edge or face is likely to follow. */
const OBLIQUE = /* @__PURE__ */ vec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);

/** How much nearer an edge must be to be preferred to one that agrees with the given winding. */
const DISAGREEMENT_COST = 4;

/** For each side, a number that it shares with the rest of its set. */
export function gatherSides(mesh: Patchwork): Int32Array {
  const sets = separateSets(2 * mesh.patches.length);
  if (mesh.patches.length > 1) {
    const open: number[] = [];
    for (const ends of findPatchEnds(mesh)) {
      if (ends.length === 1) open.push(ends[0]);
      else joinAroundEdge(mesh, ends, sets);
    }
    if (open.length > 0) joinAcrossCracks(mesh, open, sets);
  }
  return sets.map((_, side) => findRoot(sets, side));
}

/** For each edge at which patches end, their half-edges. One that carries on past it has none. */
function* findPatchEnds(mesh: Patchwork): Generator<number[]> {
  const { rings, patches, patchOf } = mesh;
  const isSeen = allocate(Uint8Array, rings.length);
  const surplus = allocate(Int32Array, patches.length);
  for (let first = 0; first < rings.length; first++) {
    if (isSeen[first] || (rings[first] !== first && rings[rings[first]] === first)) continue;
    const ring = [];
    for (let edge = first; !isSeen[edge]; edge = rings[edge]) {
      isSeen[edge] = 1;
      const patch = patchOf[faceOf(edge)];
      if (patches[patch].isHairline) continue;
      ring.push(edge);
      surplus[patch] += mesh.from(edge) === mesh.from(first) ? 1 : -1;
    }
    const ends = ring.filter((edge) => surplus[patchOf[faceOf(edge)]] !== 0);
    for (const edge of ring) surplus[patchOf[faceOf(edge)]] = 0;
    if (ends.length > 0) yield ends;
  }
}

/** Sorts the faces by their angle about the edge, and joins the two sides of each wedge. */
function joinAroundEdge(mesh: Patchwork, ends: number[], sets: Int32Array): void {
  const { points, faces, patchOf } = mesh;
  const origin = vertexAt(points, mesh.from(ends[0]));
  const axis = subtract(vertexAt(points, mesh.to(ends[0])), origin);
  const zero = cross(axis, OBLIQUE);
  const quarter = cross(axis, zero);
  const blades = ends.map((edge) => {
    const patch = patchOf[faceOf(edge)];
    const out = subtract(vertexAt(points, faces.corners[following(following(edge))]), origin);
    return {
      angle: Math.atan2(dot(out, quarter), dot(out, zero) * length(axis)),
      // Coincident patches are stacked along one direction, so that all their edges see one order.
      layer: dot(cross(axis, out), OBLIQUE) > 0 ? patch : -patch,
      leadingSide: 2 * patch + (mesh.from(edge) === mesh.from(ends[0]) ? 0 : 1),
    };
  });
  blades.sort((p, q) => p.angle - q.angle);
  for (let i = 1; i < blades.length; i++) {
    const before = blades[i - 1].angle;
    if (blades[i].angle - before < COINCIDENT_ANGLE) blades[i].angle = before;
  }
  blades.sort((p, q) => p.angle - q.angle || p.layer - q.layer);
  blades.forEach((blade, i) => {
    joinSets(sets, blade.leadingSide, blades[(i + 1) % blades.length].leadingSide ^ 1);
  });
}

/** The surest joins come first, and none is made that contradicts them. */
function joinAcrossCracks(mesh: Patchwork, open: number[], sets: Int32Array): void {
  const edges = allocate(Uint32Array, 2 * open.length);
  open.forEach((edge, i) => {
    edges[2 * i] = mesh.from(edge);
    edges[2 * i + 1] = mesh.to(edge);
  });
  const faces = open.map(faceOf);
  const given = faces.map((face) => mesh.faces.copies[face] * mesh.turns[face]);
  const cost = (i: number, j: number, gap: number, isOpposed: boolean): number => {
    if (faces[i] === faces[j]) return Infinity;
    const agrees = given[i] * given[j] > 0 === isOpposed;
    return (gap + SEAM_WIDTH) * (agrees ? 1 : DISAGREEMENT_COST);
  };
  const { partners, areOpposed, costs } = findCracks(mesh.points, edges, cost);

  const matched = [...open.keys()].filter((i) => partners[i] >= 0);
  for (const i of matched.sort((p, q) => costs[p] - costs[q])) {
    const front = 2 * mesh.patchOf[faces[i]];
    const other = 2 * mesh.patchOf[faces[partners[i]]] + (areOpposed[i] ? 0 : 1);
    if (findRoot(sets, front) === findRoot(sets, other ^ 1)) continue;
    if (findRoot(sets, front ^ 1) === findRoot(sets, other)) continue;
    joinSets(sets, front, other);
    joinSets(sets, front ^ 1, other ^ 1);
  }
}

// `solid: true`: the repair of a mesh whose triangles must all stay, in their order.
import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { findRoot } from '../disjoint-sets.js';
import { findSources, weldMesh, type WeldedMesh } from '../mesh-data.js';
import { isSealed } from '../seams.js';
import { connectVertices, findManifoldBoundary } from '../topology.js';
import { AS_GIVEN, turned, windingOf } from '../windings.js';
import { enclose, encloseExactly, findHoles } from './enclosure.js';
import type { Rim } from './rims.js';
import { SURE_FACING } from './shell.js';
import { type Survey, survey } from './survey.js';
import { findTies, type Ties } from './ties.js';
import { meanCorner, measureSurface } from './triangles.js';

/**
 * Welds checked geometry and repairs it if need be. Its `indices` have yet to be turned. A mesh that
 * is moving passes its `lastTies`. Then a seam or a crack may open, and is treated as a hole.
 */
export function analyseSolid(
  givenPositions: Float64Array,
  givenIndices: Uint32Array,
  lastTies?: Ties,
): WeldedMesh {
  const welded = { ...weldMesh(givenPositions, givenIndices), solid: true, fillsInverted: true };
  const { positions, indices } = welded;
  if (indices.length === 0) return welded;
  // Closed shells that all face one way are all bodies, and need no survey.
  const facing = commonFacing(welded);
  const boundary = facing ? findManifoldBoundary(positions.length / 3, indices) : null;
  if (boundary && isSealed(positions, indices, boundary)) {
    const leaky = !!lastTies && boundary.length > 0;
    if (facing > 0) return { ...welded, boundary, leaky };
    const windings = allocate(Uint8Array, indices.length / 3).fill(windingOf(1, true));
    return { ...welded, boundary: boundary.reverse(), leaky, windings };
  }

  const found = survey(welded);
  if (!found) return { ...welded, ...encloseExactly(welded, AS_GIVEN) };
  weighSheets(found);
  const windings = findWindings(found);
  const wound = { positions, indices: turned(indices, windings) };
  const isWhole = found.isClosed && found.sheets.length === 0;
  if (lastTies) {
    const ties = findTies(found, indices, windings, findSources(welded, givenIndices), lastTies);
    return { ...welded, ...encloseExactly(wound, windings), windings, ties };
  }
  // With no crack and no hole there is no boundary to look for.
  if (isWhole && !found.mesh.outlines.hasCracks) return { ...welded, windings };
  const listHoles = (): Rim[] => (isWhole ? [] : findHoles(found.mesh, found.weights));
  return { ...welded, ...enclose(found.mesh.outlines, wound, windings, listHoles), windings };
}

/** 1 if every shell faces outward, -1 if every one faces inward, and otherwise 0. */
function commonFacing({ positions: p, indices, shells }: WeldedMesh): number {
  const sets = shells.length > 1 ? connectVertices(p.length / 3, indices) : null;
  const volumes = allocate(Float64Array, shells[shells.length - 1] + 1);
  for (let at = 0; at < indices.length; at += 3) {
    const root = sets ? findRoot(sets, indices[at]) : shells[0];
    volumes[root] += coneVolume(p, indices, at, root);
  }
  const facing = Math.sign(volumes[shells[0]]);
  return shells.every((root) => Math.sign(volumes[root]) === facing) ? facing : 0;
}

/** Six times the signed volume between a triangle and the vertex `apex`. */
function coneVolume(p: Float64Array, indices: Uint32Array, at: number, apex: number): number {
  // prettier-ignore
  const a = 3 * indices[at], b = 3 * indices[at + 1], c = 3 * indices[at + 2], o = 3 * apex,
    ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
    vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
  return (
    (p[a] - p[o]) * (uy * vz - uz * vy) +
    (p[a + 1] - p[o + 1]) * (uz * vx - ux * vz) +
    (p[a + 2] - p[o + 2]) * (ux * vy - uy * vx)
  );
}

/**
 * The caller says that this is a solid, so a bowl holds what its winding number gives it. Beside a
 * body, though, a double-sided sheet is a fin, and holds nothing.
 */
export function weighSheets({ mesh, weights, sheets, skinArea, isInverted }: Survey): void {
  const { points, faces, starts } = mesh.outlines;
  for (const sheet of sheets) {
    const { area, agreement, faces: own } = mesh.patches[sheet];
    if (starts[own[0]] === starts[own[0] + 1]) continue;
    let way = Math.sign(isInverted ? -agreement : agreement);
    if (Math.abs(agreement) <= SURE_FACING * area) {
      const isDoubleSided = own.every((face) => faces.copies[face] === 0);
      if (isDoubleSided && (skinArea > 0 || own.length === 1)) continue;
      const skin: Triangles = { positions: points, indices: mesh.indicesOf([sheet], () => 1) };
      way = Math.sign(measureSurface(skin, meanCorner(skin)).volume) || 1;
    }
    for (const face of own) weights[face] = way * mesh.turns[face];
  }
}

/** The first triangle of a face counts for it. Its repeats are turned too, for their normals. */
function findWindings({ mesh, weights, outward }: Survey): Uint8Array {
  const { firsts, ofTriangle } = mesh.outlines.faces;
  const windings = allocate(Uint8Array, ofTriangle.length);
  let isAsGiven = true;
  for (let triangle = 0; triangle < windings.length; triangle++) {
    const face = Math.abs(ofTriangle[triangle]) - 1;
    if (face >= 0) {
      const count = firsts[face] === triangle ? Math.abs(weights[face]) : 0;
      const isTurned = (weights[face] || outward[face]) * ofTriangle[triangle] < 0;
      windings[triangle] = windingOf(count, isTurned);
    }
    isAsGiven &&= windings[triangle] === windingOf(1, false);
  }
  return isAsGiven ? AS_GIVEN : windings;
}

// `solid: true`: the repair of a mesh whose triangles must all stay, in their order.
import { allocate } from '../allocate.js';
import type { Triangles } from '../compact.js';
import { findRoot } from '../disjoint-sets.js';
import { weldMesh, type WeldedMesh } from '../mesh-data.js';
import { facesOutward } from '../orientation.js';
import { isSealed } from '../seams.js';
import { connectVertices, findManifoldBoundary } from '../topology.js';
import { AS_GIVEN, turned, windingOf } from '../windings.js';
import { enclose, encloseExactly, findHoles } from './enclosure.js';
import { SURE_FACING } from './shell.js';
import { type Survey, survey } from './survey.js';
import { meanCorner, measureSurface, TriangleMeasure } from './triangles.js';

/**
 * Welds checked geometry and repairs it if need be. Its `indices` have yet to be turned. If it
 * `willMove`, a seam or a crack may open, and is treated as a hole.
 */
export function analyseSolid(
  givenPositions: Float64Array,
  givenIndices: Uint32Array,
  willMove: boolean,
): WeldedMesh {
  const welded = { ...weldMesh(givenPositions, givenIndices), solid: true, fillsInverted: true };
  const { positions, indices } = welded;
  if (indices.length === 0) return welded;
  const boundary = shellsFaceOutward(welded) && findManifoldBoundary(positions.length / 3, indices);
  if (boundary && isSealed(positions, indices, boundary)) {
    return { ...welded, boundary, leaky: willMove && boundary.length > 0 };
  }

  const found = survey(welded);
  weighSheets(found);
  const windings = findWindings(found);
  const wound = { positions, indices: turned(indices, windings) };
  const enclosure = willMove
    ? encloseExactly(wound, windings)
    : enclose(found.mesh.outlines, wound, windings, () => findHoles(found.mesh, found.weights));
  return { ...welded, ...enclosure, windings };
}

function shellsFaceOutward({ positions, indices, shells }: WeldedMesh): boolean {
  if (shells.length === 1) return facesOutward(positions, indices);
  const sets = connectVertices(positions.length / 3, indices);
  const volumes = allocate(Float64Array, sets.length);
  const apex = { x: 0, y: 0, z: 0 };
  const triangle = new TriangleMeasure(positions, apex);
  for (let at = 0; at < indices.length; at += 3) {
    const root = findRoot(sets, indices[at]);
    apex.x = positions[3 * root];
    apex.y = positions[3 * root + 1];
    apex.z = positions[3 * root + 2];
    volumes[root] += triangle.of(indices, at).volume;
  }
  return shells.every((root) => volumes[root] > 0);
}

/**
 * The caller says that this is a solid, so a bowl holds what its winding number gives it. Beside a
 * body, though, a double-sided sheet is a fin, and holds nothing.
 */
function weighSheets({ mesh, weights, sheets, skinArea, isInverted }: Survey): void {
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

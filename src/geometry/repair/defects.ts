import type { Triangles } from '../compact.js';
import { findShells } from '../topology.js';
import { findHoles } from './enclosure.js';
import { asPlainSolid } from './plain.js';
import { weighSheets } from './solid.js';
import { survey } from './survey.js';

/** What a repair of a welded mesh has to make good. Cracks that it closes are not holes. */
export function countHolesAndFlips(mesh: Triangles): { holes: number; flippedFaces: number } {
  const { positions, indices } = mesh;
  if (indices.length === 0 || asPlainSolid(mesh)) return { holes: 0, flippedFaces: 0 };
  const found = survey(mesh);
  // Loose triangles each have a rim, and no neighbours to disagree with.
  if (!found) return { holes: findShells(positions.length / 3, indices).length, flippedFaces: 0 };
  weighSheets(found);
  const { weights, isClosed, sheets } = found;
  const { copies } = found.mesh.outlines.faces;
  return {
    holes: isClosed && sheets.length === 0 ? 0 : findHoles(found.mesh, weights).length,
    flippedFaces: weights.reduce((sum, weight, face) => sum + Number(weight * copies[face] < 0), 0),
  };
}

import { allocate, concatenate } from '../../geometry/allocate.js';
import type { Triangles } from '../../geometry/compact.js';
import { inDiagonals } from '../../geometry/seams.js';
import { vertexAt } from '../../math/vec3.js';
import { containsPoint } from '../../query/contains-point.js';
import { triangleMesh } from '../../shapes/triangle-mesh.js';
import { type Faces, findFaces } from './faces.js';
import { findCavities } from './nesting.js';
import { Patchwork } from './patches.js';
import { findShells } from './shells.js';

/** What to give triangleMesh. */
export interface Repaired extends Triangles {
  solid: boolean;
  /** Whether at least half of the area bounds solids, and not sheets. */
  isMostlySolid: boolean;
}

/**
 * Winds a welded mesh so that its winding number is positive in its material and zero elsewhere.
 * No vertex is moved and no hole is filled, so a repair can never invent a contact of surfaces.
 */
export function repair({ positions, indices }: Triangles): Repaired {
  const surface = { positions, indices, solid: false, isMostlySolid: false };
  const faces = findFaces(indices);
  if (faces.corners.length === 0) return surface;
  const mesh = new Patchwork(inDiagonals(positions, indices), faces);
  const { bodies, partitions, sheets } = findShells(mesh, positions);
  if (bodies.length === 0) return surface;

  const isCavity = findCavities(bodies);
  const skin = concatenate(
    Uint32Array,
    bodies.map((body, i) => (isCavity[i] ? body.indices.toReversed() : body.indices)),
  );
  const loose = sheets.concat(findProtruding(mesh, partitions, { positions, indices: skin }));
  // A sheet is listed facing both ways, so that it adds nothing to the winding number.
  const fronts = mesh.indicesOf(loose, () => 1);
  const areaOf = (patches: number[]): number =>
    patches.reduce((sum, patch) => sum + mesh.patches[patch].area, 0);
  return {
    positions,
    indices: concatenate(Uint32Array, [
      skin,
      fronts,
      fronts.toReversed(),
      findWhiskers(faces, positions),
    ]),
    solid: true,
    isMostlySolid: areaOf(bodies.flatMap((body) => body.patches)) >= areaOf(loose),
  };
}

/** A partition is no part of the surface, and is dropped unless it comes out through the skin. */
function findProtruding(mesh: Patchwork, partitions: number[], skin: Triangles): number[] {
  if (partitions.length === 0) return [];
  const isOnSkin = markVertices(skin);
  const solid = triangleMesh({ ...skin, solid: true });
  const isOutside = (vertex: number): boolean =>
    !isOnSkin[vertex] && !containsPoint(solid, null, vertexAt(skin.positions, vertex));
  try {
    return partitions.filter((patch) => mesh.indicesOf([patch], () => 1).some(isOutside));
  } finally {
    solid.dispose();
  }
}

/** The collapsed triangles that reach a vertex of no face. The others add nothing. */
function findWhiskers({ corners, collapsed }: Faces, positions: Float64Array): Uint32Array {
  if (collapsed.length === 0) return new Uint32Array();
  const isOnFace = markVertices({ positions, indices: corners });
  const whiskers = collapsed.filter((_, i) => {
    const at = i - (i % 3);
    return !(isOnFace[collapsed[at]] && isOnFace[collapsed[at + 1]] && isOnFace[collapsed[at + 2]]);
  });
  return Uint32Array.from(whiskers);
}

function markVertices({ positions, indices }: Triangles): Uint8Array {
  const isUsed = allocate(Uint8Array, positions.length / 3);
  for (const vertex of indices) isUsed[vertex] = 1;
  return isUsed;
}

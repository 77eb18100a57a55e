import type { Triangles } from '../../geometry/compact.js';
import { inDiagonals, SEAM_WIDTH } from '../../geometry/seams.js';
import { addScaled, vec3, vertexAt } from '../../math/vec3.js';
import { isNearlyClosed, type Skin } from './closure.js';
import type { Patchwork, WeightOf } from './patches.js';
import { measureSurface } from './triangles.js';

/** A tetrahedron's: fewer triangles enclose nothing. */
const FEWEST_FACES = 4;

/** A shell surely faces one way when three quarters of its area does. */
export const SURE_FACING = 1 / 2;

/** A closed or nearly closed surface. */
export interface Shell {
  /** Facing outward, into the whole mesh's vertices. */
  indices: Uint32Array;
  /** The same triangles with their own vertices. */
  own: Triangles;
  patches: number[];
  /** From 1 if it was given facing outward to -1 if inward, by area. */
  facing: number;
  /** Whether its triangles had to be reversed to face outward, as those that line a cell do. */
  isLining: boolean;
}

/** The shell that these patches make, if any. `isolate` gives triangles their own vertices. */
export function encloseWith(
  mesh: Patchwork,
  patches: number[],
  weightOf: WeightOf,
  isolate: (indices: Uint32Array) => Triangles,
): Shell | null {
  const indices = mesh.indicesOf(patches, weightOf);
  if (indices.length < 3 * FEWEST_FACES) return null;
  const own = isolate(indices);
  const skin = measureSkin(own);
  // No thicker than a seam, it is the two faces of a sheet.
  if (2 * Math.abs(skin.volume) <= SEAM_WIDTH * skin.area || !isNearlyClosed(skin)) return null;

  const isLining = skin.volume < 0;
  if (isLining) {
    indices.reverse();
    if (own.indices !== indices) own.indices.reverse();
  }
  let area = 0;
  let agreement = 0;
  for (const index of patches) {
    const patch = mesh.patches[index];
    area += patch.area;
    agreement += patch.agreement * Math.sign(weightOf(index, patch.faces[0]));
  }
  return { indices, own, patches, isLining, facing: (isLining ? -agreement : agreement) / area };
}

function measureSkin({ positions: given, indices }: Triangles): Skin {
  const positions = inDiagonals(given, indices);
  // With holes the volume depends on the apex, which the mean vertex keeps near to them all.
  let apex = vec3(0, 0, 0);
  const count = positions.length / 3;
  for (let i = 0; i < count; i++) apex = addScaled(apex, vertexAt(positions, i), 1 / count);
  return { positions, indices, ...measureSurface({ positions, indices }, apex) };
}

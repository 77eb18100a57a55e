import { usedBounds } from '../bounds.js';
import { SEAM_WIDTH } from '../seams.js';
import { isNearlyClosed } from './closure.js';
import type { Patchwork, WeightOf } from './patches.js';
import { findRims, type Rim } from './rims.js';
import { meanCorner, measureSurface } from './triangles.js';

/** A tetrahedron's: fewer triangles enclose nothing. */
export const FEWEST_FACES = 4;

/** A shell surely faces one way when three quarters of its area does. */
export const SURE_FACING = 1 / 2;

/** A closed or nearly closed surface. */
export interface Shell {
  patches: number[];
  /** Turns them to face outward. */
  weightOf: WeightOf;
  /** From 1 if it was given facing outward to -1 if inward, by area. */
  facing: number;
  /** Whether its triangles had to be reversed to face outward, as those that line a cell do. */
  isLining: boolean;
  isClosed: boolean;
  area: number;
  bounds: { min: number[]; max: number[] };
  /** The diagonal of its bounds. */
  size: number;
  /** How far seams and cracks leave its place in doubt. */
  slack: number;
}

/** The shell that these patches make, if any. */
export function encloseWith(mesh: Patchwork, patches: number[], weightOf: WeightOf): Shell | null {
  const { outlines } = mesh;
  const faceCount = patches.reduce((sum, patch) => sum + mesh.patches[patch].faces.length, 0);
  if (faceCount < FEWEST_FACES) return null;
  const skin = { positions: outlines.points, indices: mesh.indicesOf(patches, weightOf) };
  const { area, volume } = measureSurface(skin, meanCorner(skin));
  const bounds = usedBounds(skin.positions, skin.indices);
  const size = Math.hypot(...bounds.max.map((high, axis) => high - bounds.min[axis]));
  let doubt = SEAM_WIDTH * size * area;
  let slack = 0;
  mesh.forEachFace(patches, weightOf, (face) => {
    doubt += outlines.slacks[face] * outlines.areas[face];
    slack = Math.max(slack, outlines.slacks[face]);
  });
  // No thicker than its seams and cracks are wide, it is the two faces of a sheet.
  if (!(2 * Math.abs(volume) > doubt)) return null;
  const rims: Rim[] = findRims(outlines, mesh.boundaryOf(patches, weightOf));
  if (!isNearlyClosed(outlines, rims, { area, volume })) return null;

  const outward = Math.sign(volume);
  let wholeArea = 0;
  let agreement = 0;
  for (const index of patches) {
    const patch = mesh.patches[index];
    wholeArea += patch.area;
    agreement += patch.agreement * Math.sign(weightOf(index, patch.faces[0]));
  }
  return {
    patches,
    weightOf: (patch, face) => outward * weightOf(patch, face),
    facing: (outward * agreement) / wholeArea,
    isLining: outward < 0,
    isClosed: rims.length === 0,
    area,
    bounds,
    size,
    slack: slack + SEAM_WIDTH * size,
  };
}

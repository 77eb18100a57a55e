import { surfaceOf } from '../geometry/mesh-data.js';
import { countHolesAndFlips } from '../geometry/repair/defects.js';
import { selfIntersections } from '../query/self-intersections.js';
import { checkArgument } from '../shapes/shape-handle.js';
import { repairedMesh } from '../shapes/triangle-mesh.js';
import { readMesh } from './source.js';
import type { ClashMesh } from './types.js';

/** Copies of one triangle make pairs by the square of their number. */
const MOST_PAIRS = 1_000_000;

/** The result of `countDefects`. */
export interface Defects {
  /** The pairs of triangles that `selfIntersections` lists, up to 1,000,000. */
  selfIntersections: number;
  /** Open rims, that of a sheet among them. Seams and cracks that a repair closes do not count. */
  holes: number;
  /** Faces that look into the solid, or against the rest of their sheet. */
  flippedFaces: number;
  /** False when there are more self-intersections than were counted. */
  complete: boolean;
}

/** Counts what is wrong with a mesh. Vertices are matched by position, so indices make no difference. */
export function countDefects(mesh: ClashMesh): Defects {
  checkArgument(mesh, 'countDefects', '{ positions, indices }');
  const triangles = readMesh(mesh, 'mesh');
  const shape = repairedMesh(surfaceOf(triangles));
  try {
    const { count, complete } = selfIntersections(shape, { maxPairs: MOST_PAIRS });
    return { selfIntersections: count, ...countHolesAndFlips(triangles), complete };
  } finally {
    shape.dispose();
  }
}

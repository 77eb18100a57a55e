import type { Hull } from '../geometry/hull.js';
import { SolidhitError } from '../math/errors.js';
import { checkWholeNumber, readLength, readOptions } from '../math/options.js';
import { checkWatcher, type Progress, runInSlices, type Watcher } from '../math/pacing.js';
import { compound } from '../shapes/compound.js';
import { convexHull } from '../shapes/convex-hull.js';
import type { Shape } from '../shapes/shape.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { findPieces, type Goal } from './find-pieces.js';
import { skinAndFins } from './fins.js';

const DEFAULT_MAX_PIECES = 32;

/** Past this many hulls the mesh itself is the faster shape, and the search takes minutes. */
const MOST_PIECES = 1024;

/** How close a fit to seek, and how to follow the work. */
export interface DecomposeOptions {
  /** How far from the solid a point of a piece may be, as a length. Default: 2% of its diagonal. */
  tolerance?: number;
  /** From 1 to 1,024, and 32 by default. It overrules the tolerance. */
  maxPieces?: number;
  /** Called as the work advances. `done` rises from 0 to a `total` of 1. */
  onProgress?: (progress: Progress) => void;
  /** Aborting it rejects the promise with the code ABORTED. */
  signal?: AbortSignal;
}

/** A convex hull in the mesh's coordinates, its triangles counter-clockwise from outside. */
export interface ConvexPiece {
  /** x, y, z for each vertex. */
  positions: Float64Array;
  /** Three vertices for each triangle. */
  indices: Uint32Array;
}

/** The result of `decompose`. */
export interface Decomposition {
  /** A compound, for the caller to dispose of. A query's `part` is an index into `pieces`. */
  shape: Shape;
  /** The hulls as plain data, for drawing or storing. */
  pieces: ConvexPiece[];
  /** The farthest from the solid that a point of a piece was found to be. */
  concavity: number;
}

function readSettings(options: DecomposeOptions | undefined): Goal & Watcher {
  const {
    tolerance,
    maxPieces = DEFAULT_MAX_PIECES,
    onProgress,
    signal,
  } = readOptions(options, 'decompose', ['tolerance', 'maxPieces', 'onProgress', 'signal']);
  checkWholeNumber(maxPieces, 'maxPieces', 1, MOST_PIECES);
  checkWatcher(onProgress, signal);
  return {
    tolerance: tolerance === undefined ? null : readLength(tolerance, 'tolerance', 0),
    maxPieces,
    onProgress: (share) => onProgress?.({ done: share, total: 1 }),
    signal,
  };
}

function compoundOf(hulls: Hull[]): Shape {
  const children = [];
  try {
    for (const hull of hulls) children.push({ shape: convexHull({ points: hull.positions }) });
    return compound({ children });
  } finally {
    for (const { shape } of children) shape.dispose();
  }
}

/**
 * Covers a solid mesh with few convex hulls. The work is done on this thread in short slices. The
 * mesh is read at once, and may then be changed or disposed of.
 */
export async function decompose(
  mesh: TriangleMesh,
  options?: DecomposeOptions,
): Promise<Decomposition> {
  const settings = readSettings(options);
  const body = meshBody(mesh, 'mesh');
  if (body.triangleCount === 0) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      'mesh has no triangles, so there is nothing to cover.',
    );
  }
  if (!body.solid) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      'mesh is a surface, and only a solid can be decomposed. If it is meant to be one but has ' +
        'holes or faces inward, make it with solid: true.',
    );
  }
  const { fillsInverted, windings } = body.viewData();
  const indices = skinAndFins(body.copyIndices(), windings);
  const copy = { positions: body.copyPositions(), indices, fillsInverted };
  const work = findPieces(copy, settings);
  const { hulls, concavity } = await runInSlices(work, settings, 'The decomposition');
  const pieces = hulls.map(({ positions, indices }) => ({ positions, indices }));
  return { shape: compoundOf(hulls), pieces, concavity };
}

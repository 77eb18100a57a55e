import { findStars } from '../geometry/stars.js';
import { readOptions } from '../math/options.js';
import { SelfSearch } from '../runtime/self-search.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { emptyListFor, readPairLimits, type TrianglePairs } from './pair-list.js';

const OPTIONS = ['maxPairs', 'timeoutMs', 'segments'] as const;

/**
 * Lists the pairs of a mesh's triangles that meet other than at the corners and edges that they
 * share, exactly. Corners are shared by position, so indices make no difference. Neighbours that
 * fold on to or pierce each other are listed, and so are copies of a triangle. Each pair comes once,
 * with the lower index first, in no particular order. Segments are in the mesh's own coordinates.
 * Passing an earlier result as `out` reuses it and overwrites its arrays.
 */
export function selfIntersections(
  mesh: TriangleMesh,
  options?: {
    /** Stop at this many pairs. Default: no limit. */
    maxPairs?: number;
    /** Stop searching after about this many milliseconds. Default: no limit. */
    timeoutMs?: number;
    /** Also give both ends of each pair's cut. Default: false. */
    segments?: boolean;
  },
  out?: TrianglePairs,
): TrianglePairs {
  const limits = readPairLimits(readOptions(options, 'selfIntersections', OPTIONS));
  const list = emptyListFor(out);
  const body = meshBody(mesh, 'mesh');
  const { tables } = body;
  if (body.isEmpty) return list.toResult(true, limits, out);
  for (let isOriented = false; ; isOriented = true) {
    const search = new SelfSearch(body, isOriented);
    try {
      if (!tables.stars || !search.start(tables.stars)) {
        search.start((tables.stars = findStars(body.viewData())));
      }
      const complete = list.collect(search, limits);
      if (!complete || !search.hasGivenUp()) return list.toResult(complete, limits, out);
      list.count = 0;
    } finally {
      search.free();
    }
  }
}

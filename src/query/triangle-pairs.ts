import { readOptions } from '../math/options.js';
import type { Pose } from '../math/pose.js';
import { type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import {
  advancePairSearch,
  copyFoundCuts,
  copyFoundPairs,
  pairSearchIsFinished,
  startPairSearch,
} from '../runtime/pair-search.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { emptyListFor, type PairSource, readPairLimits, type TrianglePairs } from './pair-list.js';
import { readPairPoses } from './pair-poses.js';

const OPTIONS = ['maxPairs', 'timeoutMs', 'segments', 'hierarchy'] as const;

const SEARCH: PairSource = {
  advance: advancePairSearch,
  isFinished: pairSearchIsFinished,
  copyPairs: copyFoundPairs,
  copyCuts: copyFoundCuts,
};

/**
 * Lists the pairs of triangles that meet, in no particular order. Only surfaces are compared, so a
 * mesh wholly inside a solid gives none. For coplanar triangles, a segment joins two points of
 * their overlap. Passing an earlier result as `out` reuses it and overwrites its arrays.
 */
export function trianglePairs(
  a: TriangleMesh,
  poseA: Pose,
  b: TriangleMesh,
  poseB: Pose,
  options?: {
    /** Stop at this many pairs. Default: no limit. */
    maxPairs?: number;
    /** Stop after about this many milliseconds. Default: no limit. */
    timeoutMs?: number;
    /** Also give both ends of each pair's cut. Default: false. */
    segments?: boolean;
    /** The tree that two meshes are compared with. Default: 'obb'. */
    hierarchy?: Hierarchy;
  },
  out?: TrianglePairs,
): TrianglePairs {
  const given = readOptions(options, 'trianglePairs', OPTIONS);
  const limits = readPairLimits(given);
  const kind = readHierarchy(given.hierarchy);
  const input = readPairPoses(poseA, poseB);
  const list = emptyListFor(out);

  const isNear = startPairSearch(meshBody(a, 'a'), meshBody(b, 'b'), kind, input);
  return list.toResult(!isNear || list.collect(SEARCH, limits), limits, out);
}

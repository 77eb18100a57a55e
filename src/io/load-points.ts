import { badOption, readOptions } from '../math/options.js';
import { ReadContext } from './context.js';
import { detectPointFormat } from './format.js';
import { openFile } from './open.js';
import { readPcd } from './pcd/read.js';
import { readPlyPoints } from './ply/read.js';
import type { PointFormat, PointOptions, PointSet } from './types.js';

type PointReader = (
  bytes: Uint8Array,
  context: ReadContext,
) => Pick<PointSet, 'points' | 'viewpoint'>;

const READERS: Record<PointFormat, PointReader> = {
  ply: (bytes, context) => ({ points: readPlyPoints(bytes, context), viewpoint: null }),
  pcd: readPcd,
};

/** Reads the points of a PLY or PCD file. Rejects with a `SolidhitError` that names the file. */
export async function loadPoints(
  bytes: Uint8Array | ArrayBuffer,
  options?: PointOptions,
): Promise<PointSet> {
  const { name, format, limits } = readOptions(options, 'loadPoints', ['name', 'format', 'limits']);
  const context = new ReadContext({
    name: name === undefined ? 'cloud' : name,
    limits: readOptions(limits, "loadPoints' limits", ['maxBytes']),
  });
  if (format !== undefined && !Object.hasOwn(READERS, format)) {
    throw badOption('format', format, `one of ${Object.keys(READERS).join(', ')}`);
  }
  return openFile(bytes, context, (file) => {
    const found = format ?? detectPointFormat(file, context);
    const { points: all, viewpoint } = READERS[found](file.bytes, context);
    const points = finitePoints(all);
    const skipped = (all.length - points.length) / 3;
    return { format: found, points, skipped, viewpoint, warnings: context.warnings };
  });
}

/** Reuses the array. */
function finitePoints(points: PointSet['points']): PointSet['points'] {
  let kept = 0;
  for (let at = 0; at < points.length; at += 3) {
    // Zero times anything finite is zero.
    if (0 * points[at] + 0 * points[at + 1] + 0 * points[at + 2] !== 0) continue;
    for (let axis = 0; axis < 3; axis++) points[kept++] = points[at + axis];
  }
  return kept === points.length ? points : points.slice(0, kept);
}

import { copyOf } from '../geometry/allocate.js';
import { badOption, isList, readFlag, readOptions } from '../math/options.js';
import { copyPose, type Pose } from '../math/pose.js';
import { withRegion } from '../runtime/selection.js';
import type { HeightField } from '../shapes/height-field.js';
import type { TriangleMesh } from '../shapes/triangle-mesh.js';
import { triangleSurfaceBody } from '../shapes/triangle-surface.js';
import { readRegion, type Region } from './select/region.js';

/**
 * The indices of the triangles that touch a region, in no particular order. Hidden triangles and
 * those that face away count too. With `out`, which needs room for all the shape's triangles, the result
 * is a view of its start.
 */
export function selectTriangles(
  shape: TriangleMesh | HeightField,
  pose: Pose,
  region: Region,
  options?: {
    /** Only those that lie wholly inside. Default: false. */
    contained?: boolean;
  },
  out?: Uint32Array,
): Uint32Array {
  const given = readOptions(options, 'selectTriangles', ['contained']);
  const contained = readFlag(given.contained, 'contained') ?? false;
  const numbers = copyPose(pose);
  const data = readRegion(region);
  const body = triangleSurfaceBody(shape, 'shape');
  if (
    out !== undefined &&
    !(isList(out) && out instanceof Uint32Array && out.length >= body.pieceCount)
  ) {
    throw badOption('out', out, `a Uint32Array with room for ${body.pieceCount} triangles`);
  }
  const found = body.isEmpty
    ? new Uint32Array()
    : withRegion(data, contained, (lent) => lent.viewTriangles(body, numbers));
  if (!out) return copyOf(Uint32Array, found);
  out.set(found);
  return out.subarray(0, found.length);
}

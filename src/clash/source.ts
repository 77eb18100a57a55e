// What instances share: a checked, welded and compact copy of a mesh, or the caller's own shape.
import { compact, type Triangles } from '../geometry/compact.js';
import { readIndices } from '../geometry/indices.js';
import { through } from '../geometry/mesh-data.js';
import { readPositions } from '../geometry/positions.js';
import { weld } from '../geometry/weld.js';
import { located } from '../math/errors.js';
import type { Shape } from '../shapes/shape.js';
import { MeshHandle } from '../shapes/triangle-mesh.js';
import type { ClashMesh } from './types.js';

export type Source = Triangles | Shape;

/** A source as the caller gave it. */
export type Geometry = { mesh: ClashMesh } | { shape: Shape };

export function isShape(source: Source): source is Shape {
  return 'kind' in source;
}

export function isSolid(shape: Shape): boolean {
  return !(shape instanceof MeshHandle) || shape.solid;
}

export function triangleCountOf(source: Source): number {
  if (!isShape(source)) return source.indices.length / 3;
  return source instanceof MeshHandle ? source.triangleCount : 0;
}

/** Null for a shape that is not a mesh. */
export function trianglesOf(source: Source): Triangles | null {
  if (!isShape(source)) return source;
  return source instanceof MeshHandle ? compact(source.body('shape').viewData()) : null;
}

export function readMesh(mesh: ClashMesh, place: string): Triangles {
  try {
    const given = readPositions(mesh.positions, 'positions');
    const indices = readIndices(mesh.indices, given.length / 3);
    const used = compact({ positions: given, indices });
    const { positions, remap } = weld(used.positions);
    return positions === used.positions
      ? used
      : { positions, indices: through(remap, used.indices) };
  } catch (error) {
    throw located(error, place);
  }
}

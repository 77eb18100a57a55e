// Reads three.js geometry, always into copies.
import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import { type TriangleMesh, triangleMesh } from '../index.js';
import { describe, SolidhitError } from '../math/errors.js';
import { readOptions } from '../math/options.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

export function positionsOf(geometry: BufferGeometry): Attribute {
  if (!geometry?.isBufferGeometry) {
    throw new SolidhitError(
      'INVALID_GEOMETRY',
      `geometry is ${describe(geometry)}; pass a BufferGeometry, such as mesh.geometry.`,
    );
  }
  const position = geometry.attributes.position as Attribute | undefined;
  if (position && typeof position.getX === 'function' && position.itemSize >= 2) return position;
  throw new SolidhitError(
    'INVALID_GEOMETRY',
    `The geometry "${geometry.name}" has no position attribute that can be read; give it one of x, y, z.`,
  );
}

export function versionOf(attribute: Attribute): number {
  return 'data' in attribute ? attribute.data.version : attribute.version;
}

/** The attribute's own getters undo interleaving, quantisation and half floats. */
export function copyPositions(attribute: Attribute): Float64Array {
  const positions = new Float64Array(3 * Math.floor(attribute.count));
  for (let i = 0; 3 * i < positions.length; i++) {
    positions[3 * i] = attribute.getX(i);
    positions[3 * i + 1] = attribute.getY(i);
    positions[3 * i + 2] = attribute.itemSize > 2 ? attribute.getZ(i) : 0;
  }
  return positions;
}

/** The corners that three.js would draw; undefined when that is every vertex in order. */
function drawnIndices(
  { index, drawRange }: BufferGeometry,
  vertexCount: number,
): number[] | undefined {
  const start = Math.max(drawRange.start, 0);
  const end = Math.min(drawRange.start + drawRange.count, index?.count ?? vertexCount);
  const length = 3 * Math.floor(Math.max(end - start, 0) / 3);
  if (!index && length === vertexCount) return undefined;
  return Array.from({ length }, (_, i) => (index ? index.getX(start + i) : start + i));
}

/** The spare vertices of a buffer may hold NaN, which a mesh refuses. */
export function zeroUnused(positions: Float64Array, indices: Iterable<number>): void {
  if (positions.every(Number.isFinite)) return;
  const isUsed = new Uint8Array(positions.length / 3);
  for (const vertex of indices) isUsed[vertex] = 1;
  isUsed.forEach((used, vertex) => used || positions.fill(0, 3 * vertex, 3 * vertex + 3));
}

/**
 * A shape from the triangles in a geometry's draw range, counted from the start of that range. The
 * geometry is copied, and is not changed.
 */
export function shapeFromGeometry(
  geometry: BufferGeometry,
  options?: {
    /** As for `triangleMesh`. Default: if it is closed and faces outward. */
    solid?: boolean;
  },
): TriangleMesh {
  const positions = copyPositions(positionsOf(geometry));
  const { solid } = readOptions(options, 'shapeFromGeometry', ['solid']);
  const indices = drawnIndices(geometry, positions.length / 3);
  if (indices) zeroUnused(positions, indices);
  return triangleMesh({ positions, indices, solid });
}

// A geometry as a list of triangles, segments or points, each named by the offset of its first corner.
import { type BufferGeometry, type Mesh, Vector3 } from 'three';
import { allocate } from '../../geometry/allocate.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';

export interface Topology {
  /** Tells apart the trees of one geometry. */
  id: number;
  corners: number;
  /** From one element's offset to the next. */
  stride: number;
}

export const TRIANGLES: Topology = { id: 0, corners: 3, stride: 3 };
export const SEGMENTS: Topology = { id: 1, corners: 2, stride: 2 };
export const STRIP: Topology = { id: 2, corners: 2, stride: 1 };
export const POINTS: Topology = { id: 3, corners: 1, stride: 1 };

export interface Elements {
  geometry: BufferGeometry;
  topology: Topology;
  /** The mesh whose morphs and bones move the vertices, if any do. */
  owner: Mesh | null;
  /** Of a batch's geometry, which has a tree to itself. Otherwise -1. */
  geometryId: number;
  /** The offsets that are drawn: from `start`, and less than `end`. */
  start: number;
  end: number;
}

const vertex = /* @__PURE__ */ new Vector3();

export function cornerCount({ index, attributes }: BufferGeometry): number {
  return (index ?? attributes.position).count;
}

export function drawnElements(
  geometry: BufferGeometry,
  topology: Topology,
  owner: Mesh | null,
): Elements {
  const { start, count } = geometry.drawRange;
  const end = Math.min(cornerCount(geometry), start + count);
  return { geometry, topology, owner, geometryId: -1, start: Math.max(0, start), end };
}

export function vertexAt({ index }: BufferGeometry, offset: number): number {
  return index ? index.getX(offset) : offset;
}

/** Three vertices for each element, with the last repeated if need be, counted from `low`. */
export function readCorners(
  { geometry, topology: { corners, stride } }: Elements,
  start: number,
  end: number,
): { indices: Uint32Array; low: number; high: number } {
  const indices = allocate(Uint32Array, 3 * Math.ceil((end - start) / stride));
  const last = Math.max(Math.floor(geometry.attributes.position.count) - 1, 0);
  let low = last;
  let high = 0;
  for (let at = 0, offset = start; at < indices.length; offset += stride) {
    for (let corner = 0; corner < 3; corner++) {
      const given = vertexAt(geometry, offset + Math.min(corner, corners - 1));
      // An element with a vertex that does not exist is never hit, so it may lie anywhere.
      const index = given >= 0 && given < last ? given : last;
      indices[at++] = index;
      if (index < low) low = index;
      if (index > high) high = index;
    }
  }
  for (let at = 0; low > 0 && at < indices.length; at++) indices[at] -= low;
  return { indices, low, high };
}

/** From `low` to `high`. One that is not finite cannot be hit, and is put on top of one that is. */
export function readVertices(
  { geometry, owner }: Elements,
  low: number,
  high: number,
): Float64Array {
  const positions = allocate(Float64Array, 3 * (high - low + 1));
  let firstFinite = -1;
  for (let at = 0, index = low; index <= high; index++, at += 3) {
    if (owner) owner.getVertexPosition(index, vertex);
    else vertex.fromBufferAttribute(geometry.attributes.position, index);
    if (vertex.manhattanLength() <= MAX_MAGNITUDE) {
      vertex.toArray(positions, at);
      if (firstFinite < 0) firstFinite = at;
    } else if (at > 0) positions.copyWithin(at, at - 3, at);
  }
  for (let at = 0; at < firstFinite; at++) positions[at] = positions[firstFinite + (at % 3)];
  return positions;
}

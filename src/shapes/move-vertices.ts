import { allocate } from '../geometry/allocate.js';
import { invalidGeometry, requireFlatArray } from '../geometry/number-array.js';
import { type Positions, readPositions } from '../geometry/positions.js';
import { turned } from '../geometry/windings.js';
import { describe } from '../math/errors.js';
import { MeshEditor, writeVertices } from './mesh-editor.js';
import type { MeshStorage } from './mesh-storage.js';
import { meshBody, type TriangleMesh } from './triangle-mesh.js';

/** For a greater share of the vertices, refitting everything is about as quick. */
const MOST_SHARE = 1 / 8;

/**
 * Moves some of a mesh's vertices, in time that follows their number and not the mesh's size. The
 * mesh then answers as after `setPositions`. `positions` has a point for each of `vertices`, in
 * their order. If a vertex is listed twice, its last point counts.
 */
export function moveVertices(
  mesh: TriangleMesh,
  vertices: ArrayLike<number>,
  positions: Positions,
): void {
  const points = readPositions(positions, 'positions');
  const moved = readVertices(
    vertices,
    points.length / 3,
    meshBody(mesh, 'mesh').layout.vertexCount,
  );
  const body = meshBody(mesh, 'mesh');
  if (moved.length === 0) return;
  const { twins, tables, layout } = body;
  if (twins && !body.isEmpty && moved.length <= MOST_SHARE * layout.vertexCount) {
    if ((tables.editor ??= new MeshEditor(body, twins)).move(moved, points)) return;
  }
  const all = copyGivenPositions(body);
  writeVertices(all, moved, points);
  body.setPositions(all);
}

function readVertices(given: unknown, pointCount: number, vertexCount: number): Uint32Array {
  const source = requireFlatArray(given, 'vertices');
  if (source.length !== pointCount) {
    throw invalidGeometry(
      `vertices has length ${source.length}, but positions has ${3 * pointCount} coordinates; ` +
        'pass x, y and z for each listed vertex, and for no others.',
    );
  }
  const vertices = allocate(Uint32Array, pointCount);
  for (let i = 0; i < pointCount; i++) {
    const vertex = source[i];
    if (typeof vertex !== 'number' || vertex >>> 0 !== vertex || vertex >= vertexCount) {
      throw invalidGeometry(
        `vertices[${i}] is ${describe(vertex)}; it must be a whole number under ${vertexCount}, ` +
          "the mesh's number of vertices.",
      );
    }
    vertices[i] = vertex;
  }
  return vertices;
}

/** Undoes welding. A vertex that no triangle uses may come back as the origin. */
function copyGivenPositions(mesh: MeshStorage): Float64Array {
  const { isWelded, vertexCount, givenIndices } = mesh.layout;
  const stored = mesh.copyPositions();
  if (!isWelded) return stored;
  const given = allocate(Float64Array, 3 * vertexCount);
  turned(mesh.viewIndices(), mesh.viewData().windings).forEach((vertex, corner) => {
    const at = 3 * (givenIndices?.[corner] ?? corner);
    for (let axis = 0; axis < 3; axis++) given[at + axis] = stored[3 * vertex + axis];
  });
  return given;
}

import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { ModelMesh } from '../io/index.js';
import { GRID_STEPS, INDEX_BYTES, type MeshHeader, VERTEX_BYTES } from './html-format.js';

await Promise.all([MeshoptEncoder.ready, MeshoptSimplifier.ready]);

const UNUSED_VERTEX = 0xffffffff;

type Grid = Pick<MeshHeader, 'centre' | 'step'>;

export const bytesOf = (array: ArrayBufferView): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** Vertices that no triangle uses may lie anywhere, so they do not stretch the grid. */
function gridAround({ positions, indices }: ModelMesh): Grid {
  const grid: Grid = { centre: [], step: [] };
  for (let axis = 0; axis < 3; axis++) {
    let min = indices.length > 0 ? Infinity : 0;
    let max = -min;
    for (let i = 0; i < indices.length; i++) {
      const value = positions[3 * indices[i] + axis];
      if (value < min) min = value;
      if (value > max) max = value;
    }
    grid.centre.push((min + max) / 2);
    grid.step.push((max - min) / GRID_STEPS);
  }
  return grid;
}

function snap(positions: ModelMesh['positions'], { centre, step }: Grid): Int32Array {
  const snapped = new Int32Array(positions.length);
  for (let axis = 0; axis < 3; axis++) {
    if (step[axis] === 0) continue;
    for (let i = axis; i < positions.length; i += 3) {
      snapped[i] = Math.round((positions[i] - centre[axis]) / step[axis]);
    }
  }
  return snapped;
}

/** Makes equal vertices one, which the viewer needs to find edges, and drops the unused ones. */
function compact(vertices: Int32Array, corners: Uint32Array): [Int32Array, Uint32Array] {
  if (corners.length === 0) return [new Int32Array(), corners];
  const firstEqual = MeshoptSimplifier.generatePositionRemap(new Float32Array(vertices), 3);
  const indices = corners.map((vertex) => firstEqual[vertex]);
  const [places, count] = MeshoptEncoder.reorderMesh(indices, false, false);
  const kept = new Int32Array(3 * count);
  places.forEach((place, vertex) => {
    if (place === UNUSED_VERTEX) return;
    for (let axis = 0; axis < 3; axis++) kept[3 * place + axis] = vertices[3 * vertex + axis];
  });
  return [kept, indices];
}

/** A mesh as the page stores it: its header, vertices and indices. */
export function packMesh(mesh: ModelMesh): [MeshHeader, Uint8Array, Uint8Array] {
  const grid = gridAround(mesh);
  const [vertices, indices] = compact(snap(mesh.positions, grid), mesh.indices);
  const vertexCount = vertices.length / 3;
  return [
    { vertexCount, indexCount: indices.length, ...grid },
    MeshoptEncoder.encodeVertexBuffer(bytesOf(vertices), vertexCount, VERTEX_BYTES),
    MeshoptEncoder.encodeIndexBuffer(bytesOf(indices), indices.length, INDEX_BYTES),
  ];
}

import { MeshoptDecoder } from 'meshoptimizer/decoder';
import { Box3, Matrix4, Vector3 } from 'three';
import {
  INDEX_BYTES,
  type MeshHeader,
  PLACEMENT_NUMBERS,
  VERTEX_BYTES,
} from '../../../src/cli/html-format.js';
import { asJson, asRows, readSections } from '../streams.js';
import { findCreases } from './creases.js';

/** The longest that reading keeps the list from answering. */
const SLICE_MS = 50;

export interface MeshData {
  /** Relative to the mesh's centre, so that float32 is enough anywhere in the world. */
  positions: Float32Array;
  indices: Uint32Array;
  /** The two vertices of each edge to draw. */
  creases: Uint32Array;
  centre: Vector3;
  bounds: Box3;
}

export interface PlacedPart {
  mesh: MeshData;
  meshIndex: number;
  /** From the mesh's positions to the world, in float64. */
  pose: Matrix4;
  bounds: Box3;
}

function readMesh([header, vertexBytes, indexBytes]: Uint8Array[]): MeshData {
  const { vertexCount, indexCount, centre, step } = asJson(header) as MeshHeader;
  const grid = new Int32Array(3 * vertexCount);
  const indices = new Uint32Array(indexCount);
  const { decodeVertexBuffer, decodeIndexBuffer } = MeshoptDecoder;
  decodeVertexBuffer(new Uint8Array(grid.buffer), vertexCount, VERTEX_BYTES, vertexBytes);
  decodeIndexBuffer(new Uint8Array(indices.buffer), indexCount, INDEX_BYTES, indexBytes);

  const positions = new Float32Array(grid.length);
  for (let i = 0; i < grid.length; i++) positions[i] = grid[i] * step[i % 3];
  return {
    positions,
    indices,
    creases: findCreases(positions, indices),
    centre: new Vector3().fromArray(centre),
    bounds: new Box3().setFromArray(positions),
  };
}

export async function readModel(): Promise<PlacedPart[]> {
  const [sections] = await Promise.all([readSections('geometry'), MeshoptDecoder.ready]);
  const meshes: MeshData[] = [];
  let sliceStart = performance.now();
  for (let at = 1; at < sections.length; at += 3) {
    meshes.push(readMesh(sections.slice(at, at + 3)));
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await new Promise((resolve) => setTimeout(resolve));
    sliceStart = performance.now();
  }

  return Array.from(asRows(sections[0], PLACEMENT_NUMBERS), (row) => {
    const mesh = meshes[row[0]];
    const pose = new Matrix4().fromArray(row, 1);
    pose.multiply(new Matrix4().makeTranslation(mesh.centre));
    return { mesh, meshIndex: row[0], pose, bounds: mesh.bounds.clone().applyMatrix4(pose) };
  });
}

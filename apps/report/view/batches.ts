import { BufferAttribute, InstancedBufferAttribute, InstancedBufferGeometry } from 'three';
import { addToGroup } from '../../../src/math/grouping.js';
import type { MeshData, PlacedPart } from './model.js';

/** A mesh whose copies have fewer triangles than this in all is not worth a draw call. */
const INSTANCED_TRIANGLES = 20_000;

/** Merged batches stop at about this many triangles, to keep each buffer modest. */
const MERGED_TRIANGLES = 500_000;

/** Parts drawn by one call. The `part` attribute tells the shader whose pose to use. */
export interface Batch {
  faces: InstancedBufferGeometry;
  edges: InstancedBufferGeometry;
}

type Buffers = Pick<MeshData, 'positions' | 'indices' | 'creases'>;

function createBatch(buffers: Buffers, part: BufferAttribute, copies: number): Batch {
  const position = new BufferAttribute(buffers.positions, 3);
  const [faces, edges] = [buffers.indices, buffers.creases].map((indices) => {
    const geometry = new InstancedBufferGeometry();
    geometry.instanceCount = copies;
    geometry.setAttribute('position', position).setAttribute('part', part);
    return geometry.setIndex(new BufferAttribute(indices, 1));
  });
  return { faces, edges };
}

export function instancedBatch(mesh: MeshData, members: number[]): Batch {
  const part = new InstancedBufferAttribute(new Float32Array(members), 1);
  return createBatch(mesh, part, members.length);
}

function mergedBatch(parts: PlacedPart[], members: number[]): Batch {
  const total = (name: keyof Buffers): number =>
    members.reduce((sum, part) => sum + parts[part].mesh[name].length, 0);
  const positions = new Float32Array(total('positions'));
  const owners = new Float32Array(positions.length / 3);
  const indices = new Uint32Array(total('indices'));
  const creases = new Uint32Array(total('creases'));
  let [base, indexAt, creaseAt] = [0, 0, 0];
  for (const part of members) {
    const { mesh } = parts[part];
    const end = base + mesh.positions.length / 3;
    positions.set(mesh.positions, 3 * base);
    owners.fill(part, base, end);
    for (const vertex of mesh.indices) indices[indexAt++] = base + vertex;
    for (const vertex of mesh.creases) creases[creaseAt++] = base + vertex;
    base = end;
  }
  return createBatch({ positions, indices, creases }, new BufferAttribute(owners, 1), 1);
}

/** These parts in few draw calls: large or much used meshes instanced, the others merged. */
export function batchParts(parts: PlacedPart[], wanted: number[]): Batch[] {
  const users = new Map<MeshData, number[]>();
  for (const part of wanted) addToGroup(users, parts[part].mesh, part);

  const batches: Batch[] = [];
  let waiting: number[] = [];
  let waitingTriangles = 0;
  for (const [mesh, members] of users) {
    const triangles = (members.length * mesh.indices.length) / 3;
    if (triangles >= INSTANCED_TRIANGLES) {
      batches.push(instancedBatch(mesh, members));
    } else if (triangles > 0) {
      waiting.push(...members);
      waitingTriangles += triangles;
    }
    if (waitingTriangles < MERGED_TRIANGLES) continue;
    batches.push(mergedBatch(parts, waiting));
    [waiting, waitingTriangles] = [[], 0];
  }
  if (waiting.length > 0) batches.push(mergedBatch(parts, waiting));
  return batches;
}

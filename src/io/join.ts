import type { ModelMesh } from './types.js';

/** One mesh with the triangles of all, in float32 if they all are. May return one of them. */
export function joinMeshes(meshes: ModelMesh[]): ModelMesh {
  if (meshes.length === 1) return meshes[0];
  const isSingle = meshes.every((mesh) => mesh.positions instanceof Float32Array);
  const total = (key: 'positions' | 'indices'): number =>
    meshes.reduce((sum, mesh) => sum + mesh[key].length, 0);
  const positions = new (isSingle ? Float32Array : Float64Array)(total('positions'));
  const indices = new Uint32Array(total('indices'));
  let vertices = 0;
  let corners = 0;
  for (const mesh of meshes) {
    positions.set(mesh.positions, 3 * vertices);
    for (const vertex of mesh.indices) indices[corners++] = vertices + vertex;
    vertices += mesh.positions.length / 3;
  }
  return { positions, indices };
}

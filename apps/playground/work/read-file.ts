import stepWasm from 'occt-import-js/dist/occt-import-js.wasm?url';
import { loadModel, type ModelPart } from 'solidhit/io';
import { Box3, Matrix4, Vector3 } from 'three';
import ifcWasm from 'web-ifc/web-ifc.wasm?url';
import type { Model } from '../model.js';
import { buildModel } from './build-model.js';
import { bytesOf, findSideFile } from './side-files.js';

/** Each thread keeps a copy of the mesh, and the page must draw it. */
const MOST_TRIANGLES = 3_000_000;

const PEERS = {
  ifc: { load: () => import('web-ifc'), wasmUrl: ifcWasm },
  // @ts-expect-error The package has no types.
  step: { load: () => import('occt-import-js'), wasmUrl: stepWasm },
};

/** All the parts as one mesh, in the file's world space. */
function mergeParts(parts: ModelPart[]): Pick<Model, 'positions' | 'indices'> {
  const total = (key: 'positions' | 'indices'): number =>
    parts.reduce((sum, { mesh }) => sum + mesh[key].length, 0);
  const positions = new Float64Array(total('positions'));
  const indices = new Uint32Array(total('indices'));
  const point = new Vector3();
  let vertexCount = 0;
  let cornerCount = 0;
  for (const { mesh, pose } of parts) {
    const matrix = pose ? new Matrix4().fromArray(pose) : new Matrix4();
    // A mirror would turn the part inside out.
    const corners = matrix.determinant() < 0 ? mesh.indices.toReversed() : mesh.indices;
    for (const vertex of corners) indices[cornerCount++] = vertexCount + vertex;
    for (let at = 0; at < mesh.positions.length; at += 3) {
      point.fromArray(mesh.positions, at).applyMatrix4(matrix);
      point.toArray(positions, 3 * vertexCount++);
    }
  }
  return { positions, indices };
}

export async function readModel(file: File, sideFiles: File[]): Promise<Model> {
  const { parts, metersPerUnit, up, warnings } = await loadModel(await bytesOf(file), {
    name: file.name,
    readFile: (path) => bytesOf(findSideFile(path, sideFiles)),
    limits: { maxTriangles: MOST_TRIANGLES },
    peers: PEERS,
  });
  const { positions, indices } = mergeParts(parts);
  // A body turns about its origin, and is drawn in float32, so that origin must be near it.
  const bounds = new Box3().setFromArray(positions);
  const centre = bounds.getCenter(new Vector3()).toArray();
  for (let at = 0; at < positions.length; at++) positions[at] -= centre[at % 3];
  const facts = {
    centre,
    size: bounds.getSize(new Vector3()).toArray(),
    partCount: parts.length,
    declaredMetersPerUnit: metersPerUnit,
    metersPerUnit,
    up,
    warnings,
  };
  return buildModel({ name: file.name, positions, indices, file: facts }, {});
}

// Many meshes, built on the workers and restored on this thread.
import { readIndices } from '../geometry/indices.js';
import { readPositions } from '../geometry/positions.js';
import { located } from '../math/errors.js';
import { readFlag } from '../math/options.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import { deserialize } from '../shapes/serial/deserialize.js';
import { notAShape } from '../shapes/shape-handle.js';
import type { TriangleMesh, TriangleMeshOptions } from '../shapes/triangle-mesh.js';
import type { Batch } from './batch.js';
import { groupMeshes } from './job-size.js';
import type { MeshArrays, ShapeJobs } from './shape-jobs.js';

function readMesh(mesh: TriangleMeshOptions, name: string): MeshArrays {
  if (typeof mesh !== 'object' || mesh === null) {
    throw notAShape(name, mesh, '{ positions, indices }');
  }
  try {
    const positions = readPositions(mesh.positions, 'positions');
    const given = mesh.indices;
    const indices = readIndices(given, positions.length / 3);
    return {
      positions,
      indices: given ? indices : undefined,
      solid: readFlag(mesh.solid, 'solid'),
    };
  } catch (error) {
    throw located(error, `In ${name}`);
  }
}

/** Checked copies, which may be given away. */
export function readMeshes(meshes: readonly TriangleMeshOptions[]): MeshArrays[] {
  if (!Array.isArray(meshes))
    throw notAShape('meshes', meshes, 'an array of { positions, indices }');
  return Array.from(meshes, (mesh, i) => readMesh(mesh, `meshes[${i}]`));
}

function buffersOf(meshes: readonly MeshArrays[]): ArrayBuffer[] {
  return meshes.flatMap(({ positions, indices }) =>
    (indices ? [positions, indices] : [positions]).map(({ buffer }) => buffer as ArrayBuffer),
  );
}

/** Fills `built`, so that the caller can dispose of what there is if the batch fails. */
export async function buildMeshes(
  batch: Batch<ShapeJobs>,
  meshes: MeshArrays[],
  hierarchy: Hierarchy | undefined,
  built: TriangleMesh[],
  report: (done: number, total: number) => void,
): Promise<void> {
  const jobs = groupMeshes(meshes.map(({ positions }) => positions.length / 3));
  let done = 0;
  await batch.drain(async (lane) => {
    const taken = jobs.next().value;
    if (!taken) return false;
    const group = taken.map((i) => meshes[i]);
    const { output } = await lane.run(
      'buildMeshes',
      { meshes: group, hierarchy },
      buffersOf(group),
    );
    taken.forEach((i, k) => (built[i] = deserialize(output[k]) as TriangleMesh));
    report((done += taken.length), meshes.length);
    return true;
  });
}

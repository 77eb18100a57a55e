import { figure, printTable, printTarget, whole } from '../measure/report.js';
import { defaultMeshOf } from '../peers/solidhit.js';
import { threeMeshBvhByteLength } from '../peers/three-mesh-bvh.js';
import { STANDARD_SCENES, triangleCount } from '../scenes/catalogue.js';

/** @import { Run } from '../types.js' */

const TARGET_BYTES = 75;

export const title = 'Bytes per triangle, geometry included';

/** @param {Run} run */
export async function measure(run) {
  const rows = [];
  /** @type {Map<string, number>} */
  const results = new Map();
  for (const { name, a: geometry } of run.scenes()) {
    const triangles = triangleCount(geometry);
    const bytes = defaultMeshOf(geometry).byteLength / triangles;
    results.set(name, bytes);
    rows.push({
      Mesh: name,
      Triangles: whole(triangles),
      solidhit: figure(bytes),
      ...(run.fcl && { FCL: figure((await run.fcl.modelOf(geometry)).byteLength / triangles) }),
      ...(run.threeMeshBvh && {
        'three-mesh-bvh': figure(threeMeshBvhByteLength(geometry) / triangles),
      }),
    });
  }
  printTable(rows);
  printTarget(`at most ${TARGET_BYTES} bytes a triangle`, STANDARD_SCENES, results, {
    each: (bytes) => bytes <= TARGET_BYTES,
    format: figure,
  });
}

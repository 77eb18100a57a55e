// What the pool's own methods ask of a worker.
import { distance } from '../query/distance.js';
import { intersects } from '../query/intersects.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import { deserialize } from '../shapes/serial/deserialize.js';
import { serialize } from '../shapes/serial/serialize.js';
import type { Shape } from '../shapes/shape.js';
import { triangleMesh } from '../shapes/triangle-mesh.js';
import { type PoseList, poseReader } from './pose-list.js';
import type { Store } from './protocol.js';

export interface MeshArrays {
  positions: Float64Array;
  indices?: Uint32Array;
  solid?: boolean;
}

const QUERIES = { intersects, distance };

export interface PairQuery {
  name: keyof typeof QUERIES;
  options: { margin?: number; hierarchy?: Hierarchy; maxDistance?: number };
}

export interface PosesInput {
  /** Only in a lane's first job: A, then B unless it is the same shape. */
  shapes: Uint8Array[];
  query: PairQuery;
  posesA: PoseList;
  posesB: PoseList;
  count: number;
}

function queryPoses(
  { shapes, query, posesA, posesB, count }: PosesInput,
  store: Store<Shape>,
): unknown[] {
  shapes.forEach((bytes, key) => store.set(key, deserialize(bytes)));
  const a = store.get(0) as Shape;
  const b = store.get(1) ?? a;
  const ask = QUERIES[query.name];
  const poseA = poseReader(posesA);
  const poseB = poseReader(posesB);
  const answers = [];
  for (let i = 0; i < count; i++) answers.push(ask(a, poseA(i), b, poseB(i), query.options));
  return answers;
}

function buildMeshes(input: { meshes: MeshArrays[]; hierarchy?: Hierarchy }): Uint8Array[] {
  return input.meshes.map((arrays) => {
    const mesh = triangleMesh(arrays);
    try {
      return serialize(mesh.prepare(input.hierarchy));
    } finally {
      mesh.dispose();
    }
  });
}

export const SHAPE_JOBS = { queryPoses, buildMeshes };
export type ShapeJobs = typeof SHAPE_JOBS;

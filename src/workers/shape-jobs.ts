// What the pool's own methods ask of a worker.
import type { Hierarchy } from '../runtime/hierarchy.js';
import { deserialize } from '../shapes/serial/deserialize.js';
import { serialize } from '../shapes/serial/serialize.js';
import type { Shape } from '../shapes/shape.js';
import { triangleMesh } from '../shapes/triangle-mesh.js';
import { PAIR_QUERIES, type PairQuery, type Question } from './pair-queries.js';
import { type PoseList, poseReader } from './pose-list.js';
import type { Store } from './protocol.js';

export interface MeshArrays {
  positions: Float64Array;
  indices?: Uint32Array;
  solid?: boolean;
}

export interface PosesInput {
  /** Only in a lane's first job: A, then B unless it is the same shape. */
  shapes: Uint8Array[];
  question: Question;
  posesA: PoseList;
  posesB: PoseList;
  count: number;
}

function queryPoses(
  { shapes, question, posesA, posesB, count }: PosesInput,
  store: Store<Shape>,
): Float64Array {
  shapes.forEach((bytes, key) => store.set(key, deserialize(bytes)));
  const a = store.get(0) as Shape;
  const b = store.get(1) ?? a;
  const { ask, width, write }: PairQuery<unknown> = PAIR_QUERIES[question.name];
  const poseA = poseReader(posesA);
  const poseB = poseReader(posesB);
  const answers = new Float64Array(width * count);
  for (let i = 0; i < count; i++) {
    write(ask(a, poseA(i), b, poseB(i), question.options), answers, width * i);
  }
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

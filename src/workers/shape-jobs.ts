// What the pool's own methods ask of a worker.
import type { Chunk } from '../runtime/batches.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import { deserialize } from '../shapes/serial/deserialize.js';
import { serialize } from '../shapes/serial/serialize.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { triangleMesh } from '../shapes/triangle-mesh.js';
import { ask, type PackedAnswers, type Question } from './pair-queries.js';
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
  chunk: Chunk;
}

function queryPoses({ shapes, question, chunk }: PosesInput, store: Store<Shape>): PackedAnswers {
  shapes.forEach((bytes, key) => store.set(key, deserialize(bytes)));
  const a = store.get(0) as Shape;
  const b = store.get(1) ?? a;
  return ask(question, shapeBody(a, 'a'), shapeBody(b, 'b'), chunk);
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

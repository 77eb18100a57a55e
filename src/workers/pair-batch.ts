// One pair of shapes at many poses.
import { allocate } from '../geometry/allocate.js';
import { POSE_LENGTH } from '../math/pose.js';
import { pairLists, type Poses } from '../query/pose-list.js';
import { serialize } from '../shapes/serial/serialize.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import type { Batch } from './batch.js';
import { JobSize } from './job-size.js';
import { type Question, unpack } from './pair-queries.js';
import type { ShapeJobs } from './shape-jobs.js';

export interface PosedPair {
  /** A, then B unless it is the same shape. */
  shapes: Uint8Array[];
  /** A checked pose for each query, or one for all. */
  posesA: Float64Array;
  posesB: Float64Array;
  total: number;
}

/** A copy of the poses of some queries. */
function slicePoses(poses: Float64Array, start: number, end: number): Float64Array<ArrayBuffer> {
  if (poses.length === POSE_LENGTH) return poses.slice();
  return poses.slice(POSE_LENGTH * start, POSE_LENGTH * end);
}

export function readPosedPair(a: Shape, givenA: Poses, b: Shape, givenB: Poses): PosedPair {
  const [listA, listB, total] = pairLists(givenA, givenB);
  const [posesA, posesB] = [listA, listB].map((list) =>
    list.read(0, total, allocate(Float64Array, POSE_LENGTH * (list.count ?? 0))),
  );
  const isOneShape = shapeBody(a, 'a') === shapeBody(b, 'b');
  return { shapes: (isOneShape ? [a] : [a, b]).map(serialize), posesA, posesB, total };
}

export async function queryPoses(
  batch: Batch<ShapeJobs>,
  pair: PosedPair,
  question: Question,
  report: (done: number, total: number) => void,
): Promise<unknown[]> {
  const { total } = pair;
  const answers = new Array<unknown>(total);
  const hasShapes = new Set<number>();
  const size = new JobSize();
  let sent = 0;
  let done = 0;
  await batch.drain(async (lane) => {
    if (sent === total) return false;
    const count = size.next(total - sent, batch.lanes.length);
    const start = sent;
    sent += count;
    const posesA = slicePoses(pair.posesA, start, sent);
    const posesB = slicePoses(pair.posesB, start, sent);
    const shapes = hasShapes.has(lane.index) ? [] : pair.shapes;
    hasShapes.add(lane.index);
    const { output, milliseconds } = await lane.run(
      'queryPoses',
      { shapes, question, chunk: { count, posesA, posesB } },
      [posesA.buffer, posesB.buffer],
    );
    unpack(question, output).forEach((answer, i) => (answers[start + i] = answer));
    size.record(count, milliseconds);
    report((done += count), total);
    return true;
  });
  return answers;
}

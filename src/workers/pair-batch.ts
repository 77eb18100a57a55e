// One pair of shapes at many poses.
import { SolidhitError } from '../math/errors.js';
import { serialize } from '../shapes/serial/serialize.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import type { Batch } from './batch.js';
import { JobSize } from './job-size.js';
import { PAIR_QUERIES, type Question } from './pair-queries.js';
import type { ShapeJobs } from './shape-jobs.js';
import { type PoseList, type Poses, readPoses, slicePoses } from './pose-list.js';

export interface PosedPair {
  /** A, then B unless it is the same shape. */
  shapes: Uint8Array[];
  posesA: PoseList;
  posesB: PoseList;
  total: number;
}

export function readPosedPair(a: Shape, givenA: Poses, b: Shape, givenB: Poses): PosedPair {
  const posesA = readPoses(givenA, 'posesA');
  const posesB = readPoses(givenB, 'posesB');
  const total = posesA.count ?? posesB.count ?? 1;
  if ((posesB.count ?? total) !== total) {
    throw new SolidhitError(
      'INVALID_POSE',
      `posesA has ${total} poses and posesB has ${posesB.count}; ` +
        'pass as many of each, or a single pose for a shape that stays where it is.',
    );
  }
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
  const { width, read } = PAIR_QUERIES[question.name];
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
      { shapes, question, posesA, posesB, count },
      [posesA.numbers.buffer, posesB.numbers.buffer],
    );
    for (let i = 0; i < count; i++) answers[start + i] = read(output, width * i);
    size.record(count, milliseconds);
    report((done += count), total);
    return true;
  });
  return answers;
}

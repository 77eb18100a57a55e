// The queries that a batch of poses can ask. Answers cross as numbers, since cloning an object takes
// longer than most queries of convex shapes.
import { type Chunk, intersectEach, measureEach, separationsIn } from '../runtime/batches.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import type { KernelShape } from '../runtime/kernel-shape.js';

export type Question =
  | { name: 'intersects'; margin: number; kind: HierarchyKind }
  | { name: 'distance'; maxDistance: number };

export type PackedAnswers = Uint8Array | Float64Array;

export function ask(
  question: Question,
  a: KernelShape,
  b: KernelShape,
  chunk: Chunk,
): PackedAnswers {
  return question.name === 'intersects'
    ? intersectEach(a, b, chunk, question.margin, question.kind)
    : measureEach(a, b, chunk, question.maxDistance);
}

export function unpack(question: Question, answers: PackedAnswers): unknown[] {
  return question.name === 'intersects'
    ? Array.from(answers, Boolean)
    : separationsIn(answers as Float64Array);
}

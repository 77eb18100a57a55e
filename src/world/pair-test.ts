// Tests one pair of colliders: at once, or a slice at a time so that it cannot blow a frame.
import { POSE_LENGTH } from '../math/pose.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import { searchForMeeting } from '../runtime/pair-search.js';
import { shapesAreWithin } from '../runtime/proximity.js';
import { LIMIT_AT, takeInput } from '../runtime/query-input.js';
import type { Candidate } from './candidates.js';

function inputFor({ a, b }: Candidate): Float64Array {
  const input = takeInput();
  for (let i = 0; i < POSE_LENGTH; i++) {
    input[i] = a.world[i];
    input[POSE_LENGTH + i] = b.world[i];
  }
  input[LIMIT_AT] = 0;
  return input;
}

export function testNow(record: Candidate, hierarchy: HierarchyKind): void {
  const { a, b } = record;
  record.isColliding = shapesAreWithin(a.use.body, b.use.body, hierarchy, null, inputFor(record));
  record.needsTest = false;
  record.paused = null;
}

/** Leaves `record.paused` set if the deadline comes first. */
export function testUntil(record: Candidate, hierarchy: HierarchyKind, deadline: number): void {
  const a = record.a.use.body;
  const b = record.b.use.body;
  if (!(a instanceof KernelMesh && b instanceof KernelMesh)) return testNow(record, hierarchy);

  const revision = a.revision + b.revision;
  const paused = record.paused?.revision === revision ? record.paused : null;
  // A pair that deforms in every frame may never finish, so each new start gives up its seniority.
  if (record.paused && !paused) record.age = 0;
  const input = inputFor(record);
  const hasMoved = paused !== null && paused.poses.some((value, i) => value !== input[i]);
  if (paused) input.set(paused.poses);
  const outcome = searchForMeeting(a, b, hierarchy, input, paused?.progress ?? null, deadline);
  if (typeof outcome !== 'boolean') {
    record.paused = { poses: input.slice(0, 2 * POSE_LENGTH), revision, progress: outcome };
    return;
  }
  record.paused = null;
  record.isColliding = outcome;
  record.needsTest = hasMoved;
}

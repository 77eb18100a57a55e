// Tests one pair of colliders: at once, or a slice at a time so that it cannot blow a frame.
import { POSE_LENGTH } from '../math/pose.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import type { KernelColliders } from '../runtime/kernel-colliders.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import { searchForMeeting } from '../runtime/pair-search.js';
import { takeInput } from '../runtime/query-input.js';
import { type Candidates, NEEDS_TEST } from './candidates.js';

/** Each test says whether a candidate collides, and clears its NEEDS_TEST unless it has moved since. */
export class PairTester {
  constructor(
    private readonly candidates: Candidates,
    private readonly posedShapes: KernelColliders,
    private readonly hierarchy: HierarchyKind,
  ) {}

  testNow(candidate: number): boolean {
    const { candidates } = this;
    const { slots, flags } = candidates;
    const isColliding = this.posedShapes.meet(slots[2 * candidate], slots[2 * candidate + 1]);
    flags[candidate] &= ~NEEDS_TEST;
    candidates.forgetPause(candidate);
    return isColliding;
  }

  /** null if the deadline comes first, and the test is then paused. */
  testUntil(candidate: number, deadline: number): boolean | null {
    const { candidates } = this;
    const first = candidates.colliderAt(2 * candidate);
    const second = candidates.colliderAt(2 * candidate + 1);
    const a = first.use.body;
    const b = second.use.body;
    if (!(a instanceof KernelMesh && b instanceof KernelMesh)) return this.testNow(candidate);

    const revision = a.revision + b.revision;
    const earlier = candidates.paused.get(candidate);
    const paused = earlier?.revision === revision ? earlier : null;
    // A pair that deforms in every frame may never finish, so each new start gives up its seniority.
    if (earlier && !paused) candidates.ages[candidate] = 0;
    const input = takeInput();
    input.set(first.world);
    input.set(second.world, POSE_LENGTH);
    const hasMoved = paused !== null && paused.poses.some((value, i) => value !== input[i]);
    if (paused) input.set(paused.poses);
    const progress = paused?.progress ?? null;
    const outcome = searchForMeeting(a, b, this.hierarchy, input, progress, deadline);
    if (typeof outcome !== 'boolean') {
      const poses = paused?.poses ?? input.slice(0, 2 * POSE_LENGTH);
      candidates.paused.set(candidate, { poses, revision, progress: outcome });
      return null;
    }
    candidates.forgetPause(candidate);
    if (!hasMoved) candidates.flags[candidate] &= ~NEEDS_TEST;
    return outcome;
  }
}

// Tests pairs of colliders: at once, or a slice at a time so that one cannot blow a frame.
import { POSE_LENGTH } from '../math/pose.js';
import type { HierarchyKind } from '../runtime/hierarchy.js';
import {
  type KernelColliders,
  MEETING,
  SCREENED_PAIRS,
  UNSURE,
} from '../runtime/kernel-colliders.js';
import { KernelMesh } from '../runtime/kernel-mesh.js';
import { searchForMeeting } from '../runtime/pair-search.js';
import { takeInput } from '../runtime/query-input.js';
import { type Candidates, IS_COLLIDING, NEEDS_TEST } from './candidates.js';

export class PairTester {
  private readonly batch = new Int32Array(2 * SCREENED_PAIRS);

  /** `onChange` takes each candidate whose answer is not what its IS_COLLIDING says. */
  constructor(
    private readonly candidates: Candidates,
    private readonly posedShapes: KernelColliders,
    private readonly hierarchy: HierarchyKind,
    private readonly onChange: (candidate: number) => void,
  ) {}

  /** Those of the first `count` that need it. */
  readonly testAll = (list: Int32Array, count: number): void => {
    const { batch } = this;
    const { slots, flags } = this.candidates;
    for (let start = 0; start < count; start += SCREENED_PAIRS) {
      const length = Math.min(SCREENED_PAIRS, count - start);
      for (let i = 0; i < length; i++) {
        batch[2 * i] = slots[2 * list[start + i]];
        batch[2 * i + 1] = slots[2 * list[start + i] + 1];
      }
      this.posedShapes.screen(batch, length);
      for (let i = 0; i < length; i++) {
        const candidate = list[start + i];
        if (!(flags[candidate] & NEEDS_TEST)) continue;
        if (batch[2 * i] === UNSURE) this.testNow(candidate);
        else this.conclude(candidate, batch[2 * i] === MEETING);
      }
    }
  };

  testNow(candidate: number): void {
    const { slots } = this.candidates;
    this.conclude(candidate, this.posedShapes.meet(slots[2 * candidate], slots[2 * candidate + 1]));
  }

  /** Pauses the test if the deadline comes first. */
  testUntil(candidate: number, deadline: number): void {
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
      return;
    }
    this.conclude(candidate, outcome);
    if (hasMoved) candidates.flags[candidate] |= NEEDS_TEST;
  }

  private conclude(candidate: number, isColliding: boolean): void {
    const { candidates } = this;
    candidates.flags[candidate] &= ~NEEDS_TEST;
    candidates.ages[candidate] = 0;
    candidates.forgetPause(candidate);
    if (+isColliding !== (candidates.flags[candidate] & IS_COLLIDING)) this.onChange(candidate);
  }
}

// The pairs of bodies whose paths may cross in a step.
import { grown } from '../geometry/allocate.js';
import type { KernelSimulation } from '../runtime/kernel-simulation.js';
import { FilteredPairs } from '../world/filtered-pairs.js';
import type { BoxList, PairFinder } from '../world/finders/pair-finder.js';
import { extentOf, writeEmptyBox } from '../world/shape-extent.js';
import type { RigidBody } from './body.js';

/** With their contacts, about as many as the kernel's memory holds. */
const MOST_CANDIDATES = 2 ** 20;

function mayCollide(a: RigidBody, b: RigidBody): boolean {
  if (a.isSensor || b.isSensor)
    return a.isSensor !== b.isSensor && a.collider.isTestedWith(b.collider);
  if (!(a.isDynamic || b.isDynamic) || !a.collider.passesFilters(b.collider)) return false;
  const { joints } = a.joints.length < b.joints.length ? a : b;
  for (let i = 0; i < joints.length; i++) {
    const joint = joints[i];
    const joinsThem = joint.a === a ? joint.b === b : joint.a === b && joint.b === a;
    if (joinsThem && !joint.collides) return false;
  }
  return true;
}

export class CandidateFinder {
  private readonly boxes: BoxList = { values: new Float64Array(96), count: 0 };
  private readonly found = new FilteredPairs(MOST_CANDIDATES, 'bodies', (a, b) =>
    mayCollide(this.bodies[a] as RigidBody, this.bodies[b] as RigidBody),
  );
  private readonly pose = new Array<number>(12).fill(0.5);
  private ends: Uint32Array = new Uint32Array(16);
  private halfSorted: Uint32Array = new Uint32Array(16);

  constructor(
    private readonly finder: PairFinder,
    private readonly memory: KernelSimulation,
    private readonly bodies: readonly (RigidBody | null)[],
  ) {}

  /** Hands them to the kernel. */
  find(): void {
    this.found.start(this.writeBoxes());
    this.finder.findPairs(this.boxes, null, this.found);
    this.found.filter();
    this.sendInOrder();
  }

  dispose(): void {
    this.finder.dispose();
  }

  /** Returns how many are not empty. */
  private writeBoxes(): number {
    const { bodies, boxes, pose } = this;
    const values = (boxes.values = grown(Float64Array, boxes.values, 6 * bodies.length));
    boxes.count = bodies.length;
    let filled = 0;
    for (let slot = 0; slot < bodies.length; slot++) {
      const rigid = bodies[slot];
      if (!rigid?.collider.owner || rigid.collider.use.body.isEmpty) {
        writeEmptyBox(values, 6 * slot);
        continue;
      }
      const { body, extent } = rigid.collider.use;
      const current = extent.revision === body.revision ? extent : extentOf(body);
      rigid.record.copyPose(pose);
      current.writeBox(pose, values, 6 * slot);
      rigid.record.growBox(values, 6 * slot);
      filled++;
    }
    return filled;
  }

  /** Two counting sorts, so that the result does not depend on the broad phase. */
  private sendInOrder(): void {
    const { items, count } = this.found;
    const bySecond = (this.halfSorted = grown(Uint32Array, this.halfSorted, 2 * count));
    this.sortBy(1, items, bySecond);
    this.sortBy(0, bySecond, items);
    this.memory.setCandidates(items, count);
  }

  private sortBy(side: number, pairs: Uint32Array, out: Uint32Array): void {
    const { count } = this.found;
    const slots = this.bodies.length;
    const ends = (this.ends = grown(Uint32Array, this.ends, slots)).fill(0);
    for (let i = 0; i < count; i++) ends[pairs[2 * i + side]]++;
    for (let slot = 1; slot < slots; slot++) ends[slot] += ends[slot - 1];
    for (let i = count - 1; i >= 0; i--) {
      const to = 2 * --ends[pairs[2 * i + side]];
      out[to] = pairs[2 * i];
      out[to + 1] = pairs[2 * i + 1];
    }
  }
}

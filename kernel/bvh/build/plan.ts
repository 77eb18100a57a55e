// A plan is a tree's shape without its volumes. Every hierarchy is assembled from one.
import { Values } from '../../memory/pointers';
import { LEAF_CAPACITY } from '../leaf';

/** A step that is neither of these is a leaf of that many triangles. */
export const EMPTY_STEP: i32 = 0;
export const NODE_STEP: i32 = LEAF_CAPACITY + 1;

@unmanaged
export class Plan {
  /** The triangles, in the order that the leaves hold them. */
  order: Values<i32>;
  /** The root's step. Each node's step is followed by those of its four branches, depth first. */
  steps: Values<u8>;
  stepCount: i32;
  leafCount: i32;
  nodeCount: i32;

  start(order: Values<i32>, steps: Values<u8>): void {
    this.order = order;
    this.steps = steps;
    this.stepCount = this.leafCount = this.nodeCount = 0;
  }

  add(step: i32): void {
    this.steps.set(this.stepCount++, <u8>step);
    if (step == NODE_STEP) this.nodeCount++;
    else if (step != EMPTY_STEP) this.leafCount++;
  }
}

/** Every node has two branches or more, so there are fewer nodes than triangles. */
export function mostSteps(triangleCount: i32): usize {
  return 4 * <usize>triangleCount;
}

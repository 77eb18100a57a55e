import { BroadPhase } from '../world/broad-phase.js';

/** i, j with i < j for each two boxes that overlap, in no set order. */
export function overlapsAmong(boxes: Float64Array): Uint32Array {
  const broadPhase = new BroadPhase();
  try {
    return broadPhase.findPairs(boxes);
  } finally {
    broadPhase.dispose();
  }
}

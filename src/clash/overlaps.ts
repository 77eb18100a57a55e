import { BvhFinder } from '../world/finders/bvh.js';
import { LimitedPairList } from '../world/limited-pair-list.js';

/** i, j with i < j for each two boxes that overlap, in no set order. No bound may be NaN. */
export function overlapsAmong(boxes: Float64Array): Uint32Array {
  // Not a BroadPhase, which would bring every other kind into a page's bundle.
  const finder = new BvhFinder();
  const pairs = new LimitedPairList();
  try {
    finder.findPairs({ values: boxes, count: boxes.length / 6 }, null, pairs);
  } finally {
    finder.dispose();
  }
  return pairs.items.subarray(0, 2 * pairs.count);
}

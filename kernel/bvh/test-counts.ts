import { Static } from '../memory/pointers';

/** What searches have done while counting was on. src/runtime/test-counts.ts reads it in order. */
@unmanaged
class TestCounts {
  volumeTests: f64;
  triangleTests: f64;
  exactTests: f64;
  edgeTests: f64;
  savedByConvexity: f64;
  isOn: bool;
}

export const testCounts = Static.of<TestCounts>();

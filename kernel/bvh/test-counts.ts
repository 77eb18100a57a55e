import { Static } from '../memory/pointers';

/** What searches have done while counting was on. */
@unmanaged
export class TestCounts {
  volumeTests: f64;
  triangleTests: f64;
  exactTests: f64;
  edgeTests: f64;
  savedByConvexity: f64;
  /** 0 or 1. */
  isOn: i32;
}

export const testCounts = Static.of<TestCounts>();

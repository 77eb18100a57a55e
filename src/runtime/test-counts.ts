import * as abi from './generated/kernel.js';
import { kernel } from './kernel.js';

/** The work that queries between two meshes did. */
export interface TestCounts {
  /** Pairs of bounding volumes compared. */
  volumeTests: number;
  /** Pairs of triangles in the leaves compared. Each is tested against the other's plane. */
  triangleTests: number;
  /** Those of them that no plane parted, which are left for the full test. */
  edgeTests: number;
  /** Those of them that float32 could not decide. */
  exactTests: number;
  /** How many more `edgeTests` there would be if the patches of 'cd' were plain leaves. */
  savedByConvexity: number;
}

let depth = 0;

function totals(): Float64Array {
  const at = abi.TEST_COUNTS_ADDRESS >>> 3;
  return kernel().f64.slice(at, at + Math.ceil(abi.TEST_COUNTS_BYTES / 8));
}

function setCounting(isOn: boolean): void {
  kernel().u32[(abi.TEST_COUNTS_ADDRESS >>> 2) + abi.TEST_COUNTS_IS_ON_WORD] = Number(isOn);
}

/** Calls may nest: the kernel keeps running totals, and each call takes a difference. */
export function countTestsDuring(run: () => unknown): TestCounts {
  const before = totals();
  depth++;
  setCounting(true);
  try {
    run();
  } finally {
    setCounting(--depth > 0);
  }
  const counts = totals().map((total, i) => total - before[i]);
  return {
    volumeTests: counts[abi.TEST_COUNTS_VOLUME_TESTS],
    triangleTests: counts[abi.TEST_COUNTS_TRIANGLE_TESTS],
    edgeTests: counts[abi.TEST_COUNTS_EDGE_TESTS],
    exactTests: counts[abi.TEST_COUNTS_EXACT_TESTS],
    savedByConvexity: counts[abi.TEST_COUNTS_SAVED_BY_CONVEXITY],
  };
}

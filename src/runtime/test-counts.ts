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

function totals(): number[] {
  const { exports, f64 } = kernel();
  const at = exports.testCountsAddress() >>> 3;
  return [...f64.subarray(at, at + 5)];
}

/** Calls may nest: the kernel keeps running totals, and each call takes a difference. */
export function countTestsDuring(run: () => unknown): TestCounts {
  const before = totals();
  depth++;
  kernel().exports.setCounting(1);
  try {
    run();
  } finally {
    kernel().exports.setCounting(Number(--depth > 0));
  }
  const counts = totals().map((total, i) => total - before[i]);
  const [volumeTests, triangleTests, exactTests, edgeTests, savedByConvexity] = counts;
  return { volumeTests, triangleTests, edgeTests, exactTests, savedByConvexity };
}

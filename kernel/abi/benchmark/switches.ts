// A unit of the benchmark's own build alone: see scripts/kernel/ablations.js.
export { SplitRule } from '../../bvh/build/split-rules';
export { setUsesConvexity, swapSplitRule } from '../../bvh/build/tuning';

// What is in every bundle: making shapes, and the buffers that all queries share.
export { testCounts, TestCounts } from '../bvh/test-counts';
export { WarmStart } from '../narrowphase/warm-start';
export { Numbers, numbers, poses, warmStart } from './core/input';
export * from './core/meshes';
export * from './core/shapes';
export * from './core/signs';

/** The build puts the kernel's variables here, and the runtime's heap after them. */
export const STATIC_END: usize = __heap_base;

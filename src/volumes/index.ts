export type { TestCounts } from '../runtime/test-counts.js';
export { fitAabb } from './aabb.js';
export { countTests } from './count-tests.js';
export { listDopFaces } from './dop-faces.js';
export { fitDop } from './dop.js';
export { listPatches, listVolumes, type VolumeOf } from './hierarchy.js';
export { fitObb } from './obb-fit.js';
export { coverWithOctree } from './octree-cover.js';
export {
  mergeVolumes,
  transformVolume,
  volumeContainsPoint,
  volumeContainsVolume,
  volumesOverlap,
} from './operations.js';
export { fitSphere } from './sphere-fit.js';
export { type MeshTriangle, traverse, traversePair } from './traverse.js';
export type { Aabb, BoundingSphere, Dop, Obb, SameKind, Volume } from './volume.js';

export { findClashes } from './find-clashes.js';
export type {
  ClashMesh,
  ClashOptions,
  ClashPair,
  ClashPart,
  ClashProgress,
  ClashReport,
  IgnoreRule,
} from './types.js';

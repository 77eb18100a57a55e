export { findClashes } from './find-clashes.js';
export type {
  ClashOptions,
  ClashPair,
  ClashPart,
  ClashProgress,
  ClashReport,
  IgnoreRule,
} from './types.js';

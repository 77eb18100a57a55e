export { writeBcf } from './bcf/index.js';
export type { BcfFile, BcfOptions, BcfReport, BcfVersion } from './bcf/index.js';
export { findClashes } from './find-clashes.js';
export type {
  ClashGroup,
  ClashIdentity,
  ClashMesh,
  ClashOptions,
  ClashPair,
  ClashPart,
  ClashProgress,
  ClashReport,
  ClashStatus,
  IgnoreRule,
  NamedPart,
  ReportedPart,
  ResolvedClash,
  TestedPair,
} from './types.js';

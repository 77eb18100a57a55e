export { checkBaseline } from './baseline.js';
export { writeBcf } from './bcf/index.js';
export type { BcfFile, BcfOptions, BcfReport, BcfVersion } from './bcf/index.js';
export { countDefects, type Defects } from './defects.js';
export { findClashes } from './find-clashes.js';
export { RulesError } from './rules/error.js';
export { checkRules } from './rules/read.js';
export type {
  CheckSummary,
  ClashCheck,
  ClashException,
  ClashRules,
  PartFilter,
  PartPattern,
  PartSet,
  RulesProblem,
  RulesSummary,
} from './rules/types.js';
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
  UncheckedClash,
} from './types.js';

import type { Pose } from '../../math/pose.js';
import type { ClashGroup, ClashPair, NamedPart, ResolvedClash } from '../types.js';

/** The versions of BCF that can be written. */
export type BcfVersion = '2.1' | '3.0';

/** What `writeBcf` reads of a report. A `ClashReport` fits as it is. */
export interface BcfReport {
  /** What the pairs' `a` and `b` index. */
  parts: readonly NamedPart[];
  /** What the groups index. A pair in no group is not written. */
  pairs: readonly Omit<ClashPair, 'group'>[];
  /** Each becomes a topic. Pass fewer to write fewer. */
  groups: readonly Omit<ClashGroup, 'volume'>[];
  /** A group with only these left is written as a closed topic. Default: none. */
  resolved?: readonly ResolvedClash[];
  /** The baseline's faults that were not checked. They keep their topics open. Default: none. */
  unchecked?: readonly Partial<Pick<ClashPair, 'group' | 'status'>>[];
  /** The unit of world space. Default: none. */
  metersPerUnit?: number | null;
}

/** A file whose parts were moved, turned or scaled for the check. */
export interface BcfFile {
  /** As its parts give it. */
  file: string;
  /** From the report's world space to the file's own, in metres with z up. */
  pose: Pose;
}

/** How to write BCF. */
export interface BcfOptions {
  /** The unit of world space, such as 0.001. Default: the report's, or else metres are assumed. */
  metersPerUnit?: number | null;
  /** The up axis of that space. Default, and for null: 'z'. */
  up?: 'y' | 'z' | null;
  /** Takes the place of `metersPerUnit` and `up` for the cameras on these files. Default: none. */
  files?: readonly BcfFile[];
  /** Default: '2.1'. */
  version?: BcfVersion;
  /** Of the topics and comments. Default: 'solidhit'. */
  author?: string;
  /** Of the topics and comments. Default: now. */
  date?: Date;
  /** PNG files, by the key of their group. BCF asks for 1,500 pixels a side at most. */
  snapshots?: ReadonlyMap<string, Uint8Array>;
}

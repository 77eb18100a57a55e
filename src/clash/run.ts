import type { Assembly } from './assembly.js';
import type { Rulebook } from './rules/rulebook.js';
import type { NamedPart, TestedPair } from './types.js';

/** A finished check, as keys, groups and baselines need it. */
export interface Run {
  assembly: Assembly;
  /** As the report lists them. */
  parts: readonly NamedPart[];
  /** In the report's order. */
  pairs: readonly TestedPair[];
  untested: readonly { a: number; b: number }[];
  rulebook: Rulebook | null;
  /** Whether a part of the baseline could not be read this time. */
  isOmitted(part: NamedPart): boolean;
  isFault(pair: TestedPair): boolean;
  /**
   * The clearance that two parts, a < b, were held to, however far apart they are. Null if `against`,
   * `ignore`, `betweenFiles` or the rules left the pair out.
   */
  clearanceOf(a: number, b: number): number | null;
}

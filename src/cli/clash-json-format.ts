import type {
  CheckSummary,
  ClashGroup,
  ClashPair,
  ClashReport,
  NamedPart,
  ResolvedClash,
  UncheckedClash,
} from '../clash/index.js';

/** x, y, z. */
export type PointJson = [number, number, number];

/** A part's identity. The lists of classes are only for rules, and are not written. */
export type NamedPartJson = Omit<NamedPart, 'supertypes' | 'assemblyTypes'>;

export interface PairJson extends Omit<ClashPair, 'point' | 'box'> {
  point: PointJson;
  box?: { min: PointJson; max: PointJson };
}

export interface ResolvedJson extends Omit<ResolvedClash, 'a' | 'b' | 'point' | 'box'> {
  a: NamedPartJson;
  b: NamedPartJson;
  point: PointJson;
  box?: PairJson['box'];
}

/** What `solidhit clash --json` writes, and `--baseline` reads. Fields are only ever added. */
export interface ClashJson {
  version: 1;
  tolerance: number;
  clearance: number;
  touchingFails: boolean;
  unit: string | null;
  metersPerUnit: number | null;
  up: 'y' | 'z' | null;
  files: { file: string }[];
  /** The path of the baseline, if there was one. */
  baseline?: string;
  /** What each check of the rules did, if there were rules. */
  checks?: CheckSummary[];
  notes: string[];
  warnings: string[];
  parts: (NamedPartJson & { file: string; triangles: number; solid: boolean; node?: number })[];
  /** Faults first. */
  pairs: PairJson[];
  groups: ClashGroup[];
  resolved: ResolvedJson[];
  unchecked: (ResolvedJson & Pick<UncheckedClash, 'status'>)[];
  untested: ClashReport['untested'];
  omitted: { file: string; name: string; reason: string }[];
}

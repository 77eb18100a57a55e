/** Text with `*` for any run of characters and `?` for one, or a list of which any may match. */
export type PartPattern = string | number | readonly (string | number)[];

/** The parts that meet every condition given. With none, it is all parts. */
export interface PartFilter {
  /** The last steps of the file's path, such as "walls.ifc" or "mep/*.ifc", in any case. */
  file?: PartPattern;
  /** The IFC class of the part, or of an element that it is a piece of, or a supertype. In any case. */
  class?: PartPattern;
  /** The name of the part's storey. */
  storey?: PartPattern;
  /** The name of any of the part's systems. */
  system?: PartPattern;
  /** The part's whole name. */
  name?: PartPattern;
  /** The GlobalId, or the path in an assembly. */
  id?: PartPattern;
  /** The name or the id of the nearest assembly that holds the part. */
  assembly?: PartPattern;
  /** Parts to leave out. */
  exclude?: PartSet;
}

/** The name of one of the rules' `sets`, a filter, or the union of a list of those. */
export type PartSet = string | number | PartFilter | readonly (string | number | PartFilter)[];

/** Pairs that are not tested: by how the two parts are related, or by sets. */
export type ClashException =
  | 'sameAssembly'
  | 'host'
  | 'sameSystem'
  | 'sameFile'
  | { between: readonly [PartSet, PartSet] }
  | { within: PartSet };

/**
 * Some pairs, and what they are held to. Give one of `between`, `within` and `bodiesOf`. A length or
 * a volume is text with a unit if the parts declare one, and otherwise a number. 0 needs no unit.
 */
export interface ClashCheck {
  /** Unique among the checks. Each pair that the check lists carries it. */
  name: string;
  /** Each part of one set with each of the other. With a clearance, parts that touch fail. */
  between?: readonly [PartSet, PartSet];
  /** The parts of a set with each other. Parts that touch pass. */
  within?: PartSet;
  /** The bodies of each part of a set, with the other bodies of that part. Bodies that touch pass. */
  bodiesOf?: PartSet;
  /** The gap or depth up to which parts only touch, such as "5 mm". Default: the run's. */
  tolerance?: string | number;
  /** Parts that are apart by less than this fail. Default: the run's. */
  clearance?: string | number;
  /** Clashes that are known to share less than this, such as "100 cm3", are dropped. Default: 0. */
  minVolume?: string | number;
  /** Pairs that this check leaves out. Another check may still list them. */
  except?: readonly ClashException[];
  /** Whether a check that has no pair to test is a warning, and not an error. Default: false. */
  optional?: boolean;
}

/** Sets of parts and the checks between them. A pair that falls under no check is not tested. */
export interface ClashRules {
  /** Where an editor finds the schema. It is not read. */
  $schema?: string;
  /** Sets by name, for checks, exceptions and other sets. */
  sets?: Readonly<Record<string, PartSet>>;
  /** A pair is a fault if any of these finds it one, so their order does not matter. */
  checks: readonly ClashCheck[];
  /** Pairs of parts that every check leaves out. */
  except?: readonly ClashException[];
}

/** Something that is, or may be, wrong in the rules. */
export interface RulesProblem {
  /** The keys and indices that lead to it from the top, such as `['checks', 0, 'tolerance']`. */
  path: (string | number)[];
  /** What is wrong, and what to do. May quote untrusted text. */
  message: string;
}

/** What one check did. Lengths and volumes are in world units. */
export interface CheckSummary {
  /** As in the rules. */
  name: string;
  /** Null if each pair had its own. */
  tolerance: number | null;
  /** 0 for none. */
  clearance: number;
  /** 0 for none. */
  minVolume: number;
  /** How many of its pairs were near enough to need a test. */
  tested: number;
  /** How many more were as near, and left out by an exception. */
  excepted: number;
  /** How many of its clashes were dropped for sharing less than `minVolume`. */
  belowVolume: number;
}

/** What the rules came to on these parts. */
export interface RulesSummary {
  /** In the rules' order, without the optional checks that had no pair to test. */
  checks: CheckSummary[];
  /** The parts that are in none of those checks, as indices into the report's parts. */
  uncovered: number[];
  /** Sets and patterns that match nothing, and checks that tested nothing. */
  warnings: RulesProblem[];
}

// From rules as they are written to the parts and the numbers that they mean in one run.
import { describe } from '../../math/errors.js';
import type { Work } from '../../math/pacing.js';
import type { Assembly } from '../assembly.js';
import type { Criterion } from '../criteria.js';
import type { Scope } from '../scope.js';
import type { ClashPart } from '../types.js';
import { bodiesOf } from './bodies.js';
import { RulesError } from './error.js';
import { exceptionTest, type PairTest } from './exceptions.js';
import { inWorldUnits, withoutRounding } from './quantity.js';
import type { Check, Rules } from './read.js';
import type { Selection } from './read-sets.js';
import { type Members, Selector } from './select.js';
import type { RulesProblem } from './types.js';

export interface Setting {
  /** As the caller gave them, `against` last. */
  parts: readonly ClashPart[];
  assembly: Assembly;
  scope: Scope;
  /** For the checks that state none. */
  tolerance: number | null;
  clearance: number;
}

export interface BoundCheck extends Pick<Check, 'name' | 'scope' | 'path'> {
  criterion: Criterion;
  /** Under `bodiesOf`, both hold the parts whose bodies are compared. */
  sides: [Members, Members];
  isExcepted: PairTest;
  /** Counts of the pairs that are near, kept by the rulebook. */
  tested: number;
  excepted: number;
}

export interface BoundRules {
  checks: BoundCheck[];
  warnings: RulesProblem[];
}

/** Throws if a check that is not optional, or every check, has no pair to test. */
export function* bindRules(rules: Rules, setting: Setting): Work<BoundRules> {
  const { parts, places, traits } = setting.assembly;
  const units = traits.flatMap(({ metersPerUnit }) => metersPerUnit ?? []);
  const declared = [...new Set(units.map(withoutRounding))];
  const selector = new Selector(parts);
  for (const set of rules.sets) yield* selector.select(set);
  const isAlwaysExcepted = yield* exceptionTest(rules.except, parts, selector);

  const checks: BoundCheck[] = [];
  const skipped: RulesProblem[] = [];
  for (const check of rules.checks) {
    const { name, scope, path } = check;
    const criterion = criterionOf(check, setting, declared);
    let sides: BoundCheck['sides'] = [
      yield* selector.select(check.sides[0]),
      yield* selector.select(check.sides[1]),
    ];
    const empty = check.sides.find((_, i) => sides[i].size === 0);
    if (scope === 'bodiesOf') {
      const owners = [...sides[0]].filter((i) => bodiesOf(setting.parts[i], places[i]).length > 0);
      sides = [new Set(owners), new Set(owners)];
    }
    const lack = empty
      ? `${titleOf(empty)} matches no part`
      : lackOfPairs(scope, sides, setting.scope);
    if (!lack) {
      const isOwnException = yield* exceptionTest(check.except, parts, selector);
      // Bodies have their file, assembly and systems in common, so exceptions would cover them all.
      const isExcepted: PairTest = (a, b) =>
        scope !== 'bodiesOf' && (isAlwaysExcepted(a, b) || isOwnException(a, b));
      checks.push({ name, scope, path, criterion, sides, isExcepted, tested: 0, excepted: 0 });
      continue;
    }
    const message = `the check ${describe(name)} has no pair to test, since ${lack}.`;
    const causes = empty ? selector.causesOf(empty) : [];
    if (!check.optional) {
      const way = 'If that is to be expected, give the check "optional: true".';
      throw new RulesError(empty?.path ?? path, [message, ...causes, way].join(' '));
    }
    skipped.push({ path, message });
  }
  if (checks.length === 0) {
    throw new RulesError(['checks'], `nothing would be checked: ${skipped[0].message}`);
  }
  return { checks, warnings: [...selector.warnings(rules.sets), ...skipped] };
}

const titleOf = ({ name }: Selection): string =>
  name === undefined ? 'one of its sets' : `the set ${describe(name)}`;

function criterionOf(check: Check, defaults: Setting, declared: number[]): Criterion {
  const [tolerance, ownClearance, minVolume] = [
    check.tolerance,
    check.clearance,
    check.minVolume,
  ].map((quantity) => quantity && inWorldUnits(quantity, declared));
  const clearance = ownClearance ?? defaults.clearance;
  return {
    tolerance: tolerance ?? defaults.tolerance,
    clearance,
    minVolume: minVolume ?? 0,
    touchingFails: check.scope === 'between' && clearance > 0,
    check: check.name,
  };
}

/** Why sets that are not empty give no pair, wherever their parts are. Null if they give one. */
function lackOfPairs(
  kind: Check['scope'],
  [first, second]: BoundCheck['sides'],
  scope: Scope,
): string | null {
  const outOfScope = 'this run is limited to pairs across files, and it has none of those';
  if (kind === 'bodiesOf') {
    const [owner] = first;
    if (owner === undefined) return 'no part of its set has several bodies';
    return scope.allows(owner, owner) ? null : outOfScope;
  }
  if (scope.allowsAny(first, second)) return null;
  return new Set([...first, ...second]).size === 1 ? 'it covers only one part' : outOfScope;
}

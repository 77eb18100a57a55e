// Which checks each pair falls under.
import { describe } from '../../math/errors.js';
import type { Work } from '../../math/pacing.js';
import type { Assembly } from '../assembly.js';
import { areNear } from '../candidates.js';
import { type Criterion, reachOf } from '../criteria.js';
import type { TestSet } from '../test-set.js';
import { bindRules, type BoundCheck, type BoundRules, type Setting } from './bind.js';
import { addBodies } from './bodies.js';
import type { Rules } from './read.js';
import type { CheckSummary, RulesSummary } from './types.js';

const PAIRS_PER_STEP = 256;

export class Rulebook {
  /** For each part, the checks that it is in. */
  private readonly checksOf: BoundCheck[][];

  /** Adds to the assembly the bodies that are to be compared. */
  static *open(rules: Rules, setting: Setting): Work<Rulebook> {
    const bound = yield* bindRules(rules, setting);
    const owners = bound.checks.flatMap(({ scope, sides }) =>
      scope === 'bodiesOf' ? [...sides[0]] : [],
    );
    const inOrder = [...new Set(owners)].sort((p, q) => p - q);
    yield* addBodies(setting.assembly, setting.parts, inOrder);
    return new Rulebook(bound, setting.assembly);
  }

  private constructor(
    private readonly rules: BoundRules,
    private readonly assembly: Assembly,
  ) {
    this.checksOf = assembly.parts.map(({ body }, i) =>
      rules.checks.filter(({ scope, sides }) =>
        scope === 'bodiesOf' ? body && sides[0].has(body.part) : sides[0].has(i) || sides[1].has(i),
      ),
    );
  }

  get criteria(): Criterion[] {
    return this.rules.checks.map(({ criterion }) => criterion);
  }

  /** Null for a part that is in no check. */
  reachOf(part: number): number | null {
    const traits = this.assembly.traits[part];
    const reaches = this.checksOf[part].map(({ criterion }) => reachOf(criterion, traits));
    return reaches.length > 0 ? Math.max(...reaches) : null;
  }

  comparesBodiesOf(part: number): boolean {
    return this.rules.checks.some(({ scope, sides }) => scope === 'bodiesOf' && sides[0].has(part));
  }

  /** What two parts are held to, however far apart they are. */
  criteriaOf(a: number, b: number): Criterion[] {
    return this.checksOver(a, b)
      .filter((check) => !check.isExcepted(a, b))
      .map(({ criterion }) => criterion);
  }

  /** Keeps the pairs that some check wants tested, each with its criteria. It reuses `near`. */
  *assign(near: Uint32Array): Work<Omit<TestSet, 'assembly'>> {
    const { boxes, traits } = this.assembly;
    const criteria: Criterion[][] = [];
    const criteriaOf = new Uint32Array(near.length / 2);
    const known = new Map<string, number>();
    let count = 0;
    for (let i = 0; i < near.length; i += 2) {
      if ((i / 2) % PAIRS_PER_STEP === 0) yield;
      const [a, b] = [near[i], near[i + 1]];
      const wanting = this.checksOver(a, b).filter((check) => {
        const reach = reachOf(check.criterion, traits[a]) + reachOf(check.criterion, traits[b]);
        if (!areNear(boxes, a, b, reach)) return false;
        const outcome = check.isExcepted(a, b) ? 'excepted' : 'tested';
        check[outcome]++;
        return outcome === 'tested';
      });
      if (wanting.length === 0) continue;
      const key = wanting.map(({ name }) => JSON.stringify(name)).join();
      const list = known.get(key) ?? criteria.push(wanting.map(({ criterion }) => criterion)) - 1;
      known.set(key, list);
      near.set([a, b], 2 * count);
      criteriaOf[count++] = list;
    }
    return {
      candidates: near.subarray(0, 2 * count),
      criteria,
      criteriaOf: criteriaOf.subarray(0, count),
    };
  }

  /** `belowVolume` has the name of a check for each clash that it dropped. */
  summary(belowVolume: readonly string[]): RulesSummary {
    const warnings = [...this.rules.warnings];
    const checks = this.rules.checks.map((check): CheckSummary => {
      const { name, path, criterion, tested, excepted } = check;
      if (tested === 0 && excepted > 0) {
        const message = `the check ${describe(name)} tested no pair, since its exceptions cover all that are near.`;
        warnings.push({ path, message });
      }
      const { tolerance, clearance, minVolume } = criterion;
      const dropped = belowVolume.filter((each) => each === name).length;
      return { name, tolerance, clearance, minVolume, tested, excepted, belowVolume: dropped };
    });
    const owners = new Set(this.assembly.parts.map(({ body }) => body?.part));
    const uncovered = [...this.checksOf.keys()].filter(
      (part) => this.checksOf[part].length === 0 && !owners.has(part),
    );
    return { checks, uncovered, warnings };
  }

  private checksOver(a: number, b: number): BoundCheck[] {
    const { parts } = this.assembly;
    // A body is compared only with the other bodies of its part.
    if (parts[a].body?.part !== parts[b].body?.part) return [];
    return this.checksOf[a].filter(
      ({ scope, sides: [first, second] }) =>
        scope === 'bodiesOf' || (first.has(a) && second.has(b)) || (first.has(b) && second.has(a)),
    );
  }
}

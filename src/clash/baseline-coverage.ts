import { addToGroup } from '../math/grouping.js';
import { vectorAt } from '../math/vec3.js';
import type { Baseline, BaselinePair } from './baseline.js';
import { siteOf } from './baseline-pairs.js';
import type { Namesakes, PartMatch } from './baseline-parts.js';
import { boxAt, boxOfPart, BoxTree, centreOf, gapBetween, grow } from './boxes.js';
import { ownerName, plainName } from './keys-identity.js';
import type { Run } from './run.js';
import { toleranceBound } from './tolerance.js';
import type { NamedPart } from './types.js';

/** Tells whether this run would have found a fault of the baseline, if it were still there. */
export class Coverage {
  private readonly untested: Set<string>;
  private readonly trees = new Map<Namesakes, BoxTree>();
  private byName?: Map<string, number[]>;

  constructor(
    private readonly run: Run,
    private readonly baseline: Baseline,
    private readonly match: PartMatch,
  ) {
    this.untested = new Set(run.untested.map(({ a, b }) => `${a} ${b}`));
  }

  /** Null if it would. Otherwise the parts, as they are called now, for the next run to find. */
  missed(old: BaselinePair): { a: NamedPart; b: NamedPart } | null {
    const [a, b] = [old.a, old.b].map((part) => {
      const { identity } = this.baseline.parts[part];
      const found = this.locate(part, old);
      const isUnread =
        this.run.isOmitted(identity) || this.match.isLeftOut(part) || this.isSpareBody(identity);
      return { found, isUnread, now: found.length > 0 ? this.run.parts[found[0]] : identity };
    });
    if ([a, b].some(({ found, isUnread }) => found.length === 0 && !isUnread)) return null;
    const isChecked = !a.isUnread && !b.isUnread && this.covers(a.found, b.found, old);
    return isChecked ? null : { a: a.now, b: b.now };
  }

  /** Whether it is a body of a part whose bodies were not compared this time. */
  private isSpareBody(body: NamedPart): boolean {
    const name = ownerName(body);
    if (name === null) return false;
    const { parts, rulebook } = this.run;
    if (!this.byName) {
      this.byName = new Map();
      for (const [i, part] of parts.entries()) addToGroup(this.byName, plainName(part), i);
    }
    return this.byName.get(name)?.every((part) => !rulebook?.comparesBodiesOf(part)) ?? false;
  }

  private covers(these: number[], those: number[], { relation, distance }: BaselinePair): boolean {
    let [isAnyPair, isAnyChecked] = [false, false];
    for (const p of these) {
      for (const q of those) {
        if (p === q) continue;
        const [a, b] = [Math.min(p, q), Math.max(p, q)];
        if (this.untested.has(`${a} ${b}`)) return false;
        const clearance = this.run.clearanceOf(a, b);
        isAnyPair = true;
        isAnyChecked ||= clearance !== null && (relation !== 'apart' || distance < clearance);
        if (isAnyChecked && this.untested.size === 0) return true;
      }
    }
    return isAnyChecked || !isAnyPair;
  }

  /** The parts of this run that one of a pair's may be, the likeliest first. */
  private locate(part: number, old: BaselinePair): number[] {
    const namesakes = this.match.before[part];
    if (!namesakes || namesakes.isCertain) return namesakes?.parts ?? [];
    const { assembly } = this.run;
    const { parts } = namesakes;
    const tree =
      this.trees.get(namesakes) ??
      new BoxTree(
        parts.map((i) => grow(boxOfPart(assembly, i), toleranceBound(assembly.traits[i]))),
      );
    this.trees.set(namesakes, tree);
    const site = siteOf(old);
    const centre = boxAt(vectorAt(centreOf(site), 0));
    const gapTo = (i: number): number => gapBetween(boxOfPart(assembly, i), centre);
    return tree
      .meeting(site)
      .map((i) => parts[i])
      .sort((p, q) => gapTo(p) - gapTo(q));
  }
}

import { badOption } from '../math/options.js';
import type { Work } from '../math/pacing.js';
import { textGlob } from './glob.js';
import type { IgnoreRule } from './types.js';

interface Pattern {
  /** As the caller wrote it. */
  text: string;
  matches(name: string): boolean;
}

const ANY_NAME: Pattern = { text: '*', matches: () => true };

/** A pair is dropped when one name matches the first pattern and the other the second. */
export type PairRule = readonly [Pattern, Pattern];

export function readIgnoreRules(rules: readonly IgnoreRule[] | undefined): PairRule[] {
  if (rules === undefined) return [];
  if (!Array.isArray(rules)) throw badOption('ignore', rules, "an array, such as ['Bolt*']");
  return Array.from(rules, (rule: unknown, i) => {
    const place = `ignore[${i}]`;
    if (!Array.isArray(rule)) return [readPattern(rule, place), ANY_NAME];
    if (rule.length !== 2) throw badOption(place, rule, 'one pattern, or an array of two');
    return [readPattern(rule[0], `${place}[0]`), readPattern(rule[1], `${place}[1]`)];
  });
}

function readPattern(pattern: unknown, place: string): Pattern {
  // Unlike `test`, `search` keeps no state in a global or sticky expression.
  if (pattern instanceof RegExp) {
    return { text: String(pattern), matches: (name) => name.search(pattern) >= 0 };
  }
  if (typeof pattern !== 'string') throw badOption(place, pattern, 'a string or a RegExp');
  return { text: pattern, matches: textGlob(pattern) };
}

/** Tells whether a pair of parts is ignored. Each name is matched once, when first asked about. */
export function pairFilter(rules: PairRule[], names: string[]): (a: number, b: number) => boolean {
  const matches: { first: number[]; second: Set<number> }[] = [];
  const passed = (part: number, side: 0 | 1): number[] =>
    rules.flatMap((rule, i) => (rule[side].matches(names[part]) ? [i] : []));
  const matchesOf = (part: number): (typeof matches)[number] =>
    (matches[part] ??= { first: passed(part, 0), second: new Set(passed(part, 1)) });
  const drops = (a: number, b: number): boolean =>
    matchesOf(a).first.some((rule) => matchesOf(b).second.has(rule));
  return (a, b) => drops(a, b) || drops(b, a);
}

/** The patterns that match none of the names, once each. */
export function* findUnmatched(rules: PairRule[], names: string[]): Work<string[]> {
  const unmatched = new Set<string>();
  for (const pattern of rules.flat()) {
    if (pattern !== ANY_NAME && !names.some(pattern.matches)) unmatched.add(pattern.text);
    yield;
  }
  return [...unmatched];
}

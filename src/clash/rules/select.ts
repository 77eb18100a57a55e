// Finding the parts that a set holds.
import { describe } from '../../math/errors.js';
import { addToGroup } from '../../math/grouping.js';
import type { Work } from '../../math/pacing.js';
import { nearestName } from '../../math/spelling.js';
import { pathGlob, textGlob } from '../glob.js';
import type { NamedPart } from '../types.js';
import type { Condition, Filter, Property, Selection } from './read-sets.js';
import type { RulesProblem } from './types.js';

/** Indices of parts. */
export type Members = ReadonlySet<number>;

/** IFC 4.3 renamed this class, and the files of one building may be in several schemas. */
const RENAMED = ['IfcBuildingElement', 'IfcBuiltElement'];

const VALUES: Record<Property, (part: NamedPart) => readonly (string | undefined)[]> = {
  file: ({ file }) => [file],
  // A wall or a slab often has no geometry but that of its pieces.
  class: ({ type, supertypes = [], assemblyTypes = [] }) =>
    [type, ...supertypes, ...assemblyTypes].flatMap((name) =>
      name && RENAMED.includes(name) ? RENAMED : name,
    ),
  storey: ({ storey }) => [storey],
  system: ({ systems = [] }) => systems,
  name: ({ name }) => [name],
  id: ({ id }) => [id],
  assembly: ({ parent, parentName }) => [parentName, parent],
};

/** A message lists the values that a property has up to this many, and seeks the nearest up to this. */
const MOST_LISTED = 8;
const MOST_COMPARED = 2000;

const keyOf = (property: Property, text: string): string =>
  (property === 'file' || property === 'class' ? text.toLowerCase() : text).normalize();

const conditionsOf = ({ terms }: Selection): Condition[] =>
  terms.flatMap((term) => ('conditions' in term ? term.conditions : []));

const unionOf = (sets: Members[]): Members =>
  sets.length === 1 ? sets[0] : new Set(sets.flatMap((set) => [...set]));

export class Selector {
  /** The conditions that have patterns which match no part, and what to say of them. */
  private readonly unmatched = new Map<Condition, string>();
  private readonly found = new Map<Selection | Filter, Members>();
  /** By property and pattern, since many exceptions may spell out the same one. */
  private readonly matched = new Map<string, Members>();
  /** For each property, the parts that have each value. Patterns are tried on values, not on parts. */
  private readonly indices = new Map<Property, Map<string, number[]>>();

  constructor(private readonly parts: readonly NamedPart[]) {}

  /** One for each of the sets that is empty, and one for any other patterns that matched no part. */
  warnings(sets: Selection[]): RulesProblem[] {
    const empty = sets.filter((set) => this.found.get(set)?.size === 0);
    const told = new Set(empty.flatMap(conditionsOf));
    return [
      ...empty.map((set) => ({
        path: set.path,
        message: [`the set ${describe(set.name)} matches no part.`, ...this.causesOf(set)].join(
          ' ',
        ),
      })),
      ...[...this.unmatched].flatMap(([condition, message]) =>
        told.has(condition) ? [] : { path: condition.path, message },
      ),
    ];
  }

  /** Sentences on the set's own patterns that match no part. */
  causesOf(set: Selection): string[] {
    return conditionsOf(set)
      .flatMap((condition) => this.unmatched.get(condition) ?? [])
      .map((message) => message[0].toUpperCase() + message.slice(1));
  }

  *select(term: Selection | Filter): Work<Members> {
    const members =
      this.found.get(term) ?? (yield* 'terms' in term ? this.unite(term) : this.filter(term));
    this.found.set(term, members);
    return members;
  }

  private *unite({ terms }: Selection): Work<Members> {
    const sets: Members[] = [];
    for (const term of terms) sets.push(yield* this.select(term));
    return unionOf(sets);
  }

  private *filter({ conditions, exclude }: Filter): Work<Members> {
    const meeting: Members[] = [];
    for (const condition of conditions) meeting.push(yield* this.meet(condition));
    const excluded = exclude && (yield* this.select(exclude));
    if (meeting.length === 1 && !excluded) return meeting[0];
    const [fewest = this.parts.keys(), ...others] = meeting.sort((p, q) => p.size - q.size);
    return new Set(
      [...fewest].filter((part) => others.every((set) => set.has(part)) && !excluded?.has(part)),
    );
  }

  private *meet(condition: Condition): Work<Members> {
    const { property, patterns } = condition;
    const matches: Members[] = [];
    for (const pattern of patterns) {
      matches.push(this.match(property, keyOf(property, pattern)));
      yield;
    }
    const unmatched = patterns.filter((_, i) => matches[i].size === 0);
    if (unmatched.length > 0) {
      const texts = unmatched.map(describe).join(' or ');
      const message = `no part has the ${property} ${texts}.${this.hint(property, unmatched)}`;
      this.unmatched.set(condition, message);
    }
    return unionOf(matches);
  }

  private match(property: Property, pattern: string): Members {
    const key = `${property} ${pattern}`;
    const members = this.matched.get(key) ?? new Set(this.search(property, pattern));
    this.matched.set(key, members);
    return members;
  }

  private search(property: Property, pattern: string): number[] {
    const index = this.indexOf(property);
    if (property !== 'file' && !/[*?]/.test(pattern)) return index.get(pattern) ?? [];
    const matches = (property === 'file' ? pathGlob : textGlob)(pattern);
    return [...index].flatMap(([value, parts]) => (matches(value) ? parts : []));
  }

  private indexOf(property: Property): Map<string, number[]> {
    let index = this.indices.get(property);
    if (index) return index;
    this.indices.set(property, (index = new Map()));
    for (const [i, part] of this.parts.entries()) {
      for (const value of VALUES[property](part)) {
        if (value !== undefined) addToGroup(index, keyOf(property, value), i);
      }
    }
    return index;
  }

  /** What the parts do have, if that is short to say. */
  private hint(property: Property, unmatched: string[]): string {
    const index = this.indexOf(property);
    if (index.size === 0) return ` None has any ${property}.`;
    if (index.size > MOST_COMPARED) return '';
    const spelling = (key: string, [part]: number[]): string =>
      VALUES[property](this.parts[part]).find((text) => text && keyOf(property, text) === key) ??
      '';
    const values = Array.from(index, ([key, parts]) => spelling(key, parts));
    if (values.length <= MOST_LISTED && property !== 'class') {
      return ` The parts have ${values.map((value) => JSON.stringify(value)).join(', ')}.`;
    }
    // What all classes begin with would make any two short ones seem alike.
    const stem = (text: string): string => text.replace(/^ifc/i, '');
    const near = unmatched.length === 1 && nearestName(stem(unmatched[0]), values.map(stem));
    const nearest = values.find((value) => stem(value) === near);
    return nearest ? ` The nearest is ${JSON.stringify(nearest)}.` : '';
  }
}

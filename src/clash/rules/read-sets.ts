// Reading sets of parts, and the names by which they refer to each other.
import { describe } from '../../math/errors.js';
import { type Path, RulesError } from './error.js';
import { advice, isFields, isText, readFields, readOneOrMore, unexpected } from './values.js';

export const PROPERTIES = ['file', 'class', 'storey', 'system', 'name', 'id', 'assembly'] as const;
export type Property = (typeof PROPERTIES)[number];

/** Far more than rules need, and far less than the stack holds. */
const MOST_DEPTH = 64;

/** Met by a part whose property matches any of the patterns. */
export interface Condition {
  property: Property;
  patterns: string[];
  path: Path;
}

export interface Filter {
  conditions: Condition[];
  exclude: Selection | null;
}

/** The union of its terms. A set that is used twice is one object. */
export interface Selection {
  /** If it is one of the rules' `sets`. */
  name?: string;
  terms: (Filter | Selection)[];
  path: Path;
}

function readPattern(value: unknown, path: Path): string {
  if (isText(value)) return String(value);
  throw unexpected(value, path, 'a pattern such as "Wall*", or a list of them');
}

export class SetReader {
  private readonly definitions: Map<string, unknown>;
  private readonly named = new Map<string, Selection>();
  private readonly filters = new Map<object, Filter>();
  /** The names and filters that are being read, outermost first. */
  private readonly open: unknown[] = [];

  /** Reads all of `sets`, so that a fault in one that is not yet used is found too. */
  constructor(sets: unknown = {}) {
    if (!isFields(sets)) throw unexpected(sets, ['sets'], 'a name for each set');
    this.definitions = new Map(Object.entries(sets));
    for (const name of this.definitions.keys()) this.lookUp(name, ['sets', name]);
  }

  get sets(): Selection[] {
    return [...this.named.values()];
  }

  read(value: unknown, path: Path): Selection {
    if (isText(value)) return this.lookUp(String(value), path);
    return { terms: this.readTerms(value, path), path };
  }

  private readTerms(value: unknown, path: Path): Selection['terms'] {
    return readOneOrMore(value, path, (term, at) => {
      if (isText(term)) return this.lookUp(String(term), at);
      if (isFields(term)) return this.readFilter(term, at);
      throw unexpected(term, at, 'the name of a set, or a filter such as { class: IfcWall }');
    });
  }

  private lookUp(name: string, usedAt: Path): Selection {
    if (!this.definitions.has(name)) {
      const names = [...this.definitions.keys()];
      const hint = names.length > 0 ? `${advice(name, names)} ` : '';
      const filter = `{ ${/^ifc/i.test(name) ? 'class' : 'name'}: ${describe(name)} }`;
      throw new RulesError(
        usedAt,
        `there is no set named ${describe(name)}. ${hint}To choose parts here, write ${filter}.`,
      );
    }
    const path = ['sets', name];
    return this.once(this.named, name, usedAt, () => ({
      name,
      terms: this.readTerms(this.definitions.get(name), path),
      path,
    }));
  }

  private readFilter(value: object, path: Path): Filter {
    return this.once(this.filters, value, path, () => {
      const { exclude, ...fields } = readFields(value, path, 'a filter', [
        ...PROPERTIES,
        'exclude',
      ]);
      const conditions = PROPERTIES.filter((key) => fields[key] !== undefined).map((property) => {
        const at = [...path, property];
        return { property, patterns: readOneOrMore(fields[property], at, readPattern), path: at };
      });
      return {
        conditions,
        exclude: exclude === undefined ? null : this.read(exclude, [...path, 'exclude']),
      };
    });
  }

  /** Sets that each use the last twice would otherwise take exponential time. */
  private once<Key, Read>(known: Map<Key, Read>, key: Key, path: Path, read: () => Read): Read {
    const earlier = known.get(key);
    if (earlier) return earlier;
    if (this.open.includes(key)) throw new RulesError(path, 'this set is defined by itself.');
    if (this.open.push(key) > MOST_DEPTH) {
      throw new RulesError(path, `sets are nested more than ${MOST_DEPTH} deep here.`);
    }
    const result = read();
    this.open.pop();
    known.set(key, result);
    return result;
  }
}

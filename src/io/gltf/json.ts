import { describe, type SolidhitError, type SolidhitErrorCode } from '../../math/errors.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import type { ReadContext } from '../context.js';

const EXPORT_AGAIN = 'Repair the file, or export it again.';

/** A value in the file's JSON that knows its place, and is checked as it is read. */
export class Json {
  constructor(
    readonly value: unknown,
    readonly context: ReadContext,
    /** A JSON pointer (RFC 6901). */
    readonly pointer = '',
  ) {}

  /** Some exporters write null for a property that they mean to leave out. */
  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  /** A property of an object. That of a missing object is missing too. */
  get(key: string): Json {
    if (this.exists && (typeof this.value !== 'object' || Array.isArray(this.value))) {
      throw this.unexpected('an object');
    }
    const value = (this.value as Record<string, unknown> | undefined)?.[key];
    return new Json(value, this.context, `${this.pointer}/${key}`);
  }

  extension(name: string): Json {
    return this.get('extensions').get(name);
  }

  /** A missing array is empty. */
  get length(): number {
    if (!this.exists) return 0;
    if (!Array.isArray(this.value)) throw this.unexpected('an array');
    return this.value.length;
  }

  at(index: number): Json {
    const value = index < this.length ? (this.value as unknown[])[index] : undefined;
    return new Json(value, this.context, `${this.pointer}/${index}`);
  }

  items(): Json[] {
    return Array.from({ length: this.length }, (_, index) => this.at(index));
  }

  /** A whole number that is not negative. */
  count(fallback?: number): number {
    const value = this.value ?? fallback;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
    throw this.unexpected('a whole number, zero or more');
  }

  indexInto(list: Json): number {
    const index = this.count();
    if (index < list.length) return index;
    throw this.error(`there is no ${list.pointer}/${index}; the file has ${list.length} of them.`);
  }

  /** The item of `list` whose index this is. */
  follow(list: Json): Json {
    return list.at(this.indexInto(list));
  }

  numbers(length: number, fallback?: number[]): number[] {
    if (!this.exists && fallback) return fallback;
    if (this.length !== length) throw this.unexpected(`${length} numbers`);
    return this.items().map((item) => {
      const { value } = item;
      if (typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE) return value;
      throw item.unexpected(`a number within ±${MAX_MAGNITUDE}`);
    });
  }

  /** Its name, or '' for anything but text: a bad name is no reason to refuse a model. */
  get name(): string {
    const { value } = this.get('name');
    return typeof value === 'string' ? value : '';
  }

  unexpected(expected: string): SolidhitError {
    const found = this.value === undefined ? 'nothing' : describe(this.value);
    return this.error(`expected ${expected}, but found ${found}.`);
  }

  error(problem: string, advice = EXPORT_AGAIN, code?: SolidhitErrorCode): SolidhitError {
    return this.context.error(`${problem} ${advice}`, this.pointer, code);
  }
}

/** Computes a value once for each place in the file. */
export function oncePerPlace<T>(compute: (json: Json) => T): (json: Json) => T {
  const known = new Map<string, T>();
  return (json) => {
    if (!known.has(json.pointer)) known.set(json.pointer, compute(json));
    return known.get(json.pointer) as T;
  };
}

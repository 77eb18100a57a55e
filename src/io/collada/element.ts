import { describe, type SolidhitError } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import { commaProblem, parseDecimal, spellsNonFinite } from '../decimal.js';
import { decodeText } from '../encoding.js';
import { NumberList } from '../number-list.js';

const SPACE = 0x20;
const MAY_BE_THOUSANDS = /^[-+]?[1-9]\d{0,2},\d{3}$/;

const encoder = new TextEncoder();

/** An XML element that can say where it is. */
export class Element {
  readonly children: Element[] = [];
  text = '';
  /** Metres to a unit, if its own `<asset>` says. */
  declaredUnit: number | undefined;

  constructor(
    /** Without its prefix. */
    readonly tag: string,
    readonly attributes: Partial<Record<string, string>>,
    readonly parent: Element | null,
    private readonly line: number,
    private readonly context: ReadContext,
  ) {}

  get place(): string {
    return `line ${this.line}`;
  }

  /** A unit holds for all within the element that declares it. */
  get metersPerUnit(): number {
    return this.declaredUnit ?? this.parent?.metersPerUnit ?? 1;
  }

  child(tag: string): Element | undefined {
    return this.children.find((child) => child.tag === tag);
  }

  all(tag: string): Element[] {
    return this.children.filter((child) => child.tag === tag);
  }

  require(tag: string): Element {
    const child = this.child(tag);
    if (child) return child;
    throw this.error(`has no <${tag}>.`);
  }

  input(semantic: string): Element | undefined {
    return this.all('input').find(({ attributes }) => attributes.semantic === semantic);
  }

  /** An attribute that is a whole number from zero up. */
  count(name: string, fallback: number): number {
    const text = this.attributes[name]?.trim();
    if (!text) return fallback;
    if (/^\+?\d{1,15}$/.test(text)) return Number(text);
    throw this.error(`has the ${name} ${describe(text)}, which is not a whole number.`);
  }

  /** The numbers in its text, which need not be finite. */
  numbers(): Float64Array {
    const bytes = encoder.encode(this.text);
    const numbers = new NumberList(Float64Array);
    for (let end = 0; end < bytes.length; end++) {
      if (bytes[end] <= SPACE) continue;
      const start = end;
      while (end < bytes.length && bytes[end] > SPACE) end++;
      const value = parseDecimal(bytes, start, end);
      if (Number.isNaN(value)) numbers.push(this.numberOf(decodeText(bytes.subarray(start, end))));
      else numbers.push(value);
    }
    return numbers.view();
  }

  finiteNumbers(count: number): Float64Array {
    const numbers = this.numbers();
    if (numbers.length === count && numbers.every(Number.isFinite)) return numbers;
    throw this.error(`must hold ${count} finite numbers, but has ${describe(this.text.trim())}.`);
  }

  /** 3ds Max writes the decimal commas of its locale. Only the likes of 1,250 could mean two things. */
  numberOf(word: string): number {
    const bytes = encoder.encode(MAY_BE_THOUSANDS.test(word) ? word : word.replace(',', '.'));
    const value = parseDecimal(bytes, 0, bytes.length);
    if (!Number.isNaN(value) || spellsNonFinite(word)) return value;
    const comma = commaProblem(word);
    if (comma) throw this.context.error(comma, this.place);
    throw this.error(`has ${describe(word)} where a number should be.`);
  }

  /** `problem` goes on from the element's name. */
  error(problem: string): SolidhitError {
    return this.context.error(`<${this.tag}> ${problem} Export the model again.`, this.place);
  }
}

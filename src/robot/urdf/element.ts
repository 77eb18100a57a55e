import { SolidhitError, type SolidhitErrorCode } from '../../math/errors.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import { quote } from './names.js';

export type FileKind = 'URDF' | 'SRDF';

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const SUBSTITUTION = /\$[{(]/;

/** An XML element, whose errors say where it is. */
export class Element {
  readonly children: Element[] = [];

  constructor(
    private readonly kind: FileKind,
    readonly tag: string,
    private readonly attributes: Readonly<Record<string, string | undefined>>,
    readonly line: number,
    readonly parent: Element | null,
  ) {}

  /** Such as `URDF, line 12, link "forearm"`. */
  get place(): string {
    return `${this.kind}, line ${this.line}${this.owner()}`;
  }

  all(tag: string): Element[] {
    return this.children.filter((child) => child.tag === tag);
  }

  first(tag: string): Element | undefined {
    return this.children.find((child) => child.tag === tag);
  }

  child(tag: string): Element {
    const child = this.first(tag);
    if (child) return child;
    throw this.error(`<${this.tag}> has no <${tag}>.`);
  }

  /** As it is written, even if xacro has yet to expand it. */
  raw(name: string): string | undefined {
    return this.attributes[name];
  }

  has(name: string): boolean {
    return this.attributes[name] !== undefined;
  }

  text(name: string): string {
    const value = this.attributes[name];
    if (!value?.trim()) throw this.error(`<${this.tag}> has no ${name}.`);
    if (SUBSTITUTION.test(value)) throw this.xacroError(value);
    return value;
  }

  /** As many as one of `counts`. */
  numbers(name: string, ...counts: number[]): number[] {
    const words = this.text(name).trim().split(/\s+/);
    if (!counts.includes(words.length) || !words.every((word) => DECIMAL.test(word))) {
      const many = `${counts.join(' or ')} numbers with spaces between them`;
      throw this.unexpected(name, Math.max(...counts) === 1 ? 'a number' : many);
    }
    const values = words.map(Number);
    if (values.every((value) => Math.abs(value) <= MAX_MAGNITUDE)) return values;
    throw this.unexpected(name, `within ±${MAX_MAGNITUDE}`);
  }

  /** With no fallback, it is required. */
  number(name: string, fallback?: number): number {
    return fallback === undefined || this.has(name) ? this.numbers(name, 1)[0] : fallback;
  }

  /** For a warning. */
  remark(problem: string): string {
    return `${this.place}: ${problem}`;
  }

  error(problem: string, code: SolidhitErrorCode = 'INVALID_FILE', cause?: unknown): SolidhitError {
    return new SolidhitError(code, this.remark(problem), cause ? { cause } : undefined);
  }

  unexpected(name: string, expected: string): SolidhitError {
    const value = quote(this.attributes[name] ?? '');
    return this.error(`the ${name} of <${this.tag}> is ${value}, but must be ${expected}.`);
  }

  xacroError(evidence: string): SolidhitError {
    const file = `robot.${this.kind.toLowerCase()}`;
    return this.error(
      `${quote(evidence)} shows that this is a xacro file. ` +
        `Expand it first: xacro ${file}.xacro > ${file}`,
      'UNSUPPORTED',
    );
  }

  /** The child of `<robot>` that this is, or is in. */
  private owner(): string {
    let owner = this as Element;
    while (owner.parent?.parent?.parent) owner = owner.parent;
    const name = owner.parent?.parent && owner.attributes.name;
    return name ? `, ${owner.tag} ${quote(name)}` : '';
  }
}

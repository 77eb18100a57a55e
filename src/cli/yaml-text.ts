// Reads YAML, and so JSON, into plain values whose places can be looked up.
import {
  isAlias,
  isMap,
  isScalar,
  Lexer,
  LineCounter,
  type ParsedNode,
  parseDocument,
  Parser,
  type Scalar,
} from 'yaml';
import { Refusal } from './exit-status.js';

/** However aliases multiply them, a file may stand for no more values than this. */
const MOST_VALUES = 1_000_000;

const MOST_DEPTH = 100;

const STAR_ADVICE = 'A pattern that begins with * needs quotes, as in "*.ifc".';

/** A value, and how many it would hold with its aliases written out. */
interface Sized {
  value: unknown;
  size: number;
}

/**
 * Every scalar is text, by YAML's failsafe schema, so `01`, `1.10` and `no` stay as they are written.
 * Whoever reads a value knows whether it should be a number.
 */
export class YamlText {
  /** Null for a file with nothing but comments. */
  readonly value: unknown;
  private readonly lines = new LineCounter();
  /** For each map and list, the offset in the text of each key or item. */
  private readonly offsets = new Map<unknown, Map<string | number, number>>();
  private readonly anchors = new Map<string, Sized>();

  constructor(
    private readonly file: string,
    private readonly text: string,
  ) {
    this.scan();
    const { contents, errors, warnings } = parseDocument(text, {
      schema: 'failsafe',
      resolveKnownTags: false,
      prettyErrors: false,
      // Its own search takes quadratic time, and does not name the key.
      uniqueKeys: false,
    });
    // Text that is pasted from a page or a mail has these, and the parser's account of them misleads.
    const pasted = text.search(/^ *\u00a0/m);
    if (pasted >= 0) throw this.refusal(pasted, 'this line is indented by no-break spaces.');
    const fault = errors[0] ?? warnings[0];
    if (fault) {
      const [offset] = fault.pos;
      const line = text.slice(offset - this.lines.linePos(offset).col + 1, offset + 1);
      const cause =
        fault.code === 'MULTIPLE_DOCS' ? 'A second document begins here' : fault.message;
      const hint = /(^|[\s[,])\*/.test(line) ? ` ${STAR_ADVICE}` : '';
      throw this.refusal(offset, `this is not valid YAML or JSON. ${cause}.${hint}`);
    }
    this.value = this.convert(contents).value;
  }

  /** The file, line and column of the last key or item along the path that the file has. */
  placeOf(path: readonly (string | number)[]): string {
    let [value, offset] = [this.value, 0];
    for (const step of path) {
      const next = this.offsets.get(value)?.get(step);
      if (next === undefined) break;
      [value, offset] = [(value as Record<string | number, unknown>)[step], next];
    }
    return this.placeAt(offset);
  }

  /** Finds the lines, and bounds the nesting: the composer recurses, and can end the process. */
  private scan(): void {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const token of new Lexer().lex(this.text)) {
      Array.from(parser.next(token));
      if (parser.stack.length > MOST_DEPTH) {
        throw this.refusal(parser.offset, `this is nested over ${MOST_DEPTH} deep.`);
      }
    }
  }

  private placeAt(offset: number): string {
    const { line, col } = this.lines.linePos(offset);
    return `${this.file}, line ${line}, column ${col}`;
  }

  private refusal(offset: number, cause: string): Refusal {
    return new Refusal(`${this.placeAt(offset)}: ${cause}`);
  }

  private convert(node: ParsedNode | null): Sized {
    if (node === null) return { value: null, size: 1 };
    const [offset] = node.range;
    if (isAlias(node)) {
      const anchored = this.anchors.get(node.source);
      if (anchored) return anchored;
      throw this.refusal(
        offset,
        `*${node.source} is an alias of nothing before it. ${STAR_ADVICE}`,
      );
    }
    const result = isScalar(node)
      ? this.convertScalar(node)
      : isMap(node)
        ? this.convertMap(node.items)
        : this.convertList(node.items);
    if (result.size > MOST_VALUES) {
      throw this.refusal(offset, 'with its aliases written out, this holds over a million values.');
    }
    if (node.anchor) this.anchors.set(node.anchor, result);
    return result;
  }

  /** Cut short by a comment, the name `Bolt #4` would quietly stand for every bolt. */
  private convertScalar({ type, source, range: [start, end] }: Scalar.Parsed): Sized {
    if (type === 'PLAIN' && source !== '' && /^ #\d/.test(this.text.slice(end, end + 3))) {
      throw this.refusal(
        start,
        'the # and number after this would be a comment. Put the whole value in quotes, or a space after the #.',
      );
    }
    return { value: source, size: 1 };
  }

  private convertList(nodes: ParsedNode[]): Sized {
    const items = nodes.map((node) => this.convert(node));
    const value = items.map((item) => item.value);
    this.offsets.set(value, new Map(nodes.map(({ range }, i) => [i, range[0]])));
    return { value, size: items.reduce((sum, { size }) => sum + size, 1) };
  }

  private convertMap(pairs: { key: ParsedNode; value: ParsedNode | null }[]): Sized {
    // With no prototype, "__proto__" is a key like any other.
    const fields: Record<string, unknown> = Object.create(null);
    const offsets = new Map<string, number>();
    let size = 1;
    for (const pair of pairs) {
      const [offset] = pair.key.range;
      const key = this.convert(pair.key).value;
      if (typeof key !== 'string') throw this.refusal(offset, 'a key must be text.');
      const first = offsets.get(key);
      if (first !== undefined) {
        const { line } = this.lines.linePos(first);
        throw this.refusal(offset, `${JSON.stringify(key)} was given already, on line ${line}.`);
      }
      const item = this.convert(pair.value);
      fields[key] = item.value;
      offsets.set(key, offset);
      size += item.size;
    }
    this.offsets.set(fields, offsets);
    // What is too large is refused unmerged.
    if (size <= MOST_VALUES) this.merge(fields, offsets);
    return { value: fields, size };
  }

  /** `<<: *other` supplies the keys that a map lacks. */
  private merge(fields: Record<string, unknown>, offsets: Map<string, number>): void {
    const offset = offsets.get('<<');
    if (offset === undefined) return;
    const sources = [fields['<<']].flat();
    delete fields['<<'];
    offsets.delete('<<');
    for (const source of sources) {
      const keys = Array.isArray(source) ? undefined : this.offsets.get(source);
      if (!keys) throw this.refusal(offset, '<< takes an alias of a map, or a list of those.');
      for (const [key, at] of keys as Map<string, number>) {
        if (offsets.has(key)) continue;
        fields[key] = (source as typeof fields)[key];
        offsets.set(key, at);
      }
    }
  }
}

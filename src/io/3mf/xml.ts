import { SaxesParser, type SaxesTagNS } from '../../libraries/saxes.js';
import { getBOMEncoding } from '../../libraries/text.js';
import type { SolidhitError } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import type { Archive, Entry } from '../packing/archive.js';
import type { Rows } from './rows.js';

const GREATER_THAN = 0x3e;

/** The parser is given about this much at a time, so that `rows` soon gets its turn. */
const STEP_BYTES = 256;
/** 3MF nests six deep, and the parser's time grows with the square of the depth. */
const DEEPEST_NESTING = 64;

export type Tag = SaxesTagNS;

/** Streams one XML file of an archive to a subclass. */
export abstract class XmlReader {
  /** Set while inside an element whose children may be read without the parser. */
  protected rows: Rows | null = null;
  /** The elements that enclose the current one. */
  protected readonly ancestors: Tag[] = [];

  // Writers forget to declare the prefixes of their own extensions.
  private readonly parser = new SaxesParser({ xmlns: true, resolvePrefix: undeclared });
  private decoder: TextDecoder | null = null;
  private written = 0;
  private endOfTag = -1;
  private skippedLines = 0;

  constructor(
    readonly entry: Entry,
    protected readonly context: ReadContext,
  ) {}

  protected abstract open(tag: Tag): void;
  protected close?(tag: Tag): void;

  read(archive: Archive): this {
    const { parser, ancestors } = this;
    parser.on('error', ({ message }) => {
      const problem = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
      throw this.error(`the XML is not well formed: ${problem}.`);
    });
    parser.on('doctype', () => {
      throw this.error('3MF forbids a DOCTYPE, whose entities could expand without end.');
    });
    parser.on('opentag', (tag) => {
      if (ancestors.length >= DEEPEST_NESTING) {
        throw this.error(`elements are nested over ${DEEPEST_NESTING} deep.`);
      }
      this.rows = null;
      this.open(tag);
      ancestors.push(tag);
      this.endOfTag = parser.position;
    });
    parser.on('closetag', (tag) => {
      ancestors.pop();
      this.rows = null;
      this.close?.(tag);
      this.endOfTag = parser.position;
    });
    archive.unpack(this.entry, (piece) => this.write(piece));
    parser.close();
    return this;
  }

  protected place(): string {
    return `${this.entry.path}, line ${this.parser.line + this.skippedLines}`;
  }

  protected error(problem: string): SolidhitError {
    return this.context.error(`${problem} Export the model again.`, this.place());
  }

  private write(piece: Uint8Array): void {
    if (piece.length === 0) return;
    const decoder = (this.decoder ??= new TextDecoder(getBOMEncoding(piece) ?? 'utf-8'));
    const isUtf8 = decoder.encoding === 'utf-8';
    for (let at = 0; at < piece.length;) {
      // Only straight after a tag is the parser sure not to be inside a comment or another tag.
      if (this.rows && isUtf8 && this.endOfTag === this.written) {
        at = this.rows.scan(piece, at);
        this.skippedLines += this.rows.lines;
      }
      const end = piece.indexOf(GREATER_THAN, at + STEP_BYTES) + 1 || piece.length;
      let text = decoder.decode(piece.subarray(at, end), { stream: true });
      if (this.written === 0) text = this.withoutIndent(text);
      this.written += text.length;
      this.parser.write(text);
      at = end;
    }
  }

  /** XML allows nothing before its declaration, but editors leave blank lines there. */
  private withoutIndent(text: string): string {
    const trimmed = text.trimStart();
    this.skippedLines += text.slice(0, text.length - trimmed.length).split('\n').length - 1;
    return trimmed;
  }
}

const undeclared = (prefix: string): string | undefined =>
  prefix ? `undeclared:${prefix}` : undefined;

/** The value of an attribute that has no prefix. */
export const attribute = (tag: Tag, name: string): string | undefined =>
  tag.attributes[name]?.value;

/** The value of an attribute, whatever its prefix. */
export const extensionAttribute = (tag: Tag, name: string): string | undefined =>
  Object.values(tag.attributes).find(({ local }) => local === name)?.value;

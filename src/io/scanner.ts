import { describe, type SolidhitError, type SolidhitErrorCode } from '../math/errors.js';
import type { ReadContext } from './context.js';
import { commaProblem, parseDecimal, parseInteger, spellsNonFinite } from './decimal.js';
import { decodeText } from './encoding.js';

const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const NUMBER_SIGN = 0x23;
const BACKSLASH = 0x5c;
const LOWER_CASE_BIT = 0x20;

/** Longer names and words are cut: no program writes them, and a broken file could hold gigabytes. */
const LONGEST_TEXT_BYTES = 4096;

const isLineEnd = (byte: number): boolean => byte === LINE_FEED || byte === CARRIAGE_RETURN;
const isSpace = (byte: number): boolean =>
  byte <= SPACE && (byte === SPACE || (byte >= TAB && byte <= CARRIAGE_RETURN));

interface Syntax {
  /** A backslash at the end of a line joins it to the next. */
  continuations?: boolean;
  /** A # anywhere hides the rest of its line. */
  comments?: boolean;
}

/**
 * Steps through the words of a text file without making strings of them.
 * Lines end with LF, CRLF or CR.
 */
export class Scanner {
  /** Offset of the current word, which is empty at the end of a line or of the file. */
  start = 0;
  end = 0;
  private firstWord = 0;
  /** Names the current word's line. */
  readonly place = (): string => this.lineAt(this.start);

  constructor(
    private readonly bytes: Uint8Array,
    private readonly context: ReadContext,
    private readonly syntax: Syntax = {},
  ) {}

  /** Moves to the next word, on any line. False at the end of the file. */
  nextWord(): boolean {
    return this.advance(true);
  }

  /** Moves to the next word of this line. False, and stays on the line, if there is none. */
  nextWordInLine(): boolean {
    return this.advance(false);
  }

  /** Moves to the end of this line, which a backslash does not continue. */
  skipLine(): void {
    const { bytes } = this;
    let at = this.end;
    while (at < bytes.length && !isLineEnd(bytes[at])) at++;
    this.start = this.end = at;
  }

  /** Consumes the rest of this line and returns its words, one space apart. */
  restOfLine(): string {
    const words: string[] = [];
    const limit = this.end + LONGEST_TEXT_BYTES;
    while (this.nextWordInLine()) if (this.start < limit) words.push(this.text());
    return words.join(' ');
  }

  /** Whether the word is `keyword`, given in lower-case letters, in any case. */
  is(keyword: string): boolean {
    if (this.end - this.start !== keyword.length) return false;
    for (let i = 0; i < keyword.length; i++) {
      if ((this.bytes[this.start + i] | LOWER_CASE_BIT) !== keyword.charCodeAt(i)) return false;
    }
    return true;
  }

  /** Whether nothing at all follows the word. */
  isAtEnd(): boolean {
    return this.end >= this.bytes.length;
  }

  startsWith(character: string): boolean {
    return this.bytes[this.start] === character.charCodeAt(0);
  }

  text(): string {
    const end = Math.min(this.end, this.start + LONGEST_TEXT_BYTES);
    return decodeText(this.bytes.subarray(this.start, end));
  }

  /** The word as a finite number. */
  coordinate(): number {
    const value = parseDecimal(this.bytes, this.start, this.end);
    if (Number.isFinite(value)) return value;
    const comma = commaProblem(this.text());
    throw comma ? this.error(comma) : this.unexpected('a finite coordinate');
  }

  /** The word as a finite number, or NaN if it says that it is none. */
  coordinateOrNaN(): number {
    const value = parseDecimal(this.bytes, this.start, this.end);
    if (Number.isFinite(value)) return value;
    return spellsNonFinite(this.text()) ? NaN : this.coordinate();
  }

  /** Checks that the word is some kind of number, for one whose value does not matter. */
  skipNumber(): void {
    if (!Number.isNaN(parseDecimal(this.bytes, this.start, this.end))) return;
    const word = this.text();
    if (!spellsNonFinite(word) && !commaProblem(word)) throw this.unexpected('a finite coordinate');
  }

  integer(expected: string): number {
    const value = parseInteger(this.bytes, this.start, this.end);
    if (Number.isSafeInteger(value)) return value;
    throw this.unexpected(expected);
  }

  /** The word as a whole number from zero up. */
  count(expected: string): number {
    const value = this.integer(expected);
    if (value >= 0) return value;
    throw this.unexpected(expected);
  }

  /** The word up to the first `separator` as a whole number, or NaN. */
  integerBefore(separator: string): number {
    const stop = separator.charCodeAt(0);
    let end = this.start;
    while (end < this.end && this.bytes[end] !== stop) end++;
    return parseInteger(this.bytes, this.start, end);
  }

  unexpected(expected: string): SolidhitError {
    let found = describe(this.text());
    if (this.start === this.end) {
      found = `the end of the ${this.end < this.bytes.length ? 'line' : 'file'}`;
    }
    return this.error(`expected ${expected}, but found ${found}. ${this.advice()}`);
  }

  /** An error that names the line holding byte `offset`. */
  error(problem: string, code?: SolidhitErrorCode, offset = this.start): SolidhitError {
    return this.context.error(problem, this.lineAt(offset), code);
  }

  /** The likeliest cause of a wrong word, by where it stands. */
  private advice(): string {
    const isWord = this.start < this.end;
    if (isWord && this.start === this.firstWord) {
      return 'The file may be of another kind; check it and its name.';
    }
    if (!this.isAtEnd()) return 'Correct the line, or export the model again.';
    return isWord
      ? 'Correct the line or, if the file is cut short, copy or export it again.'
      : 'The file looks cut short; copy or export it again.';
  }

  private lineAt(offset: number): string {
    const { bytes } = this;
    let line = 1;
    // The last byte starts no new line, so the end of the file is on the last line.
    for (let at = 0; at < Math.min(offset, bytes.length - 1); at++) {
      if (bytes[at] === LINE_FEED) line++;
      else if (bytes[at] === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED) line++;
    }
    return `line ${line}`;
  }

  private advance(acrossLines: boolean): boolean {
    const { bytes } = this;
    const comment = this.syntax.comments ? NUMBER_SIGN : -1;
    let at = this.end;
    while (at < bytes.length) {
      const byte = bytes[at];
      if (isSpace(byte) && (acrossLines || !isLineEnd(byte))) at++;
      else if (byte === comment) while (at < bytes.length && !isLineEnd(bytes[at])) at++;
      else if (byte === BACKSLASH && this.afterContinuation(at) > at) {
        at = this.afterContinuation(at);
      } else break;
    }
    this.start = at;
    if (this.end === 0) this.firstWord = at;
    while (at < bytes.length && !isSpace(bytes[at]) && bytes[at] !== comment) at++;
    if (at > this.start && bytes[at - 1] === BACKSLASH && this.afterContinuation(at - 1) >= at) {
      at--;
    }
    this.end = at;
    return at > this.start;
  }

  /** Where the next line starts if this backslash continues its line; otherwise `backslash`. */
  private afterContinuation(backslash: number): number {
    if (!this.syntax.continuations) return backslash;
    const { bytes } = this;
    let at = backslash + 1;
    while (bytes[at] === SPACE || bytes[at] === TAB) at++;
    if (!isLineEnd(bytes[at])) return backslash;
    // Windows turns a CRLF that is written in text mode into CR CR LF.
    let feed = at;
    while (bytes[feed] === CARRIAGE_RETURN) feed++;
    return bytes[feed] === LINE_FEED ? feed + 1 : at + 1;
  }
}

import { parseDecimal } from '../decimal.js';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;

const encoder = new TextEncoder();
const XMLNS = encoder.encode('xmlns');
const ALL_THREE = 0b111;
const NOT_PLAIN = -1;

/**
 * Reads runs of `<vertex x="1" y="2" z="3"/>` and the like straight from the bytes, as they are
 * nearly all of a model. It stops before anything unusual, wrong or incomplete, and leaves that to
 * the XML parser.
 */
export class Rows {
  /** Line breaks passed by the latest scan. */
  lines = 0;
  private readonly opening: Uint8Array;
  private readonly names: Uint8Array[];
  private readonly values = new Float64Array(3);

  constructor(
    element: string,
    attributes: readonly string[],
    /** Stores a row, or returns false if it is wrong. */
    private readonly take: (values: Float64Array) => boolean,
  ) {
    this.opening = encoder.encode(`<${element}`);
    this.names = attributes.map((name) => encoder.encode(`${name}=`));
  }

  /** Returns the end of the last row taken. */
  scan(bytes: Uint8Array, at: number): number {
    for (this.lines = 0; ;) {
      const { lines } = this;
      const end = this.readRow(bytes, at);
      if (end === NOT_PLAIN || !this.take(this.values)) {
        this.lines = lines;
        return at;
      }
      at = end;
    }
  }

  private readRow(bytes: Uint8Array, start: number): number {
    const { names, values, opening } = this;
    const { length } = bytes;
    let at = this.skipSpace(bytes, start);
    if (!matches(bytes, at, opening)) return NOT_PLAIN;
    at += opening.length;

    for (let found = 0; ;) {
      const name = this.skipSpace(bytes, at);
      if (name + 2 > length) return NOT_PLAIN;
      if (bytes[name] === SLASH) {
        return found === ALL_THREE && bytes[name + 1] === GREATER_THAN ? name + 2 : NOT_PLAIN;
      }
      if (name === at) return NOT_PLAIN;

      let column = 0;
      while (column < 3 && !matches(bytes, name, names[column])) column++;
      at = column < 3 ? name + names[column].length : skipName(bytes, name);
      if (at === NOT_PLAIN || at >= length) return NOT_PLAIN;
      const quote = bytes[at++];
      if (quote !== QUOTE && quote !== APOSTROPHE) return NOT_PLAIN;
      const value = at;
      while (at < length && bytes[at] !== quote && bytes[at] >= SPACE) at++;
      if (at === length || bytes[at] !== quote) return NOT_PLAIN;
      if (column < 3) {
        if (found & (1 << column)) return NOT_PLAIN;
        found |= 1 << column;
        values[column] = parseDecimal(bytes, value, at);
      }
      at++;
    }
  }

  private skipSpace(bytes: Uint8Array, at: number): number {
    for (; at < bytes.length && bytes[at] <= SPACE; at++) {
      const byte = bytes[at];
      if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && bytes[at + 1] !== LINE_FEED))
        this.lines++;
    }
    return at;
  }
}

function matches(bytes: Uint8Array, at: number, text: Uint8Array): boolean {
  if (at + text.length > bytes.length) return false;
  for (let i = 0; i < text.length; i++) if (bytes[at + i] !== text[i]) return false;
  return true;
}

/** Passes the name and "=" of an attribute that has no bearing on the row. */
function skipName(bytes: Uint8Array, at: number): number {
  if (matches(bytes, at, XMLNS)) return NOT_PLAIN;
  for (; at < bytes.length && bytes[at] > SPACE && bytes[at] !== GREATER_THAN; at++) {
    if (bytes[at] === EQUALS) return at + 1;
  }
  return NOT_PLAIN;
}

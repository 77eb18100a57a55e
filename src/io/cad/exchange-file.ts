import type { SolidhitError } from '../../math/errors.js';
import { addToGroup } from '../../math/grouping.js';
import { CUT_SHORT, type ReadContext } from '../context.js';
import { asText, decodeText } from '../encoding.js';
import { idOf, parseParameters, referencesIn, type Value } from './parameters.js';

const [QUOTE, SLASH, STAR, HASH, OPEN, CLOSE, COMMA, SEMICOLON, EQUALS, ZERO, SPACE, LINE_FEED] =
  Array.from("'/*#(),;=0 \n", (character) => character.charCodeAt(0));

const [TAB, LOWER_A, LOWER_Z, CASE_BIT] = [0x09, 0x61, 0x7a, 0x20];

/** Both peers keep these numbers in 32 bits. */
const LARGEST_ID = 2 ** 31 - 1;
/** Longer than any keyword. */
const KEYWORD_BYTES = 128;

const HEADER = `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
`;

export interface Entity {
  id: number;
  /** In upper case. Empty for an instance of several types at once. */
  type: string;
  parameters: Value[];
}

/**
 * An ISO 10303-21 file, which both IFC and STEP are. The peers skip what they cannot parse and
 * return the rest, so the file is checked here first. Entities are parsed only on request.
 */
export class ExchangeFile {
  schema = '';
  /** The schema to name to the peer, if not the file's own. */
  peerSchema: string | undefined;
  private readonly bytes: Uint8Array;
  /** Where each entity starts, just after its "=". */
  private readonly starts = new Map<number, number>();
  private readonly idsByType = new Map<string, number[]>();
  private readonly edits = new Map<number, string>();
  private lastId = 0;
  /** References that were met before their entity, and where. */
  private readonly awaited = new Map<number, number>();

  constructor(
    bytes: Uint8Array,
    private readonly context: ReadContext,
  ) {
    this.bytes = asText(bytes) ?? new Uint8Array();
    let at = this.skipBlanks(0);
    if (this.keywordAt(at) !== 'ISO-10303-21') {
      throw this.error(
        'an IFC or STEP file starts with "ISO-10303-21;". Check the file and its name.',
        at,
      );
    }
    while (this.keywordAt(at) !== 'END-ISO-10303-21') at = this.skipBlanks(this.indexStatement(at));

    for (const [id, offset] of this.awaited) {
      context.warn(
        `Line ${this.lineAt(offset)} refers to #${id}, which is not in the file, so geometry may be missing.`,
      );
      break;
    }
  }

  /** An entity's text, such as `IFCDIRECTION((0.,0.,1.))`. */
  statement(id: number): string | undefined {
    const start = this.starts.get(id);
    return this.edits.get(id) ?? (start === undefined ? undefined : this.textAt(start));
  }

  /** Gives an entity a new text, both for this class's readers and for the peer. */
  replace(id: number, statement: string): void {
    const [before, after] = [this.typeOf(id), typeIn(statement)];
    if (before !== after) addToGroup(this.idsByType, after, id);
    this.edits.set(id, statement);
    this.lastId = Math.max(this.lastId, id);
  }

  /** Returns the new entity's number. */
  add(statement: string): number {
    this.replace(this.lastId + 1, statement);
    return this.lastId;
  }

  /** These entities and all that they refer to, however indirectly. Missing ones are listed too. */
  closure(roots: Iterable<number>): Set<number> {
    const ids = new Set(roots);
    for (const id of ids) for (const used of referencesIn(this.statement(id) ?? '')) ids.add(used);
    return ids;
  }

  /** The file as the peers need it, with its edits. Given roots, it holds only their closure. */
  forPeer(roots?: Iterable<number>): Uint8Array {
    if (!roots && this.edits.size === 0 && !this.peerSchema) return this.tidy(this.bytes);
    const ids = roots
      ? this.closure(roots)
      : new Set([...this.starts.keys(), ...this.edits.keys()]);
    const schema = (this.peerSchema ?? this.schema).replaceAll("'", "''");
    const lines = [`${HEADER}FILE_SCHEMA(('${schema}'));`, 'ENDSEC;', 'DATA;'];
    for (const id of [...ids].sort((a, b) => a - b)) {
      const statement = this.statement(id);
      if (statement) lines.push(`#${id}=${statement};`);
    }
    lines.push('ENDSEC;', 'END-ISO-10303-21;', '');
    return this.tidy(new TextEncoder().encode(lines.join('\n')));
  }

  /** The entity that a reference names, if it is one and there is one. */
  follow(value: Value | undefined): Entity | undefined {
    const id = idOf(value);
    return id === undefined ? undefined : this.entity(id);
  }

  followAll(list: Value | undefined): Entity[] {
    return Array.isArray(list) ? list.flatMap((value) => this.follow(value) ?? []) : [];
  }

  entity(id: number): Entity | undefined {
    const statement = this.statement(id);
    if (statement === undefined) return undefined;
    return { id, type: typeIn(statement), parameters: parseParameters(statement) };
  }

  /** Cheaper than `entity`, as it reads no parameters. */
  typeOf(id: number): string | undefined {
    const edit = this.edits.get(id);
    if (edit !== undefined) return typeIn(edit);
    const start = this.starts.get(id);
    return start === undefined ? undefined : this.keywordAt(start);
  }

  /** In the file's order. */
  ofType(type: string): Entity[] {
    return this.idsOfType(type).flatMap((id) => this.entity(id) ?? []);
  }

  idsOfType(type: string): number[] {
    const ids = [...new Set(this.idsByType.get(type))];
    return ids.filter((id) => !this.edits.has(id) || this.typeOf(id) === type);
  }

  types(): string[] {
    return [...this.idsByType.keys()];
  }

  /** Outside strings, the peers misread tabs and lower case. */
  private tidy(bytes: Uint8Array): Uint8Array {
    let tidy = bytes;
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) at = endOfString(bytes, at);
      else if (byte === SLASH && bytes[at + 1] === STAR) at = endOfComment(bytes, at) - 1;
      else if (byte === TAB || (byte >= LOWER_A && byte <= LOWER_Z)) {
        // The file's own bytes are the caller's.
        if (tidy === this.bytes) tidy = new Uint8Array(bytes);
        tidy[at] = byte === TAB ? SPACE : byte - CASE_BIT;
      }
    }
    return tidy;
  }

  /** Returns where the statement ends. */
  private indexStatement(at: number): number {
    const { bytes } = this;
    if (bytes[at] !== HASH) {
      const end = this.scan(at);
      if (this.keywordAt(at) === 'FILE_SCHEMA') {
        const [names] = parseParameters(this.textAt(at));
        if (Array.isArray(names) && typeof names[0] === 'string') this.schema = names[0];
      }
      return end;
    }
    const id = this.idAt(at);
    let start = at + 1;
    while (isDigit(bytes[start])) start++;
    start = this.skipBlanks(start);
    if (bytes[start] !== EQUALS) throw this.error(`expected "=" after #${id}. ${CUT_SHORT}`, at);
    if (this.starts.has(id))
      throw this.error(`#${id} is defined twice. Export the model again.`, at);
    start = this.skipBlanks(start + 1);
    const type = this.keywordAt(start);
    this.starts.set(id, start);
    this.lastId = Math.max(this.lastId, id);
    this.awaited.delete(id);
    addToGroup(this.idsByType, type, id);
    return this.scan(start, type === 'CARTESIAN_POINT' || type === 'IFCCARTESIANPOINT');
  }

  /** Checks a statement's brackets and quotes, notes its references, and returns its end. */
  private scan(start: number, isPoint = false): number {
    const { bytes } = this;
    let depth = 0;
    let coordinates = 1;
    for (let at = start; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) at = endOfString(bytes, at);
      else if (byte === SLASH && bytes[at + 1] === STAR) at = this.skipBlanks(at) - 1;
      else if (byte === OPEN) depth++;
      else if (byte === CLOSE) depth--;
      else if (byte === HASH) {
        const id = this.idAt(at);
        this.lastId = Math.max(this.lastId, id);
        if (!this.starts.has(id) && !this.awaited.has(id)) this.awaited.set(id, at);
      } else if (byte === COMMA && isPoint && depth === 2 && ++coordinates > 3) {
        throw this.error(
          'a point has more than three coordinates, as happens with decimal commas. Export again with English number settings.',
          at,
        );
      } else if (byte === SEMICOLON || byte === EQUALS) {
        if (byte === SEMICOLON && depth === 0) return at + 1;
        throw this.error(`a bracket, quote or semicolon is missing. ${CUT_SHORT}`, start);
      }
    }
    throw this.error(`the file ends before "END-ISO-10303-21;". ${CUT_SHORT}`, bytes.length - 1);
  }

  private textAt(start: number): string {
    return decodeText(this.bytes.subarray(start, this.scan(start) - 1));
  }

  private skipBlanks(start: number): number {
    const { bytes } = this;
    let at = start;
    for (;;) {
      while (bytes[at] <= SPACE) at++;
      if (bytes[at] !== SLASH || bytes[at + 1] !== STAR) return at;
      at = endOfComment(bytes, at);
    }
  }

  private keywordAt(start: number): string {
    const { bytes } = this;
    let keyword = '';
    for (let at = start; at < start + KEYWORD_BYTES && isInKeyword(bytes[at]); at++) {
      keyword += String.fromCharCode(bytes[at]);
    }
    return keyword.toUpperCase();
  }

  private idAt(hash: number): number {
    let id = 0;
    for (let at = hash + 1; isDigit(this.bytes[at]); at++) id = 10 * id + this.bytes[at] - ZERO;
    if (id <= LARGEST_ID) return id;
    throw this.error(`an entity's number is above ${LARGEST_ID}. Export the model again.`, hash);
  }

  private lineAt(offset: number): number {
    let line = 1;
    for (let at = 0; at < offset; at++) if (this.bytes[at] === LINE_FEED) line++;
    return line;
  }

  private error(problem: string, offset: number): SolidhitError {
    return this.context.error(problem, `line ${this.lineAt(offset)}`);
  }
}

/** A quote within a string is doubled, which reads as two strings, unless it follows \S\. */
function endOfString(bytes: Uint8Array, open: number): number {
  for (let at = bytes.indexOf(QUOTE, open + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    const isEscaped =
      bytes[at - 2] === 0x53 &&
      /^[^\\]\\S\\'[^,)]$/.test(decodeText(bytes.subarray(at - 4, at + 2)));
    if (!isEscaped) return at;
  }
  return bytes.length;
}

function endOfComment(bytes: Uint8Array, open: number): number {
  let at = open + 2;
  while (at < bytes.length && !(bytes[at] === STAR && bytes[at + 1] === SLASH)) at++;
  return at + 2;
}

const typeIn = (statement: string): string => /^\w*/.exec(statement)?.[0].toUpperCase() ?? '';
const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
/** Letters, digits, "_" and "-". */
const isInKeyword = (byte: number): boolean =>
  (byte >= 0x41 && byte <= 0x7a) || isDigit(byte) || byte === 0x2d;

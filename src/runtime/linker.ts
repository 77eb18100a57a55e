// Puts a WebAssembly module together from those pieces of the kernel that a bundle kept.
// scripts/kernel/ cuts them. The format is https://webassembly.github.io/spec/core/binary/.

/** What every module has, whichever its functions. Strings are bytes, each by its place in `alphabet`. */
export interface Frame {
  /** The 256 bytes, commonest first. */
  readonly alphabet: string;
  /** The size of the memory at the start. */
  readonly pages: number;
  /** Where the kernel's own data ends. */
  readonly heapStart: number;
  readonly functionCount: number;
  /** Whole sections: those before the exports, and then one each. */
  readonly declarations: string;
  readonly start: string;
  readonly elements: string;
  readonly data: string;
  readonly names: string;
}

/** A run of functions that are all needed by the same files. */
export interface Piece {
  readonly firstFunction: number;
  readonly functionCount: number;
  /** Entries of the code section. */
  readonly bodies: string;
  readonly exportCount: number;
  /** Entries of the export section. */
  readonly exports: string;
}

/** The pieces that one file of kernel/abi needs. The type carries that file's functions. */
export type Code<Exports> = readonly Piece[] & { readonly exports?: Exports };

type Bytes = readonly number[] | Uint8Array;

const EXPORT_SECTION = 7;
const CODE_SECTION = 10;

/** Three bytes long: no locals, `unreachable`, `end`. It keeps the others' indices as compiled. */
const ABSENT_BODY = [3, 0, 0x00, 0x0b];

const FIRST_DIGIT = 40;
const RADIX = 87;

/**
 * A number is its last digit in base 87, from `(` on, after `%` for a first digit of 1 or `&` for 2.
 * Base64 would hide repeats from gzip, by spelling the same bytes in three ways.
 */
function readDigits(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < FIRST_DIGIT) bytes[length] = RADIX * (code - 36);
    else bytes[length++] += code - FIRST_DIGIT;
  }
  return bytes.subarray(0, length);
}

function leb128(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...leb128(value >>> 7)];
}

function join(runs: Bytes[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(runs.reduce((sum, run) => sum + run.length, 0));
  let at = 0;
  for (const run of runs) {
    bytes.set(run, at);
    at += run.length;
  }
  return bytes;
}

function section(id: number, count: number, entries: Bytes[]): Bytes {
  const contents = join([leb128(count), ...entries]);
  return join([[id], leb128(contents.length), contents]);
}

function codeSection(
  functionCount: number,
  pieces: readonly Piece[],
  decode: (text: string) => Bytes,
): Bytes {
  const bodies = new Array<Bytes>(functionCount).fill(ABSENT_BODY);
  for (const { firstFunction, functionCount: count, bodies: text } of pieces) {
    bodies.fill([], firstFunction, firstFunction + count);
    bodies[firstFunction] = decode(text);
  }
  return section(CODE_SECTION, functionCount, bodies);
}

/** Only the first module on a memory may initialise it. */
export function assembleModule(
  frame: Frame,
  pieces: readonly Piece[],
  isFirst: boolean,
): Uint8Array<ArrayBuffer> {
  const alphabet = readDigits(frame.alphabet);
  const decode = (text: string): Bytes => readDigits(text).map((rank) => alphabet[rank]);
  const exportCount = pieces.reduce((sum, piece) => sum + piece.exportCount, 0);
  const exports = pieces.map((piece) => decode(piece.exports));
  return join([
    decode(frame.declarations),
    section(EXPORT_SECTION, exportCount, exports),
    isFirst ? decode(frame.start) : [],
    decode(frame.elements),
    codeSection(frame.functionCount, pieces, decode),
    isFirst ? decode(frame.data) : [],
    decode(frame.names),
  ]);
}

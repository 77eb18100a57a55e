// Opens a file and walks its sections, never reading past the end of either.
import { copyOf } from '../../geometry/allocate.js';
import { builtInType } from '../../geometry/number-array.js';
import { describe, SolidhitError } from '../../math/errors.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import { checksum } from './checksum.js';
import {
  alignUp,
  CHECKSUM_AT,
  HEADER_BYTES,
  LENGTH_AT,
  MAGIC,
  type NumberArray,
  SECTION_ALIGNMENT,
  SECTION_HEADER_BYTES,
  VERSION,
  VERSION_AT,
} from './format.js';

interface ArrayType<T> {
  new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
  readonly BYTES_PER_ELEMENT: number;
}

function invalidFile(problem: string): SolidhitError {
  return new SolidhitError('INVALID_FILE', `bytes ${problem}.`);
}

export function damaged(problem: string): SolidhitError {
  return invalidFile(`is damaged: ${problem}; fetch or serialize the shape again`);
}

/** The fields of one section, read in turn. Arrays are views of the file, so none may be kept. */
export class Section {
  readonly tag: string;
  readonly end: number;
  private offset: number;

  constructor(
    private readonly file: DataView<ArrayBuffer>,
    readonly start: number,
  ) {
    this.tag = String.fromCharCode(...new Uint8Array(file.buffer, file.byteOffset + start, 4));
    this.offset = start + SECTION_HEADER_BYTES;
    this.end = this.offset + file.getUint32(start + 4, true);
    this.check(this.end <= file.byteLength, 'runs past the end');
  }

  get name(): string {
    return `section ${describe(this.tag)} at byte ${this.start}`;
  }

  fault(problem: string): SolidhitError {
    return damaged(`${this.name} ${problem}`);
  }

  check(condition: boolean, problem: string): void {
    if (!condition) throw this.fault(problem);
  }

  word(): number {
    return this.file.getUint32(this.take(1, 4), true);
  }

  array<T extends NumberArray>(Type: ArrayType<T>): T {
    const length = this.word();
    const start = this.take(length, Type.BYTES_PER_ELEMENT);
    return new Type(this.file.buffer, this.file.byteOffset + start, length);
  }

  /** Numbers within the library's range, `size` to a group. */
  coordinates(name: string, size: number): Float64Array {
    const numbers = this.array(Float64Array);
    this.check(numbers.length % size === 0, `has ${numbers.length} ${name}, not ${size} each`);
    const at = findOutOfRange(numbers);
    if (at >= 0) throw this.fault(`has ${numbers[at]} as ${name}[${at}]`);
    return numbers;
  }

  /** Indices below `limit`, `size` to a group. */
  indices(name: string, size: number, limit: number): Uint32Array {
    const indices = this.array(Uint32Array);
    this.check(indices.length % size === 0, `has ${indices.length} ${name}, not ${size} each`);
    const at = findAtLeast(indices, limit);
    if (at >= 0) throw this.fault(`has ${indices[at]} as ${name}[${at}], not below ${limit}`);
    return indices;
  }

  finish(): void {
    this.check(this.offset === this.end, 'is longer than its contents');
  }

  private take(count: number, size: number): number {
    const start = alignUp(this.offset, size);
    this.offset = start + count * size;
    this.check(this.offset <= this.end, 'is shorter than its contents');
    return start;
  }
}

function findOutOfRange(numbers: Float64Array): number {
  for (let i = 0; i < numbers.length; i++) if (!(Math.abs(numbers[i]) <= MAX_MAGNITUDE)) return i;
  return -1;
}

function findAtLeast(indices: Uint32Array, limit: number): number {
  for (let i = 0; i < indices.length; i++) if (indices[i] >= limit) return i;
  return -1;
}

function viewOf(input: Uint8Array | ArrayBufferLike): Uint8Array {
  const isView = ArrayBuffer.isView(input);
  const accepted = isView ? ['Uint8Array'] : ['ArrayBuffer', 'SharedArrayBuffer'];
  if (!accepted.includes(builtInType(input))) {
    throw invalidFile(`is ${describe(input)}; pass the Uint8Array from serialize, or its buffer`);
  }
  // Before any view is made, since a buffer that has been transferred allows none.
  if (!input.byteLength)
    throw invalidFile('is empty; if it was transferred, read it where it went');
  return isView
    ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength)
    : new Uint8Array(input);
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    throw invalidFile('does not start as a solidhit shape does; pass what serialize returned');
  }
  if (bytes.length < HEADER_BYTES) throw truncated(bytes.length, `at least ${HEADER_BYTES}`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const version = header.getUint32(VERSION_AT, true);
  if (version === 0) throw damaged('its format version is 0');
  if (version > VERSION) {
    throw new SolidhitError(
      'UNSUPPORTED',
      `bytes has format version ${version}, and this release reads up to ${VERSION}; update solidhit.`,
    );
  }
  const length = header.getBigUint64(LENGTH_AT, true);
  if (bytes.length < length) throw truncated(bytes.length, String(length));
  if (bytes.length > length) {
    throw invalidFile(
      `has length ${bytes.length}, but its shape ends at ${length}; pass only that`,
    );
  }
  if (bytes.length % SECTION_ALIGNMENT !== 0) throw damaged(`its length is ${length}`);
}

function truncated(length: number, expected: string): SolidhitError {
  return invalidFile(`is truncated, with ${length} of ${expected} bytes; fetch the shape again`);
}

/** Aligned, and out of reach of other threads, which could change what has been checked. */
function steady(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  if (builtInType(bytes.buffer) === 'ArrayBuffer' && bytes.byteOffset % SECTION_ALIGNMENT === 0) {
    return bytes as Uint8Array<ArrayBuffer>;
  }
  return copyOf(Uint8Array, bytes);
}

export function* readSections(input: Uint8Array | ArrayBufferLike): Generator<Section> {
  const given = viewOf(input);
  checkHeader(given);
  const bytes = steady(given);
  const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (checksum(bytes.subarray(LENGTH_AT)) !== file.getUint32(CHECKSUM_AT, true)) {
    throw damaged('its checksum does not match');
  }
  for (let start = HEADER_BYTES; start < bytes.length;) {
    const section = new Section(file, start);
    yield section;
    start = alignUp(section.end, SECTION_ALIGNMENT);
  }
}

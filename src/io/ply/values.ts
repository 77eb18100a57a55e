import type { SolidhitError } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import { isPadding, viewOf } from '../encoding.js';
import type { Scanner } from '../scanner.js';
import type { Scalar } from './header.js';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;

/** A digit and a space. */
export const LEAST_TEXT_BYTES = 2;

export const fitsFloat32 = ({ type, bytes }: Scalar): boolean => type === 'f32' || bytes <= 2;

/** The data may begin with a line feed, so the header's other lines tell whether CR stands alone. */
export function binaryStart(bytes: Uint8Array, lineEnd: number): number {
  const hasFeeds = bytes.subarray(0, lineEnd).includes(LINE_FEED);
  const isPair = bytes[lineEnd] === CARRIAGE_RETURN && bytes[lineEnd + 1] === LINE_FEED;
  return lineEnd + (hasFeeds && isPair ? 2 : 1);
}

/** The body of a PLY file, a value at a time. */
export interface Values {
  /** Where reading goes on. */
  offset: number;
  /** Names the latest value's line or byte. */
  readonly place: () => string;
  /** Need not be finite, until a face uses it. */
  coordinate(scalar: Scalar): number;
  integer(scalar: Scalar): number;
  skip(scalar: Scalar): void;
  expectEnd(): void;
}

const PAST_THE_COUNTS = 'the end of the file after the elements that the header counts';

export class TextValues implements Values {
  readonly place: () => string;

  constructor(private readonly scanner: Scanner) {
    this.place = scanner.place;
  }

  get offset(): number {
    return this.scanner.end;
  }

  set offset(offset: number) {
    this.scanner.start = this.scanner.end = offset;
  }

  coordinate(): number {
    this.scanner.nextWord();
    return this.scanner.coordinateOrNaN();
  }

  integer(): number {
    this.scanner.nextWord();
    return this.scanner.integer('a whole number');
  }

  skip(): void {
    if (!this.scanner.nextWord()) throw this.scanner.unexpected('a value');
  }

  expectEnd(): void {
    const { scanner } = this;
    while (scanner.nextWord()) {
      if (!scanner.startsWith('#') && !scanner.is('comment')) {
        throw scanner.unexpected(PAST_THE_COUNTS);
      }
      scanner.skipLine();
    }
  }
}

export class BinaryValues implements Values {
  readonly place = (): string => `byte ${this.latest}`;
  private readonly view: DataView;
  private latest = 0;

  constructor(
    private readonly bytes: Uint8Array,
    public offset: number,
    private readonly littleEndian: boolean,
    private readonly context: ReadContext,
  ) {
    this.view = viewOf(bytes);
  }

  coordinate(scalar: Scalar): number {
    return this.read(scalar);
  }

  integer(scalar: Scalar): number {
    const value = this.read(scalar);
    if (!Number.isInteger(value)) throw this.unexpected('a whole number', value);
    return value;
  }

  skip(scalar: Scalar): void {
    this.latest = this.offset;
    this.offset += scalar.bytes;
    if (this.offset > this.bytes.length) throw this.unexpected('a value', 'the end of the file');
  }

  expectEnd(): void {
    this.latest = this.offset;
    const rest = this.bytes.subarray(this.offset);
    if (!isPadding(rest)) throw this.unexpected(PAST_THE_COUNTS, `${rest.length} more bytes`);
  }

  private unexpected(expected: string, found: string | number): SolidhitError {
    return this.context.error(
      `expected ${expected}, but found ${found}. ` +
        'The file is cut short or damaged; copy or export it again.',
      this.place,
    );
  }

  private read(scalar: Scalar): number {
    const { view, offset, littleEndian } = this;
    this.skip(scalar);
    switch (scalar.type) {
      case 'f32':
        return view.getFloat32(offset, littleEndian);
      case 'i32':
        return view.getInt32(offset, littleEndian);
      case 'u8':
        return view.getUint8(offset);
      case 'u32':
        return view.getUint32(offset, littleEndian);
      case 'f64':
        return view.getFloat64(offset, littleEndian);
      case 'i8':
        return view.getInt8(offset);
      case 'i16':
        return view.getInt16(offset, littleEndian);
      case 'u16':
        return view.getUint16(offset, littleEndian);
      case 'i64':
        return Number(view.getBigInt64(offset, littleEndian));
      case 'u64':
        return Number(view.getBigUint64(offset, littleEndian));
    }
  }
}

import { Inflate } from '../../libraries/inflate.js';
import type { SolidhitError } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import { decodeText, viewOf } from '../encoding.js';
import { crc32 } from './crc32.js';

// fflate's own unzip trusts the declared sizes and holds whole files in memory, so the directory is
// read here. All numbers are little-endian; these are the offsets of the fields that are used.
// End record, 22 B:       10 entries, u16 | 16 directory, u32
// Zip64 locator, 20 B:     8 zip64 end record, u64
// Zip64 end record, 56 B: 32 entries, u64 | 48 directory, u64
// Directory entry, 46 B:   8 flags, 10 method, u16 | 16 checksum, 20 packed size, 24 size, u32 |
//                         28, 30, 32 lengths of name, extras and comment, u16 | 42 local header, u32
// Local header, 30 B:     26, 28 lengths of name and extras, u16
const END = { signature: 0x06054b50, bytes: 22 };
const LOCATOR = { signature: 0x07064b50, bytes: 20 };
const END_64 = { signature: 0x06064b50, bytes: 56 };
const ENTRY = { signature: 0x02014b50, bytes: 46 };
const LOCAL = { signature: 0x04034b50, bytes: 30 };

const LONGEST_COMMENT = 0xffff;
const ZIP64_EXTRA = 1;
const SEE_ZIP64 = 0xffffffff;
const ENCRYPTED = 1;
const STORED = 0;
const DEFLATED = 8;

/** Deflate expands at most 1032 times, so a false size is caught within 17 MB. */
const PIECE_BYTES = 1 << 14;
/** A sound stream gives output at least once in a block of 64 KiB. */
const MOST_BARREN_BYTES = 1 << 18;

export interface Entry {
  path: string;
  flags: number;
  method: number;
  checksum: number;
  size: number;
  packedSize: number;
  header: number;
}

/** The files of a ZIP archive, unpacked a piece at a time and never past their declared size. */
export class Archive {
  /** By their normalised paths. */
  readonly entries = new Map<string, Entry>();
  private readonly view: DataView;
  private unpacked = 0;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly context: ReadContext,
  ) {
    this.view = viewOf(bytes);
    const end = this.findEnd();
    let count = this.u16(end + 10);
    let at = this.u32(end + 16);
    if (this.holds(LOCATOR, end - LOCATOR.bytes)) {
      const end64 = this.u64(end - LOCATOR.bytes + 8);
      if (!this.holds(END_64, end64)) throw this.badDirectory(end - LOCATOR.bytes);
      count = this.u64(end64 + 32);
      at = this.u64(end64 + 48);
    }
    for (; count > 0; count--) at = this.readEntry(at);
  }

  find(path: string): Entry | undefined {
    return this.entries.get(normalised(path));
  }

  /** Hands the file to `take` in pieces, and throws afterwards if it was damaged. */
  unpack(entry: Entry, take: (piece: Uint8Array) => void): void {
    const { context } = this;
    this.unpacked += entry.size;
    context.checkUnpacked(this.unpacked, this.bytes.length, entry.path);

    let size = 0;
    let checksum = 0;
    for (const piece of this.pieces(entry)) {
      size += piece.length;
      if (size > entry.size) {
        throw this.damaged(`it unpacks to more than its declared ${entry.size} bytes`, entry.path);
      }
      checksum = crc32(piece, checksum);
      take(piece);
    }
    if (size < entry.size || checksum !== entry.checksum) {
      throw this.damaged('its size or checksum is not the declared one', entry.path);
    }
  }

  private *pieces(entry: Entry): Generator<Uint8Array> {
    const packed = this.packedData(entry);
    let output: Uint8Array;
    const inflater = new Inflate((piece) => (output = piece));
    let barren = 0;
    for (let at = 0; at < packed.length; at += PIECE_BYTES) {
      output = packed.subarray(at, at + PIECE_BYTES);
      try {
        if (entry.method === DEFLATED) inflater.push(output, at + PIECE_BYTES >= packed.length);
      } catch {
        throw this.damaged('its compressed data is not valid', entry.path);
      }
      barren = output.length > 0 ? 0 : barren + PIECE_BYTES;
      if (barren > MOST_BARREN_BYTES) return;
      yield output;
    }
  }

  private packedData({ path, flags, method, header, packedSize }: Entry): Uint8Array {
    if (flags & ENCRYPTED || (method !== STORED && method !== DEFLATED)) {
      const how = flags & ENCRYPTED ? 'is encrypted' : `uses compression method ${method}`;
      const problem = `this file in the archive ${how}. Save it again as a plain ZIP archive.`;
      throw this.context.error(problem, path, 'UNSUPPORTED');
    }
    if (!this.holds(LOCAL, header)) throw this.damaged(`it is not at byte ${header}`, path);
    const start = header + LOCAL.bytes + this.u16(header + 26) + this.u16(header + 28);
    if (start + packedSize > this.bytes.length) throw this.damaged('it runs past the end', path);
    return this.bytes.subarray(start, start + packedSize);
  }

  private findEnd(): number {
    const last = this.bytes.length - END.bytes;
    for (let at = last; at >= Math.max(last - LONGEST_COMMENT, 0); at--) {
      if (this.holds(END, at)) return at;
    }
    const problem =
      decodeText(this.bytes.subarray(0, 2)) === 'PK'
        ? 'this starts as a ZIP archive, such as 3MF, but lacks its end. It looks cut short'
        : 'a 3MF file is a ZIP archive, and this is not one';
    throw this.context.error(`${problem}; copy or export it again.`, `byte ${this.bytes.length}`);
  }

  /** Returns where the next entry starts. */
  private readEntry(at: number): number {
    if (!this.holds(ENTRY, at)) throw this.badDirectory(at);
    const extras = at + ENTRY.bytes + this.u16(at + 28);
    const comment = extras + this.u16(at + 30);
    if (comment > this.bytes.length) throw this.badDirectory(at);

    let wide = extras;
    while (wide + 4 <= comment && this.u16(wide) !== ZIP64_EXTRA) wide += 4 + this.u16(wide + 2);
    wide += 4;
    // The zip64 extra holds, in this order, only those that are marked as too large.
    const [size, packedSize, header] = [24, 20, 42].map((field) => {
      if (this.u32(at + field) !== SEE_ZIP64) return this.u32(at + field);
      if (wide + 8 > comment) throw this.badDirectory(at);
      wide += 8;
      return this.u64(wide - 8);
    });

    const path = decodeText(this.bytes.subarray(at + ENTRY.bytes, extras));
    const [flags, method, checksum] = [this.u16(at + 8), this.u16(at + 10), this.u32(at + 16)];
    this.entries.set(normalised(path), { path, flags, method, checksum, size, packedSize, header });
    return comment + this.u16(at + 32);
  }

  private holds(record: typeof END, at: number): boolean {
    return at >= 0 && at + record.bytes <= this.bytes.length && this.u32(at) === record.signature;
  }

  private u16(at: number): number {
    return this.view.getUint16(at, true);
  }

  private u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  private u64(at: number): number {
    return Number(this.view.getBigUint64(at, true));
  }

  private badDirectory(at: number): SolidhitError {
    return this.damaged('its directory is not valid', `byte ${at}`);
  }

  private damaged(sign: string, place: string): SolidhitError {
    return this.context.error(`the archive is damaged: ${sign}. Copy or export it again.`, place);
  }
}

/** Paths in a package ignore case, and writers differ on escapes and slashes. */
function normalised(path: string): string {
  const plain = path.replaceAll('\\', '/').replace(/^\.?\//, '');
  try {
    return decodeURIComponent(plain).toLowerCase();
  } catch {
    return plain.toLowerCase();
  }
}

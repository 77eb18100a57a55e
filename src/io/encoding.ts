import { concatenate } from '../geometry/allocate.js';
import { builtInType } from '../geometry/number-array.js';
import { getBOMEncoding, windows1252toString } from '../libraries/text.js';
import type { ReadContext } from './context.js';

/** Reaches well past a binary STL's 80-byte header, which is often text. */
const SAMPLE_BYTES = 512;
/** UTF-16 is decoded in pieces, as a whole file may exceed the longest possible string. */
const CHUNK_BYTES = 1 << 24;
const DOS_END_OF_FILE = 0x1a;

/** NUL, LF, CR, the DOS end marker and space: what writers leave after binary data. */
const PADDING = [0x00, 0x0a, 0x0d, DOS_END_OF_FILE, 0x20];

const strictUtf8 = new TextDecoder('utf-8', { fatal: true });

/**
 * A view of a buffer or of any other view, even from another realm, or null for anything else. It is
 * never a Node Buffer, whose `slice` shares memory.
 */
export function asBytes(value: unknown): Uint8Array | null {
  const isView = ArrayBuffer.isView(value);
  if (!isView && !builtInType(value).endsWith('ArrayBuffer')) return null;
  // A transferred buffer has no length, and cannot be viewed.
  if ((value as ArrayBuffer).byteLength === 0) return new Uint8Array(0);
  return isView
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : new Uint8Array(value as ArrayBuffer);
}

/** The file as 8-bit text with no byte order mark or end marker, or null if it is not text. */
export function asText(bytes: Uint8Array): Uint8Array | null {
  const marked = getBOMEncoding(bytes) ?? 'utf-8';
  let text = marked === 'utf-8' ? withoutByteOrderMark(bytes) : toUtf8(bytes, marked);
  const last = text.at(-1);
  if (last === 0 || last === DOS_END_OF_FILE) text = text.subarray(0, -1);
  return text.subarray(0, SAMPLE_BYTES).includes(0) ? null : text;
}

/** `format` comes with its article, as in "an OBJ". */
export function requireText(bytes: Uint8Array, format: string, context: ReadContext): Uint8Array {
  const text = asText(bytes);
  if (text) return text;
  throw context.error(
    `found binary data, but ${format} file is UTF-8, or UTF-16 with a byte order mark. Check the file and its name.`,
    `byte ${bytes.indexOf(0)}`,
  );
}

export function withoutByteOrderMark(bytes: Uint8Array): Uint8Array {
  return getBOMEncoding(bytes) === 'utf-8' ? bytes.subarray(3) : bytes;
}

export const isPadding = (bytes: Uint8Array): boolean =>
  bytes.every((byte) => PADDING.includes(byte));

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Windows exporters write names in Windows-1252, and no format says so. Statistical detectors get
 * such short text wrong, and Node 20's own decoder reads that encoding as Latin-1.
 */
export function decodeText(bytes: Uint8Array): string {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return windows1252toString(bytes);
  }
}

/** In the encoding of this name. Throws if there is none such. */
export function decodeAs(bytes: Uint8Array, label: string): string {
  const decoder = new TextDecoder(label);
  return decoder.encoding === 'windows-1252' ? windows1252toString(bytes) : decoder.decode(bytes);
}

function toUtf8(bytes: Uint8Array, encoding: string): Uint8Array {
  const decoder = new TextDecoder(encoding);
  const encoder = new TextEncoder();
  const chunks: Uint8Array[] = [];
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    const stream = end < bytes.length;
    chunks.push(encoder.encode(decoder.decode(bytes.subarray(start, end), { stream })));
  }
  return concatenate<Uint8Array>(Uint8Array, chunks);
}

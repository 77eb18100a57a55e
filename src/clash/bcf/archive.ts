import { zipSync, type Zippable } from '../../libraries/zip.js';

/** A path that ends in a slash is a folder. */
export type Entry = readonly [path: string, bytes: Uint8Array];

/** The entries' own date says nothing, and a fixed one keeps the bytes the same in any time zone. */
const FIXED_DATE = /* @__PURE__ */ new Date(2000, 0, 1);

const END_BYTES = 22;
const END_64_BYTES = 56;
const LOCATOR_BYTES = 20;
const MOST_ENTRIES_16 = 0xffff;

export function zip(entries: readonly Entry[]): Uint8Array<ArrayBuffer> {
  const files: Zippable = {};
  for (const [path, bytes] of entries) {
    files[path] = [bytes, { level: path.endsWith('/') || path.endsWith('.png') ? 0 : 6 }];
  }
  const archive = zipSync(files, { mtime: FIXED_DATE });
  return entries.length < MOST_ENTRIES_16 ? archive : withZip64End(archive, entries.length);
}

/** fflate counts entries in 16 bits, and lets the count wrap. Readers would then miss topics. */
function withZip64End(archive: Uint8Array, count: number): Uint8Array<ArrayBuffer> {
  const end64 = archive.length - END_BYTES;
  const locator = end64 + END_64_BYTES;
  const end = locator + LOCATOR_BYTES;
  const bytes = new Uint8Array(end + END_BYTES);
  bytes.set(archive.subarray(0, end64));
  bytes.set(archive.subarray(end64), end);

  const view = new DataView(bytes.buffer);
  // The high halves of the 64-bit fields stay zero.
  const put = (at: number, value: number): void => view.setUint32(at, value, true);
  put(end64, 0x06064b50);
  put(end64 + 4, END_64_BYTES - 12);
  put(end64 + 12, 0x002d002d); // Made by, and needs, version 4.5.
  put(end64 + 24, count);
  put(end64 + 32, count);
  put(end64 + 40, view.getUint32(end + 12, true)); // The directory's size,
  put(end64 + 48, view.getUint32(end + 16, true)); // and its offset.
  put(locator, 0x07064b50);
  put(locator + 8, end64);
  put(locator + 16, 1); // One disk.
  put(end + 8, 0xffffffff); // Both short counts defer to the long ones.
  return bytes;
}

import { viewOf } from '../encoding.js';

const POLYNOMIAL = 0xedb88320;

/** Entry 256 k + b is the remainder of byte b followed by k zero bytes. */
const TABLE = new Int32Array(4 * 256).map((_, entry) => {
  let remainder = entry & 0xff;
  for (let bit = 8 * (1 + (entry >> 8)); bit > 0; bit--) {
    remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0);
  }
  return remainder;
});

/** Continues a ZIP checksum, four bytes at a step. fflate does not check them. */
export function crc32(bytes: Uint8Array, previous: number): number {
  const view = viewOf(bytes);
  let crc = ~previous;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    crc ^= view.getInt32(at, true);
    crc =
      TABLE[768 + (crc & 0xff)] ^
      TABLE[512 + ((crc >>> 8) & 0xff)] ^
      TABLE[256 + ((crc >>> 16) & 0xff)] ^
      TABLE[crc >>> 24];
  }
  for (; at < bytes.length; at++) crc = TABLE[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

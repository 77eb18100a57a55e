/** A control byte below this is followed by that many literal bytes, and one more. */
const FIRST_REFERENCE = 32;
/** A reference of this length has a further byte of length. */
const LONG_REFERENCE = 7;
const SHORTEST_MATCH = 2;

/** The longest reference takes three bytes, and stands for 264. */
export const GREATEST_LZF_EXPANSION = 88;

/** Null unless the data is valid LZF, and unpacks to exactly `size` bytes. */
export function unpackLzf(packed: Uint8Array, size: number): Uint8Array | null {
  const bytes = new Uint8Array(size);
  let written = 0;
  let at = 0;
  while (at < packed.length && written <= size) {
    const control = packed[at++];
    if (control < FIRST_REFERENCE) {
      for (let left = control + 1; left > 0; left--) bytes[written++] = packed[at++];
      continue;
    }
    let length = control >> 5;
    if (length === LONG_REFERENCE) length += packed[at++];
    let from = written - 1 - (((control % FIRST_REFERENCE) << 8) | packed[at++]);
    if (from < 0) return null;
    // A match may overlap what it writes, so it is copied a byte at a time.
    for (let left = length + SHORTEST_MATCH; left > 0; left--) bytes[written++] = bytes[from++];
  }
  return at === packed.length && written === size ? bytes : null;
}

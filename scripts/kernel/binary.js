// Just enough of WebAssembly's binary format to cut a module up.

export const SECTION = { custom: 0, export: 7, start: 8, element: 9, code: 10, data: 11 };

const PREAMBLE_BYTES = 8;

/**
 * @param {Uint8Array} bytes
 * @param {number} at
 * @returns {{ value: number, end: number }}
 */
function readLeb128(bytes, at) {
  if (bytes[at] < 128) return { value: bytes[at], end: at + 1 };
  const { value, end } = readLeb128(bytes, at + 1);
  return { value: 128 * value + (bytes[at] & 127), end };
}

/**
 * Where a run of bytes that starts with its length ends.
 * @param {Uint8Array} bytes
 * @param {number} at
 */
function endOfRun(bytes, at) {
  const { value, end } = readLeb128(bytes, at);
  return end + value;
}

/**
 * Each section, with its header, by id.
 * @param {Uint8Array} module
 * @returns {Map<number, Uint8Array>}
 */
export function readSections(module) {
  const sections = new Map();
  for (let at = PREAMBLE_BYTES, end; at < module.length; at = end) {
    end = endOfRun(module, at + 1);
    // Of the custom sections, the names come first.
    if (!sections.has(module[at])) sections.set(module[at], module.subarray(at, end));
  }
  return sections;
}

/**
 * @param {Uint8Array} section
 * @param {(at: number) => number} endOfEntry
 * @returns {Uint8Array[]}
 */
function readEntries(section, endOfEntry) {
  const count = readLeb128(section, readLeb128(section, 1).end);
  let at = count.end;
  return Array.from({ length: count.value }, () => section.subarray(at, (at = endOfEntry(at))));
}

/** @param {Uint8Array} section */
export function readBodies(section) {
  return readEntries(section, (at) => endOfRun(section, at));
}

/**
 * An entry is a name, a byte for its kind, and an index.
 * @param {Uint8Array} section
 */
export function readExports(section) {
  return readEntries(section, (at) => readLeb128(section, endOfRun(section, at) + 1).end);
}

// Takes files apart and puts them together by docs/format.md, without the library's reader or writer.
import { readFileSync } from 'node:fs';
import { checksum } from '../../../src/shapes/serial/checksum.ts';

/** Written once by the first release. Never replace it: it stands for the files that users have. */
export const readVersion1 = () =>
  new Uint8Array(readFileSync(new URL('version-1.solidhit', import.meta.url)));

const WORD = null;
const TREE = { order: Uint32Array, steps: Uint8Array, axes: Float32Array };
const FIELDS = {
  MESH: {
    flags: WORD,
    vertexCount: WORD,
    positions: Float64Array,
    indices: Uint32Array,
    shells: Uint32Array,
    boundary: Uint32Array,
    given: Uint32Array,
    twins: Uint32Array,
  },
  HULL: { points: Float64Array },
  PNTS: { radius: Float64Array, points: Float64Array },
  HGHT: { flags: WORD, rows: WORD, columns: WORD, lengths: Float64Array, heights: Float64Array },
  CMPD: { shapes: Uint32Array, parts: Uint32Array, poses: Float64Array },
};
const fieldsOf = (tag) => FIELDS[tag] ?? (/^[a-z]/.test(tag) ? TREE : { sizes: Float64Array });

const REPAIR = { rayLead: WORD, windings: Uint8Array };

/** Lazy, since the flags say which fields follow them. */
function* listFields(section) {
  yield* Object.entries(fieldsOf(section.tag));
  if (section.flags & 64) yield* Object.entries(REPAIR);
}

const roundUp = (value, step) => Math.ceil(value / step) * step;

/** Each section as { tag, ...fields }, with arrays copied. */
export function parse(bytes) {
  const file = Buffer.from(bytes);
  const sections = [];
  for (let at = 24; at < file.length; at = roundUp(at, 8)) {
    const section = { tag: file.toString('latin1', at, at + 4) };
    at += 8;
    for (const [name, Type] of listFields(section)) {
      at = roundUp(at, 4) + 4;
      section[name] = file.readUInt32LE(at - 4);
      if (Type === WORD) continue;
      const start = roundUp(at, Type.BYTES_PER_ELEMENT);
      at = start + section[name] * Type.BYTES_PER_ELEMENT;
      section[name] = new Type(new Uint8Array(file.subarray(start, at)).buffer);
    }
    sections.push(section);
  }
  return sections;
}

/** The reverse of `parse`. Plain arrays will do. */
export function assemble(sections) {
  const out = [0x89, ...Buffer.from('SHT\r\n\x1a\n'), 1, ...Array(15).fill(0)];
  const append = (array) => {
    while (out.length % array.BYTES_PER_ELEMENT !== 0) out.push(0);
    for (const byte of new Uint8Array(array.buffer)) out.push(byte);
  };
  for (const section of sections) {
    const start = out.push(...Buffer.from(section.tag, 'latin1'), 0, 0, 0, 0);
    for (const [name, Type] of listFields(section)) {
      append(Uint32Array.of(Type === WORD ? section[name] : section[name].length));
      if (Type !== WORD) append(Type.from(section[name]));
    }
    out.splice(start - 4, 4, ...new Uint8Array(Uint32Array.of(out.length - start).buffer));
    append(new Float64Array());
  }
  return seal(Uint8Array.from(out));
}

/** Repairs the length and the checksum, in place. */
export function seal(bytes) {
  const header = new DataView(bytes.buffer);
  header.setBigUint64(16, BigInt(bytes.length), true);
  header.setUint32(12, checksum(bytes.subarray(16)), true);
  return bytes;
}

/** A list of sections for each shape: its own, then its trees'. */
export function splitShapes(sections) {
  const shapes = [];
  for (const section of sections) {
    if (/^[A-Z]/.test(section.tag)) shapes.push([]);
    shapes.at(-1).push(section);
  }
  return shapes;
}

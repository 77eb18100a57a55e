// Writes a file of TypeScript for each unit: its boundary, and its pieces for src/runtime/linker.ts.
import { writeBoundary } from './boundary.js';

const PREAMBLE = `// Built from kernel/abi by scripts/build-kernel.js.
import type { Address, Flag } from '../address.js';
import type { Code, Frame, Piece } from '../linker.js';
`;

/** How each number under 256 is spelt: see `readDigits` in the linker. */
const SPELLINGS = Array.from(
  { length: 256 },
  (_, rank) => ['', '%', '&'][Math.floor(rank / 87)] + String.fromCharCode(40 + (rank % 87)),
);

/**
 * Every byte, the commonest in the code first, so that those take one character.
 * @param {import('./split.js').Piece[]} pieces
 */
function rankBytes(pieces) {
  const counts = new Uint32Array(256);
  for (const { fields } of pieces) {
    for (const byte of /** @type {Uint8Array} */ (fields.bodies)) counts[byte]++;
  }
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}

/**
 * @param {import('./split.js').Fields} fields
 * @param {string[]} spellings By byte.
 * @param {object} [more] Fields that are ready.
 */
function literal(fields, spellings, more = {}) {
  const entries = Object.entries(fields).map(([key, value]) => [
    key,
    typeof value === 'number' ? value : Array.from(value, (byte) => spellings[byte]).join(''),
  ]);
  return JSON.stringify({ ...Object.fromEntries(entries), ...more }, null, 2);
}

/**
 * One more file has the pieces that several share.
 * @param {import('./declarations.js').Unit[]} units The core first.
 * @param {import('./split.js').Split} split
 * @returns {Record<string, string>}
 */
export function writeSources(units, { frame, pieces }) {
  const ranked = rankBytes(pieces);
  const spellings = SPELLINGS.map((_, byte) => SPELLINGS[ranked.indexOf(byte)]);
  const alphabet = ranked.map((byte) => SPELLINGS[byte]).join('');
  const named = pieces.map((piece, i) => ({ ...piece, name: `PIECE_${i}` }));
  const shared = named.filter((piece) => piece.users.length > 1);
  const definitions = shared.map(
    (piece) => `// For ${piece.users.join(', ')}.
export const ${piece.name}: Piece = ${literal(piece.fields, spellings)};\n`,
  );

  /** @type {Record<string, string>} */
  const files = { 'shared.ts': PREAMBLE + definitions.join('') };
  for (const unit of units) {
    const used = named.filter((piece) => piece.users.includes(unit.name));
    const imported = used.filter((piece) => shared.includes(piece)).map(({ name }) => name);
    const own = used
      .filter((piece) => !shared.includes(piece))
      .map((p) => literal(p.fields, spellings));
    files[`${unit.name}.ts`] = [
      PREAMBLE,
      imported.length > 0 ? `import { ${imported.join(', ')} } from './shared.js';\n` : '',
      writeBoundary(unit),
      `export const CODE: Code<Exports> = [${[...imported, ...own].join(', ')}];\n`,
      unit === units[0]
        ? `export const FRAME: Frame = ${literal(frame, spellings, { alphabet })};\n`
        : '',
    ].join('');
  }
  return files;
}

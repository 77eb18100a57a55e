// Writes the kernel's pieces as the TypeScript that src/runtime/linker.ts reads.
import { CORE } from './split.js';

const HEADER = `// Built from kernel/ by scripts/build-kernel.js.\n`;

/** How each byte is spelt: see `decode` in the linker. */
const SPELLINGS = Array.from(
  { length: 256 },
  (_, byte) => ['', '%', '&'][Math.floor(byte / 87)] + String.fromCharCode(40 + (byte % 87)),
);

/** @param {import('./split.js').Fields} fields */
function literal(fields) {
  const entries = Object.entries(fields).map(([key, value]) => [
    key,
    typeof value === 'number' ? value : Array.from(value, (byte) => SPELLINGS[byte]).join(''),
  ]);
  return JSON.stringify(Object.fromEntries(entries), null, 2);
}

/**
 * A file for each user, and one for the pieces that several share.
 * @param {import('./split.js').Split} split
 * @returns {Record<string, string>}
 */
export function writeSources({ frame, pieces, users }) {
  const named = pieces.map((piece, i) => ({ ...piece, name: `PIECE_${i}` }));
  const shared = named.filter((piece) => piece.users.length > 1);
  const preamble = `${HEADER}import type { Frame, Piece } from '../linker.js';\n`;
  const definitions = shared.map(
    (piece) => `// For ${piece.users.join(', ')}.
export const ${piece.name}: Piece = ${literal(piece.fields)};\n`,
  );

  /** @type {Record<string, string>} */
  const files = { 'shared.ts': preamble + definitions.join('') };
  for (const user of users) {
    const used = named.filter((piece) => piece.users.includes(user));
    const imported = used.filter((piece) => shared.includes(piece)).map(({ name }) => name);
    const own = used.filter((piece) => !shared.includes(piece)).map((p) => literal(p.fields));
    files[`${user}.ts`] = [
      preamble,
      imported.length > 0 ? `import { ${imported.join(', ')} } from './shared.js';\n` : '',
      `export const CODE: readonly Piece[] = [${[...imported, ...own].join(', ')}];\n`,
      user === CORE ? `export const FRAME: Frame = ${literal(frame)};\n` : '',
    ].join('');
  }
  return files;
}

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The checkout. */
export const root = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} path From the root. */
export const read = (path) => readFileSync(join(root, path), 'utf8');

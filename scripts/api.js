// Writes the API reports and the command's help in api/, and the reference in docs/api/, from dist.
// With --check it writes nothing, and fails if the committed files differ.
import { existsSync, mkdtempSync, readdirSync, readFileSync, cpSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeCommandHelp } from './api/command.js';
import { writeReference } from './api/reference.js';
import { writeReports } from './api/reports.js';
import { root } from './root.js';

const REPORTS = 'api';
const REFERENCE = 'docs/api';

/** @param {string} folder */
function readFolder(folder) {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const read = (/** @type {string} */ name) => readFileSync(join(folder, name), 'utf8');
  return new Map(names.map((name) => [name, read(name).replaceAll('\r\n', '\n')]));
}

/**
 * @param {string} folder
 * @param {string} scratch
 */
function listStale(folder, scratch) {
  const [committed, fresh] = [root, scratch].map((base) => readFolder(join(base, folder)));
  return [...new Set([...committed.keys(), ...fresh.keys()])]
    .filter((name) => committed.get(name) !== fresh.get(name))
    .map((name) => `${folder}/${name} is out of date. Run "npm run api" and review the change.`);
}

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
const scratch = mkdtempSync(join(tmpdir(), 'solidhit-api-'));
try {
  const faults = writeReports(join(scratch, REPORTS));
  writeCommandHelp(join(scratch, REPORTS));
  await writeReference(join(scratch, REFERENCE));
  for (const folder of [REPORTS, REFERENCE]) {
    if (check) {
      faults.push(...listStale(folder, scratch));
    } else {
      rmSync(join(root, folder), { recursive: true, force: true });
      cpSync(join(scratch, folder), join(root, folder), { recursive: true });
    }
  }
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

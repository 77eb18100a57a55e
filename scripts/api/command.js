import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../root.js';

/** @param {string[]} args */
function helpOf(...args) {
  const main = join(root, 'dist/cli/main.js');
  return execFileSync(process.execPath, [main, ...args, '--help'], { encoding: 'utf8' });
}

/**
 * Writes what `--help` prints, for the program and for each command that it lists.
 * @param {string} folder
 */
export function writeCommandHelp(folder) {
  const program = helpOf();
  writeFileSync(join(folder, 'solidhit.help.txt'), program);
  const listed = program.split('\n\n').find((block) => block.startsWith('Commands:')) ?? '';
  for (const [name] of listed.matchAll(/(?<=^ {2})(?!help )[\w-]+/gm)) {
    writeFileSync(join(folder, `solidhit-${name}.help.txt`), helpOf(name));
  }
}

import { readFileSync, statSync } from 'node:fs';
import { explained } from './file-system.js';

/** As the name of an output. */
export const STDOUT = '-';

/** A glTF may be named .json too. Each has an `asset`, which no report has. */
const isGltf = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() === true &&
  /"asset"\s*:/.test(readFileSync(path, 'latin1'));

const namesReport = (word = ''): boolean =>
  word === STDOUT || (/^(?!-).*\.json$/is.test(word) && !explained(word, () => isGltf(word)));

/**
 * `clash --json` may be followed by the file to write or by a model, and the parser would take
 * either for the file. So each that has no file is given STDOUT.
 */
export function withJsonTarget(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return args.map((word, i) =>
    args[0] === 'clash' && word === '--json' && i < end && !namesReport(args[i + 1])
      ? `--json=${STDOUT}`
      : word,
  );
}

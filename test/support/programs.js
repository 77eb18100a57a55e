import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in an environment variable, or else that of the first of these names on PATH. */
export function findProgram(names, variable) {
  if (process.env[variable]) return process.env[variable];
  const found = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  if (!found)
    throw new Error(`No ${names[0]} on PATH. Install it, or set ${variable} to its path.`);
  return found;
}

// Users' projects, outside the checkout, and what the scripts in consumer/ should find there.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { checkout } from '../support/node-process.js';

const CORE = [true, false, 2, 0.5];
const SUBPATHS = {
  volumes: 4,
  decompose: 1,
  dynamics: '1.0',
  clash: ['overlapping'],
  workers: [true, false],
  io: 6,
  robot: [true, false],
  three: true,
};

export const subpathsBut = (...names) => Object.keys(SUBPATHS).filter((n) => !names.includes(n));

export const answersWith = (subpaths) => ({
  core: CORE,
  inWorker: CORE,
  ...Object.fromEntries(subpaths.map((name) => [name, SUBPATHS[name]])),
});

/** npm puts the checkout's tools on the path, where they would hide a missing dependency. */
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
  .join(delimiter);

/** Resolves to { status, stdout, stderr }, whatever the status. */
export async function attempt(cwd, command, ...args) {
  const options = { cwd, env: { ...process.env, PATH }, maxBuffer: 2 ** 26 };
  const result = await promisify(execFile)(command, args, options).catch((error) => error);
  return {
    status: result.code ?? result.signal ?? 0,
    stdout: result.stdout,
    stderr: result.stderr,
  };
}

/** Resolves to stdout, and rejects with all the output of a command that fails. */
export async function run(cwd, ...command) {
  const { status, stdout, stderr } = await attempt(cwd, ...command);
  if (status !== 0) throw new Error(`${command.join(' ')} gave ${status}:\n${stdout}${stderr}`);
  return stdout;
}

export const tool = (name) => join(checkout, 'node_modules/.bin', name);

export async function createProject(root, source) {
  cpSync(new URL('consumer', import.meta.url), root, { recursive: true });
  writeFileSync(join(root, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await run(root, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  return root;
}

/** Adds packages of the checkout to a project while `use` runs. */
export async function withPackages(root, names, use) {
  const links = names.map((name) => join(root, 'node_modules', name));
  links.forEach((link, i) => {
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(checkout, 'node_modules', names[i]), link, 'junction');
  });
  try {
    return await use();
  } finally {
    for (const link of links) rmSync(link);
  }
}

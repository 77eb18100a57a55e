// Compiles kernel/ and embeds it in src/runtime/generated, in pieces that a bundler can drop.
// docs/architecture.md explains the scheme.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { compile, KEEP_NAMES } from './kernel/compile.js';
import { writeSources } from './kernel/sources.js';
import { CORE, split } from './kernel/split.js';
import { read, root } from './root.js';

const target = join(root, 'src/runtime/generated');

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.[jt]s$/.test(name) && !name.startsWith('generated'))
    .sort()
    .map((name) => join(folder, name));
}

/**
 * The kernel functions that each file of the runtime calls, by the name of its generated file.
 * Those of a file that has none are the core's.
 * @returns {Record<string, string[]>}
 */
function findCalls() {
  /** @type {Record<string, string[]>} */
  const calls = { [CORE]: [] };
  for (const path of sourcesIn('src/runtime')) {
    const source = read(path);
    const name = basename(path, '.ts');
    const user = source.includes(`/generated/${name}.js'`) ? name : CORE;
    const called = [...source.matchAll(/\bexports\s*\.(\w+)\(/g)].map((match) => match[1]);
    calls[user] = [...new Set([...(calls[user] ?? []), ...called])].sort();
  }
  return calls;
}

/**
 * Each step takes some seconds, so its result is kept for when its inputs come back.
 * @param {(string | Uint8Array)[]} inputs
 * @param {() => Promise<string | Uint8Array>} make
 * @returns {Promise<Buffer>}
 */
async function cached(inputs, make) {
  const hash = createHash('sha256').update(String(KEEP_NAMES));
  for (const input of inputs) hash.update(input);
  const path = join(root, 'node_modules/.cache/solidhit', hash.digest('hex'));
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await make());
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

/**
 * Leaves alone the files that are up to date, for the sake of watchers.
 * @param {Record<string, string>} files
 */
function updateTarget(files) {
  mkdirSync(target, { recursive: true });
  for (const name of readdirSync(target)) if (!(name in files)) rmSync(join(target, name));
  for (const [name, text] of Object.entries(files)) {
    const path = join(target, name);
    if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
  }
}

const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
const sources = ['scripts/kernel/compile.js', ...sourcesIn('kernel')].map(read);
const module = await cached([version, ...sources], compile);
const calls = findCalls();
const files = await cached(
  [module, JSON.stringify(calls), ...sourcesIn('scripts/kernel').map(read)],
  async () => JSON.stringify(writeSources(await split(module, calls))),
);
updateTarget(JSON.parse(files.toString()));

// From the kernel's sources to the text of the generated files, through a cache.
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { read, root } from '../root.js';

/** Function names make profiles readable, at a cost in size. */
const KEEP_NAMES = Boolean(process.env.SOLIDHIT_KERNEL_NAMES);

/** The unit that is in every bundle. */
const CORE = 'kernel/abi/kernel.ts';

/**
 * @param {string} folder
 * @param {boolean} recursive
 */
function sourcesIn(folder, recursive) {
  return readdirSync(join(root, folder), { recursive, encoding: 'utf8' })
    .filter((name) => ['.js', '.ts'].includes(name.slice(-3)))
    .sort()
    .map((name) => `${folder}/${name}`);
}

/**
 * Each step takes some seconds, so its result is kept for when its inputs come back.
 * @template T
 * @param {unknown[]} inputs
 * @param {() => Promise<T>} make
 * @returns {Promise<T>}
 */
async function cached(inputs, make) {
  const hash = createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
  const path = join(root, 'node_modules/.cache/solidhit', hash);
  if (!existsSync(path)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, serialize(await make()));
    renameSync(`${path}.${process.pid}`, path);
  }
  return deserialize(readFileSync(path));
}

/**
 * @param {object} [variant] For a build that does not ship.
 * @param {string[]} [variant.moreUnits] More files to export as those of kernel/abi are.
 * @param {boolean} [variant.optimise] Default: true.
 * @returns {Promise<Record<string, string>>} By file name.
 */
export async function generate({ moreUnits = [], optimise = true } = {}) {
  const units = [...new Set([CORE, ...sourcesIn('kernel/abi', false), ...moreUnits])];
  const options = { units, optimise, keepNames: KEEP_NAMES };
  const { version } = createRequire(import.meta.url)('assemblyscript/package.json');
  const compiler = ['compile', 'declarations', 'switches'].map(
    (name) => `scripts/kernel/${name}.js`,
  );
  const sources = [...compiler, ...sourcesIn('kernel', true), ...moreUnits];
  const inputs = [version, options, ...sources.map(read)];

  // The compiler takes a second to load, which a build that is up to date is spared.
  return cached([...inputs, ...sourcesIn('scripts/kernel', false).map(read)], async () => {
    const { compile } = await import('./compile.js');
    const { split } = await import('./split.js');
    const { writeSources } = await import('./sources.js');
    const compiled = await cached(inputs, () => compile(options));
    return writeSources(compiled.units, split(compiled, KEEP_NAMES));
  });
}

import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{ binary: string, version: string } | { missing: string }} Build */

export const CACHE = fileURLToPath(new URL('../../.cache', import.meta.url));
export const COMPILER = process.env.CXX ?? 'c++';
const PEERS = fileURLToPath(new URL('..', import.meta.url));
const FLAGS = ['-std=c++17', '-O3', '-march=native', '-DNDEBUG'];

/**
 * @param {string} command
 * @param {string[]} args
 * @returns {string | null} What it printed, or null if it is missing or failed.
 */
export function outputOf(command, ...args) {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : null;
}

/**
 * Compiles a peer's server.cpp, unless it is cached for these sources, tools and processor.
 * @param {string} peer Its folder.
 * @param {string} version
 * @param {() => string[]} prepare Runs before compiling, and gives further arguments.
 * @param {string[]} flags
 * @returns {Build}
 */
export function compilePeer(peer, version, prepare, flags = FLAGS) {
  const compiler = outputOf(COMPILER, '--version');
  if (compiler === null) return { missing: `there is no C++ compiler named ${COMPILER} (set CXX)` };

  const key = createHash('sha256').update([version, compiler, cpus()[0]?.model, flags].join());
  for (const folder of [join(PEERS, peer), join(PEERS, 'native')]) {
    for (const name of fs.readdirSync(folder).filter((name) => /\.(cpp|h)$/.test(name))) {
      key.update(fs.readFileSync(join(folder, name)));
    }
  }
  const binary = join(CACHE, `${peer}-${key.digest('hex').slice(0, 12)}`);
  if (fs.existsSync(binary)) return { binary, version };

  console.error(`Compiling ${peer} ${version} with ${flags.join(' ')}. This is done once.`);
  fs.mkdirSync(CACHE, { recursive: true });
  const unfinished = `${binary}.${process.pid}`;
  const source = join(PEERS, peer, 'server.cpp');
  execFileSync(COMPILER, [...flags, source, ...prepare(), '-o', unfinished], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  fs.renameSync(unfinished, binary);
  return { binary, version };
}

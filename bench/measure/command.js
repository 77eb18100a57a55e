import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const DIST = fileURLToPath(new URL('../../dist', import.meta.url));
const GAUGE = new URL('./peak-memory.js', import.meta.url).href;

/**
 * Runs `solidhit clash --json` as a process of its own.
 * @param {string[]} args
 * @param {string} dist The build to run: this checkout's, unless given.
 */
export function runClashCommand(args, dist = DIST) {
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ['--import', GAUGE, join(dist, 'cli', 'main.js'), 'clash', '--json', ...args],
    { encoding: 'utf8', maxBuffer: Infinity, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] },
  );
  const seconds = (performance.now() - start) / 1000;
  const [, stdout, stderr, peak] = output;
  if (!stdout) throw new Error(`The command exited with ${status}: ${stderr}`);
  /** @type {import('../../dist/clash/index.js').ClashReport} */
  const report = JSON.parse(stdout);
  return { seconds, bytes: 1024 * Number(peak), report };
}

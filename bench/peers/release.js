// An earlier release of solidhit, as a peer. It is built from git, once, into bench/.cache.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const RELEASE = 'e234284';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * The `dist` folder of the release, or of another commit. It shares this checkout's packages, so
 * only solidhit differs.
 * @param {string} commit
 * @returns {{ dist: string } | { missing: string }}
 */
export function buildRelease(commit = RELEASE) {
  const folder = join(ROOT, 'bench', '.cache', `release-${commit}`);
  const dist = join(folder, 'dist');
  if (existsSync(dist)) return { dist };
  const archive = spawnSync('git', ['archive', commit], { cwd: ROOT, maxBuffer: Infinity });
  if (archive.status !== 0) return { missing: `git does not find the commit ${commit}` };

  console.error(`Building solidhit at ${commit}. This is done once.`);
  const cwd = `${folder}.${process.pid}`;
  mkdirSync(cwd, { recursive: true });
  try {
    execFileSync('tar', ['-xf', '-'], { cwd, input: archive.stdout });
    symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
    execSync('npm run -s build', { cwd, stdio: ['ignore', process.stderr, 'inherit'] });
    renameSync(cwd, folder);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return { dist };
}

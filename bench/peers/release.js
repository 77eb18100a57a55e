// An earlier release of solidhit, as a peer. It is built from git, once, into bench/.cache.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const RELEASE = 'e234284';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const FOLDER = join(ROOT, 'bench', '.cache', `release-${RELEASE}`);

/**
 * The release's `dist` folder. It shares this checkout's packages, so only solidhit differs.
 * @returns {{ dist: string } | { missing: string }}
 */
export function buildRelease() {
  const dist = join(FOLDER, 'dist');
  if (existsSync(dist)) return { dist };
  const archive = spawnSync('git', ['archive', RELEASE], { cwd: ROOT, maxBuffer: Infinity });
  if (archive.status !== 0) return { missing: `git does not find the commit ${RELEASE}` };

  console.error(`Building the release ${RELEASE}. This is done once.`);
  const cwd = `${FOLDER}.${process.pid}`;
  mkdirSync(cwd, { recursive: true });
  try {
    execFileSync('tar', ['-xf', '-'], { cwd, input: archive.stdout });
    symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
    execSync('npm run -s build', { cwd, stdio: ['ignore', process.stderr, 'inherit'] });
    renameSync(cwd, FOLDER);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
  return { dist };
}

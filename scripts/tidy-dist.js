// Does for dist what tsc does not: removes the output of sources that are gone, so that it is never
// published, and lets the command be run from a linked checkout.
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.js';

for (const path of readdirSync(join(root, 'dist'), { recursive: true, encoding: 'utf8' })) {
  const source = join(root, 'src', path.replace(/\.(js|d\.ts)$/, '.ts'));
  if (existsSync(source) || path === join('cli', 'report-page.html')) continue;
  rmSync(join(root, 'dist', path), { recursive: true, force: true });
}
chmodSync(join(root, 'dist/cli/main.js'), 0o755);

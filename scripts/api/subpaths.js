import { join } from 'node:path';
import { read, root } from '../root.js';

/** @type {{ name: string, exports: Record<string, { types?: string }> }} */
const manifest = JSON.parse(read('package.json'));

/** The entry points that export something. `solidhit/worker` is a script, and has no index. */
export const subpaths = Object.entries(manifest.exports).flatMap(([path, { types }]) => {
  if (!types?.endsWith('/index.d.ts')) return [];
  const specifier = manifest.name + path.slice(1);
  return [{ specifier, fileName: specifier.replace('/', '-'), types: join(root, types) }];
});

// Writes the kernel and the TypeScript side of its boundary to src/runtime/generated.
// docs/architecture.md explains the scheme.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generate } from './kernel/generate.js';
import { root } from './root.js';

const target = join(root, 'src/runtime/generated');
const files = await generate();

mkdirSync(target, { recursive: true });
for (const name of readdirSync(target)) if (!(name in files)) rmSync(join(target, name));
for (const [name, text] of Object.entries(files)) {
  const path = join(target, name);
  // Files that are up to date are left alone, for the sake of watchers.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}

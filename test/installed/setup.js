// Packs the checkout and installs the tarball, once for all the tests of this folder.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkout } from '../support/node-process.js';
import { createProject, run } from './project.js';

export default async function setUp({ provide }) {
  // What a source file that has since been deleted would leave behind.
  mkdirSync(join(checkout, 'dist'), { recursive: true });
  writeFileSync(join(checkout, 'dist/stale.js'), '');

  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'solidhit-installed-')));
  const packed = await run(checkout, 'npm', 'pack', '--json', '--pack-destination', folder);
  const tarball = join(folder, JSON.parse(packed)[0].filename);
  provide('folder', folder);
  provide('tarball', tarball);
  provide('project', await createProject(join(folder, 'from-tarball'), tarball));
  return () => rmSync(folder, { recursive: true });
}

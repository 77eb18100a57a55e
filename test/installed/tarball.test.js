import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, inject, it } from 'vitest';
import { checkout } from '../support/node-process.js';
import { run, subpathsBut, tool, withPackages } from './project.js';

const project = inject('project');
const installed = join(project, 'node_modules/solidhit');
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));

const RULES_FILES = ['examples/clash-rules.yaml', 'schema/clash-rules.schema.json'];

describe('the tarball', () => {
  it('holds the built sources and the notices, and no more', () => {
    const built = filesIn(join(checkout, 'src')).flatMap((path) =>
      (path.startsWith('cli/') ? ['.js'] : ['.js', '.d.ts']).map(
        (extension) => `dist/${path.replace(/\.ts$/, extension)}`,
      ),
    );
    const others = ['CHANGELOG.md', 'LICENSE', 'NOTICES.md', 'README.md', 'package.json'];
    expect(filesIn(installed).sort()).toEqual(
      [...built, ...others, ...RULES_FILES, 'dist/cli/report-page.html'].sort(),
    );
  });

  it('points to no source map, and to no path of the machine that built it', () => {
    const strays = filesIn(installed).filter((path) => {
      const text = readFileSync(join(installed, path), 'utf8');
      return text.includes('sourceMappingURL') || text.includes(checkout);
    });
    expect(strays).toEqual([]);
  });

  it('brings no optional peer with it', () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((name) => existsSync(join(project, 'node_modules', name)))).toEqual([]);
  });

  it('has no subpath that these tests leave out', () => {
    const tested = [
      '.',
      ...[...subpathsBut(), 'worker', 'clash-rules.schema.json', 'package.json'].map(
        (n) => `./${n}`,
      ),
    ];
    expect(Object.keys(manifest.exports).sort()).toEqual(tested.sort());
  });

  it('satisfies publint', async () => {
    expect(await run(project, tool('publint'), '--strict', inject('tarball'))).toContain(
      'All good',
    );
  });

  it('satisfies attw', async () => {
    const options = ['--profile', 'esm-only', '--no-definitely-typed', '--format', 'json'];
    const { analysis } = JSON.parse(
      await run(project, tool('attw'), inject('tarball'), ...options),
    );
    expect(analysis.types).toEqual({ kind: 'included' });
  });
});

describe.each([
  ['node16', ['--module', 'node16']],
  ['bundler', ['--module', 'esnext', '--moduleResolution', 'bundler']],
])('the types, under %s resolution and the strictest checks,', (_, resolution) => {
  const strictest = ['--strict', '--exactOptionalPropertyTypes', '--noUncheckedIndexedAccess'];
  async function expectToCompile(...args) {
    const options = ['--noEmit', '--target', 'es2022', '--skipDefaultLibCheck', ...strictest];
    expect(await run(project, tool('tsc'), ...options, ...resolution, ...args)).toBe('');
  }

  it("need only a browser's", () => expectToCompile('types.ts', '--lib', 'es2022,dom'));

  it("need only Node's", () =>
    withPackages(project, ['@types/node'], () =>
      expectToCompile('types.ts', '--lib', 'es2022', '--types', 'node'),
    ));

  it("of solidhit/three need only three's", () =>
    withPackages(project, ['three', '@types/three'], () => expectToCompile('three.ts')));
});

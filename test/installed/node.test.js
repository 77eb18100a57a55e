import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, inject, it } from 'vitest';
import { checkout } from '../support/node-process.js';
import { answersWith, attempt, createProject, run, subpathsBut, withPackages } from './project.js';

/** npm installs the development tools and compiles the kernel. */
const GIT_INSTALL_TIMEOUT_MS = 900_000;

const SAMPLE = join(checkout, 'examples/pump-skid.3mf');

/** The repository is a copy of the working tree, so that changes count before they are committed. */
async function installFromGit() {
  const repository = join(inject('folder'), 'repository');
  const listed = await run(checkout, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  for (const path of listed.split('\0')) {
    const source = join(checkout, path);
    if (path && existsSync(source)) cpSync(source, join(repository, path));
  }
  const settings = ['user.name=test', 'user.email=test@example.invalid', 'commit.gpgSign=false'];
  const git = (...args) => run(repository, 'git', ...settings.flatMap((s) => ['-c', s]), ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '--no-verify', '-m', 'Snapshot');
  return createProject(join(inject('folder'), 'from-git'), `git+${pathToFileURL(repository)}`);
}

describe.each([
  ['the tarball', () => inject('project')],
  ['a git URL', installFromGit],
])('installed from %s', (_, install) => {
  let project;
  beforeAll(async () => {
    project = await install();
  }, GIT_INSTALL_TIMEOUT_MS);

  const node = (...args) => run(project, process.execPath, ...args);
  const solidhit = (...args) => attempt(project, 'node_modules/.bin/solidhit', ...args);

  it('the library runs without its peers, on the main thread and on another', async () => {
    const subpaths = subpathsBut('three');
    expect(JSON.parse(await node('node.js', ...subpaths))).toEqual(answersWith(subpaths));
  });

  it('solidhit/three runs with three', async () => {
    const output = await withPackages(project, ['three'], () => node('node.js', 'three'));
    expect(JSON.parse(output)).toEqual(answersWith(['three']));
  });

  it.runIf(process.features.require_module)('CommonJS can require it', async () => {
    const script = "require('solidhit').sphere({ radius: 1 }).kind";
    expect(await node('--input-type=commonjs', '-p', script)).toBe('sphere\n');
  });

  it('the command knows its version', async () => {
    const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8'));
    expect(await solidhit('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
  });

  it('the command checks an assembly and writes every report', async () => {
    const { status, stdout } = await solidhit('clash', SAMPLE, '--html=r.html', '--csv=r.csv');
    expect(stdout).toMatch(/Impeller +is inside +Pump casing/);
    expect(status).toBe(1);
    const read = (name) => readFileSync(join(project, name), 'utf8');
    expect(read('r.csv')).toContain('Impeller');
    expect(read('r.html').includes('WebAssembly.Instance')).toBe(true);
  });

  it('the command names the peer that a format needs', async () => {
    const header = "HEADER;\nFILE_SCHEMA(('IFC4'));\nENDSEC;";
    const text = `ISO-10303-21;\n${header}\nDATA;\n#1=IFCWALL('a');\nENDSEC;\nEND-ISO-10303-21;\n`;
    writeFileSync(join(project, 'wall.ifc'), text);
    expect(await solidhit('info', 'wall.ifc')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('npm install web-ifc'),
    });
  });
});

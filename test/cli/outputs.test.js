import { once } from 'node:events';
import { linkSync, lstatSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { box, cube, objText } from '../io/models.js';
import { expectRefusal, folderWith } from './run.js';

const model = objText([cube('=SUM(A1)', -9, -5), cube('-螺母, "M8"', -6, -2)]);

/** Arguments for Node that run some code before the command. */
const preload = (code) => ['--import', `data:text/javascript,${encodeURIComponent(code)}`];

const replacingRename = (body) =>
  preload(`import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    const rename = fs.renameSync; fs.renameSync = (...paths) => { ${body} }; syncBuiltinESMExports();`);

async function ending(child) {
  child.stdout.resume();
  const [errors, [status, signal]] = await Promise.all([
    child.stderr.toArray(),
    once(child, 'close'),
  ]);
  return { stderr: errors.join(''), status, signal };
}

test('the CSV keeps names as text and numbers as numbers', async () => {
  const { run, read } = folderWith({ 'a.obj': model });
  expect((await run('clash', 'a.obj', '--csv', 'out.csv', '--tolerance', '0.01')).status).toBe(1);
  const [headings, row, end] = read('out.csv').split('\r\n');
  expect(headings).toBe(
    '\ufeffa,name_a,file_a,b,name_b,file_b,relation,depth,distance,x,y,z,unit,tolerance,' +
      'key,volume,group,group_title,check,status,note,' +
      'id_a,type_a,storey_a,systems_a,parent_a,parent_name_a,' +
      'id_b,type_b,storey_b,systems_b,parent_b,parent_name_b',
  );
  expect(row).toMatch(
    /^0,'=SUM\(A1\),a\.obj,1,"'-螺母, ""M8""",a\.obj,overlapping,[\d.]+,0(,-[\d.]+){3},,0\.01,/,
  );
  expect(end).toBe('');
});

describe('an output is refused before any model is read', () => {
  test.each([
    [['--csv', 'gone/out.csv'], 'no such file or folder'],
    [['--html', '.'], 'this is a folder'],
    [['--csv', './broken'], 'it is an input'],
    [['--csv', 'alias'], 'it is an input'],
    [['--csv', 'out', '--html', './out'], 'twice'],
    [['--html', 'other.STL'], 'the name of a model'],
    [['--html', 'other.ifcZIP'], 'the name of a model'],
    [['--csv', 'other.step.gz'], 'the name of a model'],
    [['--csv', '--json'], 'name of the file to write'],
  ])('%j', async (options, message) => {
    const { run, path, read } = folderWith({ broken: 'not a model' });
    linkSync(path('broken'), path('alias'));
    expectRefusal(await run('clash', 'broken', ...options), message);
    expect(read('broken')).toBe('not a model');
  });
});

describe('an earlier report', () => {
  const files = { 'a.obj': model, 'out.csv': 'earlier' };
  const args = ['clash', 'a.obj', '--csv', 'out.csv'];

  test('survives a failed write, which leaves nothing behind', async () => {
    const { start, read, path } = folderWith(files);
    const full = replacingRename("throw Object.assign(new Error(), { code: 'ENOSPC' });");
    expect(await ending(start(full, ...args))).toMatchObject({
      status: 2,
      stderr: 'error: cannot write out.csv: the disk is full.\n',
    });
    expect(read('out.csv')).toBe('earlier');
    expect(readdirSync(path('.')).sort()).toEqual(['a.obj', 'out.csv']);
  });

  test.skipIf(process.platform === 'win32')('is replaced whole despite Ctrl-C', async () => {
    const { start, read, path } = folderWith(files);
    const interrupt = replacingRename("process.kill(process.pid, 'SIGINT'); rename(...paths);");
    expect(await ending(start(interrupt, ...args))).toMatchObject({ signal: 'SIGINT', stderr: '' });
    expect(read('out.csv')).toContain('overlapping');
    expect(readdirSync(path('.')).sort()).toEqual(['a.obj', 'out.csv']);
  });

  test.skipIf(process.platform === 'win32')('is replaced through a link', async () => {
    const { run, read, path } = folderWith(files);
    symlinkSync('out.csv', path('latest.csv'));
    await run('clash', 'a.obj', '--csv', 'latest.csv');
    expect(read('out.csv')).toContain('overlapping');
    expect(lstatSync(path('latest.csv')).isSymbolicLink()).toBe(true);
  });
});

test('the verdict and the files stand when the reader of the table stops early', async () => {
  const links = Array.from({ length: 200 }, (_, i) => box('link', [0, -i, 0], [1, 1.5 - i, 1]));
  const { start, read } = folderWith({ 'chain.obj': objText(links) });
  const child = start([], 'clash', 'chain.obj', '--csv', 'out.csv');
  child.stdout.destroy();
  expect(await ending(child)).toMatchObject({ stderr: '', status: 1 });
  expect(read('out.csv').match(/overlapping/g)).toHaveLength(199);
});

test('a terminal gets a progress bar, erased at the end', async () => {
  const terminal = preload('process.stderr.isTTY = true; process.env.TERM = "xterm";');
  const { stderr, status } = await ending(
    folderWith({ 'a.obj': model }).start(terminal, 'clash', 'a.obj'),
  );
  expect(stderr).toMatch(/Reading files.*Preparing parts.*Testing pairs/s);
  expect(stderr.endsWith('\x1b[2K')).toBe(true);
  expect(status).toBe(1);
});

test('an unforeseen error is one line and exit status 2', async () => {
  const late = preload("process.once('beforeExit', () => { throw new Error('late'); });");
  const { stderr, status } = await ending(
    folderWith({ 'a.obj': model }).start(late, 'info', 'a.obj'),
  );
  expect(stderr).toMatch(/^error: solidhit failed unexpectedly \(Error: late\).*\n$/);
  expect(status).toBe(2);
});

import {
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { volumeText } from '../../src/cli/units.ts';
import { box, cube, objText } from '../io/models.js';
import { clash, clashJson, expectRefusal, folderWith, gltf } from './run.js';

/** A wall at `y`, and a duct that shares `volume` with it. */
const crossing = (name, y, volume) => [
  box(`${name} wall`, [0, y, 0], [1, y + 20, 20]),
  box(`${name} duct`, [-30, y + 1, 1], [30, y + 1 + volume, 2]),
];
/** Names with no number in common, so that no two crossings are alike. */
const nameOf = (i) => String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26));
const crossings = (count) =>
  Array.from({ length: count }, (_, i) => crossing(nameOf(i), 500 * i, (i + 1) / 4)).flat();
const wallsIn = (stdout) => stdout.match(/\w+(?= wall +overlaps)/g) ?? [];

describe('the table', () => {
  test('ranks by volume, where the JSON goes by depth', async () => {
    const wide = [box('slab', [0, 0, 0], [9, 9, 1]), box('screed', [0, 0, 0.9], [9, 9, 2])];
    const deep = [cube('nut', 20, 22), cube('bolt', 21, 23)];
    const files = { 'a.obj': objText([...deep, ...wide]) };
    expect((await clash(files)).stdout).toMatch(/^slab .* 8\.1 .*\nnut .* 1 /m);
    const { pairs, groups } = await clashJson(files);
    expect(pairs.map(({ volume }) => volume)).toEqual([1, 8.1].map((v) => expect.closeTo(v, 5)));
    expect(groups.map((group) => group.pairs)).toEqual([[1], [0]]);
  });

  test('has a group as one entry', async () => {
    const layers = [0, 1, 2].map((i) => box(`layer ${i}`, [i, 0, 0], [i + 1, 20, 20]));
    const pipe = box('pipe', [-30, 5, 5], [2.5, 6, 6]);
    expect((await clash({ 'a.obj': objText([pipe, ...layers]) })).stdout).toMatch(
      /^pipe vs .*: 3 pairs, 2\.5 shared\n( {2}pipe +overlaps +layer \d .*\n){3}\n/m,
    );
  });

  test('has the ten greatest of many, and the rest on request', async () => {
    const files = { 'a.obj': objText(crossings(25)) };
    const ranked = Array.from({ length: 25 }, (_, i) => nameOf(24 - i));
    const { stdout } = await clash(files);
    expect(wallsIn(stdout)).toEqual(ranked.slice(0, 10));
    expect(stdout).toContain('10 of 25 groups');
    expect(wallsIn((await clash(files, '--all')).stdout)).toEqual(ranked);
  });

  test.each([
    [2.5e9, 0.001, '2.5 m³'],
    [0.0123456, 1, '12.3 L'],
    [999.96, 0.01, '1 L'],
    [77_000, 0.001, '77 cm³'],
    [0.004, 0.001, '0.004 mm³'],
    [3456, 0.0254, '2 ft³'],
    [0.5, 0.3048, '864 in³'],
    [1.23456, null, '1.23'],
  ])('writes %d in units of %s m as %s', (volume, unit, text) => {
    expect(volumeText(volume, unit)).toBe(text);
  });
});

test('groups index the pairs when gaps are put before parts that touch', async () => {
  const row = [0, 1, 2.5].map((x, i) => box(`p${i}`, [x, 0, 0], [x + 1, 1, 1]));
  const { pairs, groups } = await clashJson({ 'a.obj': objText(row) }, '--clearance', '0.75');
  expect(pairs.map(({ relation, group }) => [relation, group])).toEqual([
    ['apart', groups[0].key],
    ['touching', null],
  ]);
  expect(groups[0].pairs).toEqual([0]);
});

test('--between-files leaves out the pairs within one, and says so', async () => {
  const files = { 'a.obj': objText([cube('a', 0, 2), cube('b', 1, 3)]) };
  expectRefusal(await clash(files, '--between-files'), 'at least two files');
  files['c.obj'] = objText([cube('c', 2.5, 4)]);
  expect(await clashJson(files, '--between-files')).toMatchObject({
    pairs: [{ a: 1, b: 2 }],
    notes: expect.arrayContaining([expect.stringContaining('one file were not checked')]),
  });
});

describe('what follows --json', () => {
  const files = { 'a.obj': objText([cube('a', 0, 2)]), 'b.obj': objText([cube('b', 1, 3)]) };
  const filesOf = ({ stdout }) => JSON.parse(stdout).files.map(({ file }) => file);

  test('may be a model', async () => {
    const scene = gltf(cube('c', 1, 3)).text;
    const { run, read } = folderWith({ ...files, 'scene.json': scene });
    expect(filesOf(await run('clash', '--json', 'a.obj', 'b.obj'))).toEqual(['a.obj', 'b.obj']);
    const report = await run('clash', '--against', 'a.obj', '--json', 'scene.json');
    expect(filesOf(report)).toEqual(['scene.json', 'a.obj']);
    expect(read('scene.json')).toBe(scene);
  });

  test('may be the file to write, and the table is then printed', async () => {
    const { run, read } = folderWith(files);
    const { status, stdout } = await run('clash', 'a.obj', '--json', 'out.JSON', 'b.obj');
    expect([status, stdout]).toEqual([1, expect.stringContaining('1 clash')]);
    expect(JSON.parse(read('out.JSON'))).toEqual(await clashJson(files));
  });
});

describe('a baseline', () => {
  const NOTE = '=Agreed, "as built"\u001b[2J 螺母';
  const update = ['clash', 'a.obj', '--baseline', 'x.json', '--json', 'x.json'];

  /** Three clashes, of which the greatest is accepted. */
  async function reviewed() {
    const folder = folderWith({ 'a.obj': objText(crossings(3)) });
    await folder.run('clash', 'a.obj', '--json', 'x.json');
    const report = JSON.parse(folder.read('x.json'));
    Object.assign(report.pairs[report.groups[0].pairs[0]], { status: 'accepted', note: NOTE });
    writeFileSync(folder.path('x.json'), JSON.stringify(report, null, 2));
    return folder;
  }
  const acceptedIn = ({ pairs }) => pairs.filter(({ status }) => status === 'accepted');

  test('fails only what is new, which the table has first', async () => {
    const { run, path } = await reviewed();
    expect((await run('clash', 'a.obj', '--baseline', 'x.json')).status).toBe(0);
    writeFileSync(path('a.obj'), objText([...crossing('zz', -900, 0.1), ...crossings(3).slice(2)]));
    const { status, stdout } = await run('clash', 'a.obj', '--baseline', 'x.json');
    expect(stdout.match(/^\w+(?= +\w+ wall)/gm)).toEqual(['new', 'active', 'accepted', 'resolved']);
    expect(stdout).toContain(String.raw`Note: =Agreed, "as built"\u001b[2J 螺母`);
    expect(stdout).toContain('Since x.json: 1 new, 1 active, 1 accepted, 1 resolved.');
    expect(status).toBe(1);
  });

  test('can be its own output, even of a run that leaves the accepted clash out', async () => {
    const { run, read } = await reviewed();
    expect((await run(...update)).status).toBe(0);
    expect((await run(...update, '--ignore', 'ca duct')).stdout).toContain('1 not checked');
    expect((await run(...update)).status).toBe(0);
    expect(acceptedIn(JSON.parse(read('x.json')))).toMatchObject([{ note: NOTE }]);
  });

  test('stays as it was if another report cannot be written', async () => {
    const { run, read, path } = await reviewed();
    const before = read('x.json');
    mkdirSync(path('out.csv'));
    expect((await run(...update, '--csv', 'out.csv')).status).toBe(2);
    expect(read('x.json')).toBe(before);
  });

  test('is not replaced by a run that forgets it', async () => {
    const { run } = await reviewed();
    expectRefusal(await run('clash', 'a.obj', '--json', 'x.json'), 'Add --baseline x.json');
  });

  test('gives the CSV its statuses and notes, as text', async () => {
    const { run, read } = await reviewed();
    await run(...update, '--csv', 'out.csv');
    const rows = parse(read('out.csv'), { bom: true, columns: true });
    const [{ key, group, volume }] = acceptedIn(JSON.parse(read('x.json')));
    expect(rows.find((row) => row.key === key)).toMatchObject({
      group,
      group_title: 'ca duct vs ca wall',
      volume: String(volume),
      status: 'accepted',
      note: String.raw`'=Agreed, "as built"\u001b[2J 螺母`,
    });
  });
});

describe('before any model is read', () => {
  const files = {
    'broken.obj': '',
    'rules.json': '{ "checks": [{ "name": "All", "within": {} }] }',
    'typo.yaml': 'checks:\n  - name: All\n    within: {}\n    tolerence: 1\n',
    'base.json': '{ "version": 1, "parts": [], "pairs": [] }',
    'cut.json': '{ "version": 1,\n  "parts": [',
    'out.csv': 'earlier',
  };

  test.each([
    ['--rules typo.yaml --csv out.csv', 'typo.yaml, line 4'],
    ['--rules gone.yaml', 'gone.yaml: there is no such file'],
    ['--baseline cut.json --json cut.json --csv out.csv', 'cut.json, line 2'],
    ['--baseline rules.json', 'rules.json: '],
    ['--baseline gone.json --json gone.json', 'gone.json: there is no such file'],
    ['--rules rules.json --json rules.json', 'it is an input'],
    ['--rules rules.json --html rules.json', 'it is an input'],
    ['--baseline base.json --csv base.json', 'it is an input'],
    ['--baseline base.json --bcf alias', 'it is an input'],
    ['--json new.json --bcf new.json', 'twice'],
    ['--bcf-version 3.0', 'needs --bcf'],
    ['--bcf out.bcf --bcf-version 4', '2.1, 3.0'],
  ])('%s is refused, and changes no file', async (options, message) => {
    const { run, read, path } = folderWith(files);
    linkSync(path('base.json'), path('alias'));
    expectRefusal(await run('clash', 'broken.obj', ...options.split(' ')), message);
    const left = readdirSync(path('.')).filter((name) => name !== 'alias');
    expect(Object.fromEntries(left.map((name) => [name, read(name)]))).toEqual(files);
  });
});

test("the manual's week runs as it is written", async () => {
  const manual = readFileSync(new URL('../../docs/clash.md', import.meta.url), 'utf8');
  const script = /```sh\s+(.*?)```/s.exec(manual)[1].replace(/\\\s+/g, '');
  const [wall, duct] = crossing('a', 0, 1).map((part) => objText([part]));
  const rules = 'checks: [{ name: All, within: {} }]';
  const { run, path } = folderWith({ 'a.obj': wall, 'b.obj': duct, 'rules.yaml': rules });
  const statuses = [];
  for (const line of script.match(/(?<=^solidhit ).*/gm)) {
    const words = line.replace('models/*.ifc', 'a.obj b.obj').split(' ');
    statuses.push((await run(...words)).status);
    // As the page would export it.
    copyFileSync(path('week1.json'), path('clashes.json'));
  }
  expect(statuses).toEqual([1, 0, 0, 0]);
});

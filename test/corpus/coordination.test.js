// Two revisions of a real building's floors, checked against its walls as a coordinator would.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { readTopics } from '../clash/bcf-files.js';
import { expectRefusal, folderWith } from '../cli/run.js';
import { dataFolder, hasData } from '../support/data.js';

const model = (name) => join(dataFolder, 'buildings', `${name}.ifc`);
const walls = ['walls', 'partitions-1', 'partitions-2', 'partitions-3'].map(model);
const GLOBAL_ID = /^[\w$]{22}$/;

const argumentsFor = (floors) => ['clash', model(floors), '--tolerance=3mm', '--against', ...walls];
const faultsOf = ({ pairs }) => pairs.filter(({ group }) => group !== null);
const keysOf = (pairs) => pairs.map(({ key }) => key).sort();

describe.skipIf(!hasData)('floors against walls', () => {
  let first;
  /** The first week's run, which every test starts from. */
  async function firstWeek() {
    if (!first) {
      const { run, read, path } = folderWith();
      const outputs = ['--json', 'x.json', '--csv', 'x.csv', '--bcf', 'x.bcf'];
      const result = await run(...argumentsFor('floors-before'), ...outputs);
      const [text, csv, bcf] = [read('x.json'), read('x.csv'), readFileSync(path('x.bcf'))];
      first = { ...result, text, csv, bcf, report: JSON.parse(text) };
    }
    return first;
  }

  test('the 206 clashes fall into fewer than half as many groups, and the table has ten', async () => {
    const { status, stdout, report } = await firstWeek();
    expect(status).toBe(1);
    expect(faultsOf(report)).toHaveLength(206);
    expect(report.groups.length).toBeLessThan(103);
    expect(keysOf(report.groups.flatMap(({ pairs }) => pairs.map((i) => report.pairs[i])))).toEqual(
      keysOf(faultsOf(report)),
    );
    expect(stdout).toContain(`10 of ${report.groups.length} groups`);
    expect(stdout.split('\n').length).toBeLessThan(60);
    const { a, b } = report.pairs[report.groups[0].pairs[0]];
    for (const part of [a, b]) expect(stdout).toContain(report.parts[part].id);
  });

  test('each has a volume, and parts with ids, in the JSON and the CSV', async () => {
    const { report, csv } = await firstWeek();
    const rows = new Map(parse(csv, { bom: true, columns: true }).map((row) => [row.key, row]));
    for (const { key, a, b, volume } of faultsOf(report)) {
      expect(volume).toBeGreaterThan(0);
      expect(report.parts[a].id).toMatch(GLOBAL_ID);
      expect(rows.get(key)).toMatchObject({
        volume: String(volume),
        id_a: report.parts[a].id,
        type_a: expect.stringMatching(/^Ifc/),
        id_b: report.parts[b].id,
        storey_b: report.parts[b].storey,
      });
    }
  });

  test('a repeat with its own baseline passes, with the files in another order', async () => {
    const { text, report } = await firstWeek();
    const { run } = folderWith({ 'x.json': text });
    const { status, stdout } = await run(
      ...['clash', ...walls.toReversed(), '--against', model('floors-before')],
      ...['--tolerance=3mm', '--baseline', 'x.json', '--json'],
    );
    const repeat = JSON.parse(stdout);
    expect(keysOf(repeat.pairs.filter(({ status }) => status === 'active'))).toEqual(
      keysOf(faultsOf(report)),
    );
    expect(keysOf(repeat.groups)).toEqual(keysOf(report.groups));
    expect([status, repeat.resolved]).toEqual([0, []]);
  });

  test('the revision resolves every clash and closes every topic, and its undoing fails', async () => {
    const { text, report, bcf } = await firstWeek();
    const { run, read, path } = folderWith({ 'x.json': text });
    const update = ['--baseline', 'x.json', '--json', 'x.json', '--bcf', 'x.bcf'];
    const { status, stdout } = await run(...argumentsFor('floors-after'), ...update);
    expect(stdout).toContain('0 new, 0 active, 0 accepted, 206 resolved.');
    expect(status).toBe(0);
    expect(keysOf(JSON.parse(read('x.json')).resolved)).toEqual(keysOf(faultsOf(report)));

    const statuses = (bytes) =>
      Object.fromEntries(readTopics(bytes).map(({ topic }) => [topic.Guid, topic.TopicStatus]));
    const [before, after] = [bcf, readFileSync(path('x.bcf'))].map(statuses);
    expect(Object.values(before)).toEqual(report.groups.map(() => 'Open'));
    expect(after).toEqual(Object.fromEntries(Object.keys(before).map((id) => [id, 'Closed'])));

    expect(await run(...argumentsFor('floors-before'), ...update)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('206 new'),
    });
  });

  test('a report with only the fields of the first release is a baseline', async () => {
    const { report } = await firstWeek();
    const pick = (fields) => (item) => Object.fromEntries(fields.map((name) => [name, item[name]]));
    const earlier = {
      ...pick(['version', 'tolerance', 'clearance', 'unit', 'metersPerUnit', 'up'])(report),
      parts: report.parts.map(pick(['name', 'file', 'triangles', 'solid'])),
      pairs: report.pairs.map(pick(['a', 'b', 'relation', 'depth', 'distance', 'point'])),
    };
    const { run } = folderWith({ 'x.json': JSON.stringify(earlier) });
    expect(await run(...argumentsFor('floors-before'), '--baseline', 'x.json')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('0 new, 206 active, 0 accepted, 0 resolved.'),
    });
  });

  test('rules find the same clashes as the flags', async () => {
    const { text } = await firstWeek();
    const rules = `checks:
  - name: Floors and walls
    between: [{ file: floors-* }, { file: [walls.ifc, partitions-*] }]
    tolerance: 3 mm`;
    const { run } = folderWith({ 'x.json': text, 'rules.yaml': rules });
    const options = ['--rules', 'rules.yaml', '--baseline', 'x.json'];
    expect(await run('clash', model('floors-before'), ...walls, ...options)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('0 new, 206 active, 0 accepted, 0 resolved.'),
    });
  });

  test('a damaged baseline is named with its place, and the earlier reports stay', async () => {
    const { text, csv } = await firstWeek();
    const lines = text.split('\n');
    const line = lines.findIndex((each) => each.includes('"relation"'));
    const damaged = lines.with(line, '<<<<<<< HEAD').join('\n');
    const { run, read } = folderWith({ 'x.json': damaged, 'x.csv': csv });
    const update = ['--baseline', 'x.json', '--json', 'x.json', '--csv', 'x.csv'];
    expectRefusal(
      await run(...argumentsFor('floors-after'), ...update),
      `x.json, line ${line + 1}, column 1: this is not valid JSON.`,
    );
    expect([read('x.json'), read('x.csv')]).toEqual([damaged, csv]);
  });
});

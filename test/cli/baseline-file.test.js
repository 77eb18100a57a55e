import { expect, test } from 'vitest';
import { box, cube, objText, stlText } from '../io/models.js';
import { withLostParts } from './lost-parts.js';
import { clashJson, expectRefusal, folderWith, gltf, threeMf } from './run.js';

const FILES = { 'a.obj': objText([cube('Träger', 0, 2), cube('Stütze', 1, 3)]) };

const runWith = (files, baseline, ...options) =>
  folderWith({ ...files, 'old.json': baseline }).run(
    ...['clash', ...Object.keys(files), '--baseline', 'old.json', ...options],
  );

async function compared(files, baseline) {
  const { stdout } = await runWith(files, JSON.stringify(baseline), '--json');
  const { pairs, resolved, unchecked } = JSON.parse(stdout);
  return { statuses: pairs.map(({ status }) => status), resolved, unchecked };
}

test.each([
  ['UTF-8 with a mark', (text) => `\ufeff${text}`],
  ['UTF-16 and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
])('reads a baseline in %s', async (_, save) => {
  const text = JSON.stringify(await clashJson(FILES), null, 2);
  expect((await runWith(FILES, save(text))).status).toBe(0);
});

test.each([
  ['', 'old.json: the baseline is empty'],
  [
    '{"parts": [],\n "pairs": [{"a": 1',
    'old.json, line 2, column 19: this is not valid JSON. It ends',
  ],
  [
    '{"parts": [],\n "pairs": [accepted]}',
    'line 2, column 12: this is not valid JSON. "accepted]}"',
  ],
  ['{"parts": []\r\n "pairs": []}', 'old.json, line 2, column 2'],
  ['{"parts": [], "pairs": []}\n{', 'old.json, line 2, column 1'],
  ['a,name_a,file_a', 'old.json, line 1, column 1'],
  ['{"asset": {}}', 'old.json: The baseline is an object with keys asset'],
  ['{"parts": [], "pairs": [{"a": 0}]}', 'old.json: pairs[0].a is 0'],
  ['{"parts": [], "pairs": [], "files": [{"georeference": {"pose": 1}}]}', 'files[0].georeference'],
])('refuses %j before it reads a model', async (text, message) => {
  expectRefusal(await runWith({ 'a.obj': 'no model' }, text), message);
});

test('namesakes are recognised when another file gives the unit and the up axis', async () => {
  const bolt = box('Bolt', [0, -0.5, -1.2], [0.1, 0.5, -1.1]);
  const nodes = [1, 2].map((x) => ({ mesh: 0, name: 'Bolt', translation: [x, 0, 0] }));
  const bolts = gltf(bolt, { nodes }).text;
  const plate = threeMf(box('Plate', [0, 0, 0], [3000, 3000, 20]));
  const baseline = await clashJson({ 'bolts.gltf': bolts, 'plate.3mf': plate });
  expect(await compared({ 'plate.3mf': plate, 'bolts.gltf': bolts }, baseline)).toEqual({
    statuses: ['active', 'active'],
    resolved: [],
    unchecked: [],
  });
});

test('a nameless part keeps its key when its file is renamed, and may be dropped', async () => {
  const [a, b] = [cube('', 0, 2), cube('', 1, 3)].map((model) => stlText([model]));
  const baseline = await clashJson({ 'case.stl': a, 'rev-A.stl': b });
  const renamed = await runWith(
    { 'rev-B.stl': b, 'case.stl': a },
    JSON.stringify(baseline),
    '--json',
  );
  expect(JSON.parse(renamed.stdout).pairs).toMatchObject([
    { status: 'active', key: baseline.pairs[0].key },
  ]);
  expect((await compared({ 'case.stl': a }, baseline)).resolved).toMatchObject([
    { box: baseline.pairs[0].box },
  ]);
});

test('the clash of a part that could not be read is not resolved', async () => {
  const baseline = await clashJson({ 'a.3mf': withLostParts([0, 500], []) });
  const lost = await compared({ 'a.3mf': withLostParts([0], ['Wall']) }, baseline);
  expect(lost).toMatchObject({ resolved: [], unchecked: [{ status: 'active' }] });
  const gone = await compared({ 'a.3mf': withLostParts([0], []) }, baseline);
  expect(gone).toMatchObject({ resolved: [{}], unchecked: [] });
});

test('a map conversion that moved the files of the baseline is undone', async () => {
  const files = { 'a.obj': objText([cube('Bolt', 0, 2), cube('Bolt', 1, 3)]) };
  const baseline = await clashJson(files);
  const turned = ([x, y, z]) => [100 - y, x, z];
  baseline.files[0].georeference = { pose: [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 100, 0, 0, 1] };
  const [pair] = baseline.pairs;
  Object.assign(pair, { point: turned(pair.point), box: { min: [98, 1, 1], max: [99, 2, 2] } });
  expect((await compared(files, baseline)).statuses).toEqual(['active']);
});

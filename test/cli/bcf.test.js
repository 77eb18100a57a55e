import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { find, globalId, idsOf, project, readTopics, textsOf } from '../clash/bcf-files.js';
import { reals, SiteFile } from '../io/ifc/sites.js';
import { box, cube, objText } from '../io/models.js';
import { folderWith, gltf } from './run.js';

/** Boxes 1 by 2 by 3 in the file's unit, as [number, corner]. `map` is east, north and the x axis. */
function ifc(boxes, { prefix, map } = {}) {
  const file = new SiteFile({ prefix });
  for (const [i, at] of boxes) file.box(globalId(i), file.local(at));
  if (map) {
    const crs = file.add(`IFCPROJECTEDCRS('EPSG:28992',$,$,$,$,$,${file.metre})`);
    const [east, north, ...axis] = map;
    file.add(`IFCMAPCONVERSION(${file.model},${crs},${reals(east, north, 0, ...axis, null)})`);
  }
  return file.text();
}

const CROSSING = [
  [0, [10, 20, 30]],
  [1, [10.5, 21.5, 32.5]],
];
/** The two share a cube of side 0.5 around this. */
const MIDDLE = [10.75, 21.75, 32.75];

const triangle = gltf({
  name: 'far',
  vertices: [0, 1, 2].map((i) => [-9, -9, -9].with(i, -8)),
  faces: [[0, 1, 2]],
}).text;

async function topicsOf(folder, ...args) {
  const { stderr } = await folder.run('clash', ...args, '--bcf', 'out.bcf');
  expect(stderr).not.toContain('error');
  return readTopics(readFileSync(folder.path('out.bcf')));
}

/** The camera's axis passes through the shared cube's ball. */
function expectAimAt({ views: [view] }, middle, side) {
  const { x, y, range } = project(view, middle);
  expect(range).toBeGreaterThan(0);
  expect(range).toBeLessThan(3);
  expect(Math.hypot(x, y) * range * Math.tan(Math.PI / 6)).toBeLessThan(0.87 * side);
}

test.each([
  ['alone', []],
  ['after a file in millimetres', ['mm.ifc']],
  ['after a file with y up', ['far.gltf']],
  ['after a file with another map conversion', ['site.ifc']],
  ['after all of these', ['far.gltf', 'mm.ifc', 'site.ifc']],
  ['in millimetres, with y up, and moved', ['mm.ifc', 'far.gltf', 'site.ifc']],
  ['with coordinates as written', ['mm.ifc', 'far.gltf', '--keep-coordinates']],
])("a camera is in metres and its own file's coordinates: %s", async (_, others) => {
  const folder = folderWith({
    'own.ifc': ifc(CROSSING, { map: [155_040, 463_070, 0.6, 0.8] }),
    'mm.ifc': ifc([[2, [-50, 0, 0]]], { prefix: '.MILLI.' }),
    'site.ifc': ifc([[3, [-20, 0, 0]]], { map: [155_000, 463_000, 0, 1] }),
    'far.gltf': triangle,
  });
  const [topic, ...rest] = await topicsOf(folder, ...others, 'own.ifc');
  expect(rest).toEqual([]);
  expectAimAt(topic, MIDDLE, 0.5);
  expect(idsOf(find(topic.views[0], 'Selection')[0])).toEqual([0, 1].map(globalId));
  expect(textsOf(topic.markup, 'Filename')).toEqual(['own.ifc']);
});

test('a camera on a file with y up is turned to z up', async () => {
  const nodes = [
    [10, 30, -21],
    [10.5, 30.5, -21.5],
  ].map((translation, i) => ({ mesh: 0, name: `brick ${i}`, translation }));
  const folder = folderWith({
    'bricks.gltf': gltf(cube('brick', 0, 1), { nodes }).text,
    'mm.ifc': ifc([[2, [-50, 0, 0]]], { prefix: '.MILLI.' }),
  });
  for (const others of [[], ['mm.ifc']]) {
    const [topic] = await topicsOf(folder, ...others, 'bricks.gltf');
    expectAimAt(topic, [10.75, 20.75, 30.75], 0.5);
  }
});

test('files with different origins get the same topic in either order, which names its frame', async () => {
  const folder = folderWith({
    'a.ifc': ifc([CROSSING[0]], { map: [155_000, 463_000, 1, 0] }),
    'b.ifc': ifc([[1, [-89.5, 21.5, 32.5]]], { map: [155_100, 463_000, 1, 0] }),
  });
  const [one] = await topicsOf(folder, 'a.ifc', 'b.ifc');
  const [other] = await topicsOf(folder, 'b.ifc', 'a.ifc', '--bcf-version', '3.0');
  for (const each of [one, other]) {
    expectAimAt(each, MIDDLE, 0.5);
    expect(textsOf(each.topic, 'Description')[0]).toContain('those of a.ifc');
  }
  expect([other.topic.Guid, other.views[0].Guid]).toEqual([one.topic.Guid, one.views[0].Guid]);
});

test("a revision closes last week's topic, and a repeat keeps it open", async () => {
  const folder = folderWith({
    'week1/model.ifc': ifc(CROSSING),
    'week2/model.ifc': ifc([CROSSING[0], [1, [15, 20, 30]]]),
  });
  const { stdout } = await folder.run('clash', 'week1/model.ifc', '--json');
  writeFileSync(folder.path('week1.json'), stdout);
  const [first] = await topicsOf(folder, 'week1/model.ifc');
  const [repeat] = await topicsOf(folder, 'week1/model.ifc', '--baseline', 'week1.json');
  const [revised] = await topicsOf(folder, 'week2/model.ifc', '--baseline', 'week1.json');
  expect([repeat, revised].map(({ topic }) => [topic.Guid, topic.TopicStatus])).toEqual([
    [first.topic.Guid, 'Open'],
    [first.topic.Guid, 'Closed'],
  ]);
  expectAimAt(revised, MIDDLE, 0.5);
});

test('a topic whose group is merged into another is closed, and names that one', async () => {
  const wall = box('Wall', [0, 0, 0], [2, 200, 30]);
  const pipe = (name, y) => box(name, [-10, y, 10], [12, y + 1, 11]);
  const { run, path } = folderWith({
    'apart/a.obj': objText([wall, pipe('Pipe 1', 10), pipe('Pipe 2', 100)]),
    'near/a.obj': objText([wall, pipe('Pipe 1', 10), pipe('Pipe 2', 11.5)]),
  });
  const topicsFor = async (...args) => {
    await run('clash', ...args, '--json', 'x.json', '--bcf', 'x.bcf');
    return readTopics(readFileSync(path('x.bcf'))).map(({ topic }) => topic);
  };
  const guidsOf = (topics) => topics.map(({ Guid }) => Guid).sort();
  const before = await topicsFor('apart/a.obj');
  const [heir, merged] = await topicsFor('near/a.obj', '--baseline', 'x.json');
  expect(guidsOf([heir, merged])).toEqual(guidsOf(before));
  expect([heir.TopicStatus, merged.TopicStatus]).toEqual(['Open', 'Closed']);
  expect(find(merged, 'Description')[0].text).toContain(`"2 × Pipe vs Wall" (${heir.Guid})`);
  expect(guidsOf(await topicsFor('near/a.obj', '--baseline', 'x.json'))).toEqual([heir.Guid]);
});

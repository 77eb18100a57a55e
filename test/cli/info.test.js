import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { aggregates, building, contains, groups, named } from '../io/ifc/building.js';
import { PIN, stepText } from '../io/cad/files.js';
import { referring } from '../io/cad/step-references.js';
import { box, cube, insideOut, objText } from '../io/models.js';
import { expectRefusal, folderWith, gltf, threeMf } from './run.js';

const brick = box('brick', [0, 0, 0], [1, 2, 3]);

test('measures every instance in world space', async () => {
  const nodes = [
    { mesh: 0, name: 'plain' },
    { mesh: 0, scale: [-2, 1, 1], translation: [0, 0, 1e9] },
  ];
  const { stdout, status } = await folderWith({ 'wall.gltf': gltf(brick, { nodes }).text }).run(
    'info',
    'wall.gltf',
    '--json',
  );
  const part = { file: 'wall.gltf', triangles: 12, solid: true };
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    unit: 'm',
    up: 'y',
    triangles: 24,
    min: [-2, 0, 0],
    max: [1, 2, 1e9 + 3],
    area: 22 + 32,
    parts: [
      { ...part, name: 'plain', node: 0 },
      { ...part, node: 1 },
    ],
  });
  expect(status).toBe(0);
});

test("keeps the file's own units and axes", async () => {
  const { stdout } = await folderWith({ 'a.3mf': threeMf(brick) }).run('info', 'a.3mf');
  expect(stdout).toMatch(/^brick +12 +solid$/m);
  expect(stdout).toMatch(/^Size +1 × 2 × 3 mm\nArea +22 mm²$/m);
});

test('calls solid what the clash check does', async () => {
  const sheet = { ...brick, faces: brick.faces.slice(0, 1) };
  const { run } = folderWith({ 'a.obj': objText([insideOut(cube('a', 5, 6)), sheet]) });
  const partsIn = async (name) => JSON.parse((await run(name, 'a.obj', '--json')).stdout).parts;
  const [described, checked] = [await partsIn('info'), await partsIn('clash')];
  expect(described.map((part) => part.solid)).toEqual([true, false]);
  expect(described).toEqual(checked);
});

describe('reports defects', () => {
  const [open, turned, pierced] = ['open', 'turned', 'pierced'].map((name) => cube(name, 0, 1));
  const objects = [
    cube('sound', 0, 1),
    { ...open, faces: open.faces.slice(1) },
    insideOut(turned),
    { ...pierced, vertices: pierced.vertices.map((p) => (p.every(Boolean) ? [0.4, 0.3, -1] : p)) },
  ];
  const run = (...args) =>
    folderWith({ 'a.obj': objText(objects), 'b.obj': objText([brick]) }).run(...args);

  test('in text, for the parts that have any', async () => {
    const { stdout, status } = await run('info', 'a.obj');
    expect(stdout).toMatch(
      /^Part with defects .*\nopen +0 +1 +0\nturned +0 +0 +12\npierced +[1-9]/m,
    );
    expect(stdout).toMatch(/^Defects +\d+ self-intersections, 1 hole, \d+ flipped faces$/m);
    expect(status).toBe(0);
    expect((await run('info', 'b.obj')).stdout).toMatch(/^Defects +none$/m);
  });

  test('in JSON', async () => {
    const { defects } = JSON.parse((await run('info', 'a.obj', '--json')).stdout);
    expect(defects.slice(0, 2)).toEqual([
      { part: 1, selfIntersections: 0, holes: 1, flippedFaces: 0, complete: true },
      { part: 2, selfIntersections: 0, holes: 0, flippedFaces: 12, complete: true },
    ]);
  });
});

describe('says what each part is', () => {
  const text = building(
    { pipe: 'IFCPIPESEGMENT', wall: 'IFCWALL' },
    {
      level: named('IFCBUILDINGSTOREY', 'Level 2'),
      water: named('IFCSYSTEM', 'Water'),
      skid: named('IFCELEMENTASSEMBLY', 'Skid'),
      ...[contains('level', 'skid', 'wall'), aggregates('skid', 'pipe'), groups('water', 'pipe')],
    },
  );

  test('in the table, with the totals', async () => {
    const { stdout } = await folderWith({ 'a.ifc': text }).run('info', 'a.ifc');
    expect(stdout).toMatch(/^PIPE +12 +solid +IfcPipeSegment +Level 2 +Water +Skid +pipe$/m);
    expect(stdout).toMatch(
      /^Classes +IfcPipeSegment \(1\), IfcWall \(1\)\nStoreys +Level 2 \(2\)\nSystems +Water \(1\)$/m,
    );
  });

  test('in JSON', async () => {
    const { stdout } = await folderWith({ 'a.ifc': text }).run('info', 'a.ifc', '--json');
    expect(JSON.parse(stdout).parts[0]).toEqual({
      name: 'PIPE',
      file: 'a.ifc',
      triangles: 12,
      solid: true,
      id: 'pipe',
      type: 'IfcPipeSegment',
      storey: 'Level 2',
      systems: ['Water'],
      parent: 'skid',
      parentName: 'Skid',
    });
  });
});

test("a STEP assembly's parts are read in any case, but only from below its folder", async () => {
  const top = stepText({ name: 'top', components: [[{ name: 'pin' }], [{ name: 'cap' }]] });
  const { run } = folderWith({
    'in/top.stp': referring(top, { pin: 'PARTS\\PIN.STP', cap: '..\\cap.stp' }),
    'in/Parts/Pin.stp': stepText(PIN),
    'cap.stp': stepText(PIN),
  });
  const { parts, omitted } = JSON.parse((await run('info', 'in/top.stp', '--json')).stdout);
  expect(parts.map(({ name }) => name)).toEqual(['pin']);
  expect(omitted).toMatchObject([{ reason: expect.stringMatching(/outside the model's folder/) }]);
});

describe("a glTF's side file", () => {
  const { bin } = gltf(brick);
  const folder = (uri) =>
    folderWith({
      'in/a.gltf': gltf(brick, { uri }).text,
      'in/..data/a b.bin': bin,
      'inn/a.bin': bin,
    });

  test('is read from below its folder', async () => {
    expect((await folder('..data/a%20b.bin').run('info', 'in/a.gltf')).stdout).toMatch(
      /^Triangles +12$/m,
    );
  });

  test.each(['../inn/a.bin', '%2e%2e/inn/a.bin'])('is not read from %j', async (uri) => {
    expectRefusal(await folder(uri).run('info', 'in/a.gltf'), "outside the model's folder");
  });

  test('is not read through a link that leads out', async () => {
    const { path, run } = folder('link/a.bin');
    symlinkSync(path('inn'), path('in/link'), 'junction');
    expectRefusal(await run('info', 'in/a.gltf'), "outside the model's folder");
  });

  test('is named when it is missing', async () => {
    expectRefusal(await folder('gone.bin').run('info', 'in/a.gltf'), 'gone.bin');
  });

  test('is not overwritten by a report', async () => {
    expectRefusal(
      await folder('..data/a b.bin').run('clash', 'in/a.gltf', '--csv', 'in/..data/a b.bin'),
      'it is an input',
    );
  });
});

import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { box, cube, objText, stlBinary } from '../io/models.js';
import { clash, clashJson, expectRefusal, folderWith, gltf, threeMf } from './run.js';

const big = cube('big', 0, 10);
const beside = (name, x) => box(name, [x, 0, 0], [x + 10, 10, 10]);
const inOneFile = (...models) => ({ 'a.obj': objText(models) });
const pairsOf = ({ pairs }) => pairs.map(({ a, b }) => [a, b]).sort();

describe('the verdict', () => {
  test.each([
    ['apart', 12, [], 0, 'No clashes, 0 touching pairs.'],
    ['touching', 10, [], 0, 'No clashes, 1 touching pair (--touching lists them).'],
    ['touching, with a clearance', 10, ['--clearance', '1'], 0, '0 gaps under 1, 1 touching pair'],
    ['overlapping', 9, [], 1, '1 clash, 0 touching pairs.'],
    ['overlapping within tolerance', 9.9, ['--tolerance', '.2'], 0, '1 touching pair'],
    ['too near', 12, ['--clearance', '2.5'], 1, 'No clashes, 1 gap under 2.5'],
  ])('on parts that are %s', async (_, x, options, status, summary) => {
    expect(await clash(inOneFile(big, beside('b', x)), ...options)).toMatchObject({
      status,
      stdout: expect.stringContaining(summary),
      stderr: '',
    });
  });

  test('comes with a warning when there is nothing to compare', async () => {
    expect((await clash({ 'a.stl': stlBinary(big) })).stderr).toContain('only one part');
  });
});

test('parts that float32 rounds away at map coordinates get a warning', async () => {
  const at = (x) => ({
    'post.stl': stlBinary(cube('post', x, x + 2)),
    'beam.stl': stlBinary(cube('beam', x + 2, x + 4)),
  });
  const { warnings } = await clashJson(at(5e6 + 0.5));
  expect(warnings).toEqual([
    expect.stringMatching(/^post\.stl: .*"post".*nearer its origin/),
    expect.stringMatching(/^beam\.stl: .*"beam"/),
  ]);
  expect((await clashJson(at(0.5))).warnings).toEqual([]);
});

test('each pair has a tolerance of its own', async () => {
  const { pairs, tolerance } = await clashJson(
    inOneFile(big, beside('b', 9), cube('pin', -0.5, 0.5)),
  );
  const of = (other) => pairs.find(({ b }) => b === other).tolerance;
  expect(of(1)).toBeCloseTo(1e-4 * Math.sqrt(300), 9);
  expect(of(2)).toBeCloseTo(1e-4 * Math.sqrt(3), 9);
  expect(tolerance).toBe(of(1));
});

describe('a clearance between parts that touch', () => {
  const files = { 'a.obj': objText([big]), 'b.obj': objText([beside('b', 10), beside('c', -11)]) };
  const against = (...options) =>
    folderWith(files).run('clash', 'a.obj', '--against', 'b.obj', ...options);

  test('fails them across two sets, before the gaps', async () => {
    const { status, stdout } = await against('--clearance', '2');
    expect(stdout).toMatch(/^big \(a\.obj\) +touches +b\.obj .*\nbig \(a\.obj\) +is near +c /m);
    expect(stdout).toContain('parts that touch fail the clearance');
    expect(status).toBe(1);
    const alone = await against('--clearance', '0.5', '--json');
    expect(JSON.parse(alone.stdout)).toMatchObject({
      touchingFails: true,
      pairs: [{ relation: 'touching' }],
    });
    expect(alone.status).toBe(1);
  });

  test('passes them in a whole model, and says so', async () => {
    expect(await clash(files, '--clearance', '0.5')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('parts that touch pass the clearance'),
    });
  });

  test.each([[[]], [['--clearance', '0']]])('is not asked for by %j', async (options) => {
    expect((await against(...options)).status).toBe(0);
  });
});

describe('the table', () => {
  const files = inOneFile(big, beside('flush', 10), beside('near', 21), beside('cut', -7));
  const rows = async (...options) =>
    (await clash(files, '--clearance', '2', ...options)).stdout
      .split('\n\n')[0]
      .split('\n')
      .slice(1)
      .map((row) => row.split(/ {2,}/).slice(0, 3).join(' '));

  test('has the worst first, and touching pairs on request', async () => {
    const faults = ['big overlaps cut', 'flush is near near'];
    expect(await rows()).toEqual(faults);
    expect(await rows('--touching')).toEqual([...faults, 'big touches flush']);
  });

  test('tells apart parts that share a name', async () => {
    const { stdout } = await clash({
      ...inOneFile(big, big),
      'b.obj': objText([beside('big', 9)]),
    });
    expect(stdout).toMatch(/^ *big #1 \(a\.obj\) +duplicates +big #2 \(a\.obj\)/m);
    expect(stdout).toMatch(/^ *big #2 \(a\.obj\) +overlaps +big \(b\.obj\)/m);
  });

  test('tells apart names that only look the same', async () => {
    const nodes = ['é', ' e\u0301 '].map((name) => ({ mesh: 0, name }));
    expect((await clash({ 'a.gltf': gltf(big, { nodes }).text })).stdout).toMatch(
      /^é #1 +duplicates +e\u0301 #2 /m,
    );
  });

  test('names a file once, with its folder only where that is needed', async () => {
    const bytes = stlBinary(big);
    expect((await clash({ 'x/a.stl': bytes, 'x/b.stl': bytes })).stdout).toMatch(
      /^a\.stl +duplicates +b\.stl /m,
    );
    expect((await clash({ 'x/a.stl': bytes, 'y/a.stl': bytes })).stdout).toMatch(
      /^x\/a\.stl +duplicates +y\/a\.stl /m,
    );
  });

  test('names the parts that are only surfaces', async () => {
    const sheet = { ...beside('sheet', 20), faces: big.faces.slice(0, 1) };
    expect((await clash(inOneFile(big, sheet))).stdout).toContain(
      'only the surface checked: sheet.',
    );
  });
});

test('the JSON gives parts, pairs and the tolerance', async () => {
  const report = await clashJson(
    { 'big.stl': stlBinary(big), ...inOneFile(beside('b', 13)) },
    '--clearance',
    '4',
    '--tolerance',
    '0.25',
  );
  expect(report).toMatchObject({
    version: 1,
    tolerance: 0.25,
    parts: [
      { name: 'big', file: 'big.stl', triangles: 12, solid: true },
      { name: 'b', file: 'a.obj', triangles: 12, solid: true },
    ],
    pairs: [
      { a: 0, b: 1, relation: 'apart', depth: 0, distance: expect.closeTo(3, 9), tolerance: 0.25 },
    ],
  });
  expect(report.pairs[0].point).toEqual(Array(3).fill(expect.any(Number)));
});

describe('choosing pairs', () => {
  const files = {
    'a.obj': objText([big, beside('bolt:1', 1)]),
    'b.obj': objText([beside('bolt:2', 2), beside('nut', 3)]),
  };

  test('--against keeps those across the two sets', async () => {
    const report = JSON.parse(
      (await folderWith(files).run('clash', 'a.obj', '--against', 'b.obj', '--json')).stdout,
    );
    expect(pairsOf(report)).toEqual([
      [0, 2],
      [0, 3],
      [1, 2],
      [1, 3],
    ]);
  });

  test('--ignore drops parts, or pairs, and the report says so', async () => {
    expect(pairsOf(await clashJson(files, '--ignore', 'bolt:?'))).toEqual([[0, 3]]);
    const report = await clashJson(files, '--ignore', 'nut vs bolt*', '--ignore', 'big');
    expect(pairsOf(report)).toEqual([[1, 2]]);
    expect(report.notes).toContain('Ignored: "nut vs bolt*", "big".');
  });

  test('--ignore warns of each pattern that matches nothing', async () => {
    const { stderr } = await clash(files, '--ignore', 'bolt', '--ignore', 'bolt* vs Nut');
    expect(stderr.match(/"[^"]*" matches no part/g)).toEqual([
      '"bolt" matches no part',
      '"Nut" matches no part',
    ]);
  });

  test('--threads changes nothing in the report', async () => {
    expect(await clashJson(files, '--threads', '2')).toEqual(
      await clashJson(files, '--threads', '1'),
    );
  });
});

describe('files with different units and axes', () => {
  // With z up, the lid is 250 mm above the middle of the tank, which spans y from -4 m to -3 m.
  const tank = gltf(box('tank', [0, 0, 0], [1, 2, 1]), {
    nodes: [{ mesh: 0, translation: [5, 0, 3] }],
  }).text;
  const lid = threeMf(box('lid', [5400, -3600, 2250], [5600, -3400, 2300]));

  test.each([
    [{ 'lid.3mf': lid, 'tank.gltf': tank }, 'mm', 'z', 250, 1000, 90],
    [{ 'tank.gltf': tank, 'lid.3mf': lid }, 'm', 'y', 0.25, 0.001, -90],
  ])('follow the first (%#)', async (files, unit, up, gap, scale, turn) => {
    const report = await clashJson(files, '--clearance', '1ft');
    expect(report).toMatchObject({
      unit,
      up,
      files: [
        { scale: 1, turn: 0 },
        { scale, turn },
      ],
      pairs: [{ distance: expect.closeTo(gap, 9) }],
    });
    expect(report.clearance / gap).toBeCloseTo(304.8 / 250, 12);
  });

  test('are accounted for in the table and the page', async () => {
    const files = { 'a.stl': stlBinary(big), 'lid.3mf': lid, 'tank.gltf': tank };
    const { run, read } = folderWith(files);
    const { stdout } = await run('clash', ...Object.keys(files), '--html', 'out.html');
    expect(stdout).toContain('No unit or up axis is declared, so none was converted: a.stl.');
    expect(stdout).toContain('Scaled by 1000, from m to mm: tank.gltf.');
    expect(stdout).toContain('Turned 90° about x, from y up to z up: tank.gltf.');
    const [, packed] = /data-stream="findings">([\w+/=]+)</.exec(read('out.html'));
    expect(String(gunzipSync(Buffer.from(packed, 'base64')))).toContain('Scaled by 1000');
  });

  test('stay as written on request', async () => {
    const files = { 'a.3mf': threeMf(big), 'b.gltf': gltf(big).text };
    expect(await clashJson(files, '--keep-coordinates')).toMatchObject({
      unit: null,
      pairs: [{ relation: 'duplicate' }],
    });
  });

  test('a length with a unit needs a model with one', async () => {
    expectRefusal(await clash(inOneFile(big), '--tolerance', '5mm'), '--tolerance has a unit');
  });
});

describe('names stay text', () => {
  const name = '\x1b[2J\x9b31m\u202e螺母\x07';
  const shown = String.raw`\u001b[2J\u009b31m\u202e螺母\u0007`;
  const files = inOneFile(cube(name, 0, 2), cube('b', 1, 3));

  test('in the table', async () => expect((await clash(files)).stdout).toContain(shown));

  test('in JSON, which still gives the name as it was', async () => {
    const { stdout } = await clash(files, '--json');
    expect(stdout).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(stdout).parts[0].name).toBe(name);
  });

  test('in errors', async () => {
    const { run } = folderWith();
    expect((await run('clash', `${name}\n.stl`)).stderr).toContain(`${shown}\\u000a.stl`);
    expect((await run(name)).stderr).toContain(shown);
  });
});

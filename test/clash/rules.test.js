import { classify, SolidhitError, triangleMesh } from 'solidhit';
import { checkRules, findClashes, RulesError } from 'solidhit/clash';
import { WorkerPool } from 'solidhit/workers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { seeded } from '../support/random.js';
import { block } from './blocks.js';

/** A metre cube from x, in a model of metres. */
const cube = (x, fields) => ({
  mesh: block([x, 0, 0], [x + 1, 1, 1]),
  metersPerUnit: 1,
  ...fields,
});
/** Parts that all clash with each other. */
const heap = (...identities) => identities.map((fields, i) => cube(0.05 * i, fields));
const one = (check, more) => ({ rules: { checks: [{ name: 'c', ...check }], ...more } });
const indices = ({ pairs }) => pairs.map(({ a, b }) => `${a}${b}`).sort();
const faults = ({ pairs }) => pairs.filter(({ group }) => group !== null);
const warnings = (report) => report.rules.warnings.map(({ message }) => message).join('\n');

describe('a set', () => {
  const parts = heap(
    { file: 'C:\\job\\mep\\Air.IFC', type: 'IfcDuctSegment', systems: ['Supply', 'Zone 1'] },
    {
      file: 'mep/old/air.ifc',
      name: 'Cafe\u0301',
      storey: '01',
      id: '0aB$',
      parent: 'p',
      parentName: 'Flight',
      assemblyTypes: ['IfcStair'],
    },
    {
      file: 'walls.ifc',
      type: 'IfcWallStandardCase',
      supertypes: ['IfcWall', 'IfcBuildingElement'],
    },
    { file: 'mep.ifc', type: 'IfcWall', supertypes: ['IfcBuiltElement'], storey: '1', name: 'W 1' },
  );
  const against = [cube(0.5, { name: 'probe', file: 'probe' })];

  test.for([
    [{}, '0123'],
    [{ file: 'air.ifc' }, '01'],
    [{ file: 'mep/*' }, '0'],
    [{ file: './mep\\**\\*.ifc' }, '01'],
    [{ file: 'mep*' }, '3'],
    [{ class: 'IFCWALL' }, '23'],
    [{ class: 'IfcBuiltElement' }, '23'],
    [{ class: 'IfcBuildingElement' }, '23'],
    [{ class: ['ifcduct*', 'IfcWallStandardCase'] }, '02'],
    [{ storey: '01' }, '1'],
    [{ storey: 1 }, '3'],
    [{ system: 'Zone ?' }, '0'],
    [{ name: 'Caf\u00e9' }, '1'],
    [{ id: ['0aB$'] }, '1'],
    [{ class: 'IfcStair' }, '1'],
    [{ assembly: ['p', 'Flight'] }, '1'],
    [{ class: 'IfcWall', file: 'walls.ifc' }, '2'],
    [{ exclude: 'walls' }, '01'],
    [{ exclude: { class: 'IfcWall', exclude: { name: 'W*' } } }, '013'],
    [['walls', { storey: '01' }], '123'],
  ])('%j holds the parts %s', async ([set, expected]) => {
    const options = one(
      { between: [set, { name: 'probe' }] },
      { sets: { walls: { class: 'IfcWall' } } },
    );
    const report = await findClashes(parts, { against, ...options });
    expect(indices(report)).toEqual([...expected].map((a) => `${a}4`));
    expect(report.rules.warnings).toEqual([]);
  });

  test('is named if it matches nothing, and so is one pattern among others', async () => {
    const sets = { spare: { storey: '2' }, walls: { class: ['IfcWall', 'IfcDuctSegmant'] } };
    const report = await findClashes(parts, one({ within: 'walls' }, { sets }));
    expect(warnings(report)).toContain('the set "spare" matches no part');
    expect(warnings(report)).toContain('storey "2". The parts have "01", "1"');
    expect(warnings(report)).toContain('"IfcDuctSegmant". The nearest is "IfcDuctSegment"');
    expect(report.rules.uncovered).toEqual([0, 1]);
  });

  test('that uses another twice, sixty times over, is found once', async () => {
    const sets = { s0: {} };
    for (let i = 1; i <= 60; i++) sets[`s${i}`] = [`s${i - 1}`, `s${i - 1}`];
    expect((await findClashes(parts, one({ within: 's60' }, { sets }))).pairs).toHaveLength(6);
  });
});

describe('a run that would check nothing', () => {
  const parts = heap({ name: 'a', file: 'f' }, { name: 'b', file: 'f' });
  const idle = { name: 'idle', between: [{ name: 'a' }, { name: 'z' }] };

  test.for([
    [{ betweenFiles: true }, /at least two files/],
    [{ rules: { checks: [{ name: 'all', within: {} }, idle] } }, /checks\[1\].*"idle".*name "z"/],
    [{ rules: { checks: [{ ...idle, optional: true }] } }, /nothing would be checked/],
    [one({ within: { name: 'a' } }), /only one part/],
    [one({ bodiesOf: {} }), /several bodies/],
    [{ ...one({ within: { file: 'f' } }), against: [cube(0, { file: 'g' })] }, /across files/],
    [{ betweenFiles: true, against: [cube(0)] }, /against\[0\]\.file is missing/],
  ])('is refused (%#)', async ([options, message]) => {
    await expect(findClashes(parts, options)).rejects.toThrow(message);
  });

  test('is told from one with an optional check, and from one whose parts are far apart', async () => {
    const checks = [
      { name: 'all', within: {} },
      { ...idle, optional: true },
    ];
    const report = await findClashes([parts[0], cube(9)], { rules: { checks } });
    expect(report.pairs).toEqual([]);
    expect(warnings(report)).toContain('"idle" has no pair to test');
  });

  test('says so if exceptions are the cause', async () => {
    const report = await findClashes(parts, one({ within: {}, except: ['sameFile'] }));
    expect(warnings(report)).toContain('tested no pair');
  });
});

test('betweenFiles leaves out the pairs of one file', async () => {
  const parts = heap({ file: 'a' }, { file: 'b' }, { file: 'a' });
  expect(indices(await findClashes(parts, { betweenFiles: true }))).toEqual(['01', '12']);
});

test("a caller's own fields of the same names do no harm", async () => {
  const { parts } = await findClashes(heap({ id: 7, parent: {}, file: null, systems: 'Air' }));
  expect(parts[0]).toEqual({ name: '', id: '7', systems: ['Air'], triangles: 12, solid: true });
});

describe('an exception', () => {
  test.for([
    ['sameAssembly', { parent: 'p' }, { parent: 'p' }, true],
    ['sameAssembly', { id: 'p' }, { parent: 'p' }, true],
    ['sameAssembly', { parent: 'p', file: 'a' }, { parent: 'p', file: 'b' }, false],
    ['sameAssembly', {}, {}, false],
    ['host', { id: 'wall' }, { host: 'wall' }, true],
    ['host', { parent: 'wall' }, { host: 'wall' }, true],
    ['host', { host: 'wall' }, { host: 'wall' }, false],
    ['host', {}, {}, false],
    ['sameSystem', { systems: ['x', 'y'] }, { systems: ['y'] }, true],
    ['sameSystem', { systems: ['x'] }, {}, false],
    ['sameFile', { file: 'a' }, { file: 'a' }, true],
    ['sameFile', {}, {}, false],
    [{ between: [{ id: 'a' }, { id: 'b' }] }, { id: 'a' }, { id: 'b' }, true],
    [{ between: [{ id: 'a' }, { id: 'b' }] }, { id: 'a' }, { id: 'a' }, false],
    [{ within: { id: 'a' } }, { id: 'a' }, { id: 'a' }, true],
  ])('%j, of %j and %j: %s', async ([exception, a, b, isExcepted]) => {
    const except = [exception];
    for (const parts of [heap(a, b), heap(b, a)]) {
      for (const options of [one({ within: {}, except }), one({ within: {} }, { except })]) {
        const { pairs, rules } = await findClashes(parts, options);
        expect([pairs.length, rules.checks[0].excepted]).toEqual(isExcepted ? [0, 1] : [1, 0]);
      }
    }
  });
});

describe('a quantity', () => {
  const summaryOf = async (check, metersPerUnit) => {
    const parts = heap({ metersPerUnit }, { metersPerUnit: null });
    return (await findClashes(parts, one({ within: {}, ...check }))).rules.checks[0];
  };

  test("is converted to the parts' unit", async () => {
    const check = { tolerance: '1e-3 M', clearance: '2in', minVolume: '0.5 L' };
    const expected = { tolerance: 1, clearance: 50.8, minVolume: 5e5 };
    expect(await summaryOf(check, 0.001)).toMatchObject(expected);
    expect(await summaryOf({ tolerance: 0, minVolume: '100 cm³' }, 1)).toMatchObject({
      tolerance: 0,
      minVolume: 1e-4,
    });
    expect(await summaryOf({ tolerance: '1e-3' }, null)).toMatchObject({ tolerance: 0.001 });
  });

  test('is refused where it could be mistaken', async () => {
    await expect(summaryOf({ tolerance: 5 }, 1)).rejects.toThrow('5 needs a unit');
    await expect(summaryOf({ tolerance: '5 mm' }, null)).rejects.toThrow('declare no unit');
    await expect(summaryOf({ minVolume: '5 mm' }, 1)).rejects.toThrow('not a unit of volume');
    const mixed = heap({}, { metersPerUnit: 0.001 });
    await expect(findClashes(mixed, one({ within: {}, clearance: '1 m' }))).rejects.toThrow(
      'different units',
    );
  });

  test("defaults to the run's", async () => {
    const options = { tolerance: 0.25, clearance: 2, ...one({ within: {}, clearance: 0 }) };
    const { rules } = await findClashes(heap({}, {}), options);
    expect(rules.checks[0]).toMatchObject({ tolerance: 0.25, clearance: 0 });
  });
});

describe('a clearance', () => {
  const faultsAt = async (x, check) => faults(await findClashes([cube(0), cube(x)], one(check)));

  test('forbids touching between sets, and not within one', async () => {
    expect(await faultsAt(1, { between: [{}, {}], clearance: '5 cm' })).toHaveLength(1);
    expect(await faultsAt(1, { within: {}, clearance: '5 cm' })).toHaveLength(0);
    expect(await faultsAt(1.02, { within: {}, clearance: '5 cm' })).toHaveLength(1);
  });

  test('is kept by a gap that is within a wider tolerance', async () => {
    const check = { between: [{}, {}], clearance: '5 mm', tolerance: '20 mm' };
    expect(await faultsAt(1.004, check)).toHaveLength(1);
    expect(await faultsAt(1.005, check)).toHaveLength(0);
    expect(await faultsAt(1.01, check)).toHaveLength(0);
  });
});

describe('the shared volume', () => {
  const parts = [cube(0), cube(0.99)];

  test('is given for a clash, with its box', async () => {
    const [clash, touch] = (await findClashes([...parts, cube(-1)])).pairs;
    expect(clash.volume).toBeCloseTo(0.01, 9);
    expect(clash.box.min.x).toBeCloseTo(0.99, 9);
    expect(clash.box.max.x).toBeCloseTo(1, 9);
    expect([touch.volume, touch.box]).toEqual([0, undefined]);
  });

  test.for([
    [{ within: {}, minVolume: '10.1 L' }, 0],
    [{ within: {}, minVolume: '10 L' }, 1],
    [{ between: [{}, {}], minVolume: '1 m3', clearance: '1 cm' }, 1],
  ])('under %j leaves %i', async ([check, count]) => {
    const { pairs, rules } = await findClashes(parts, one(check));
    expect([pairs.length, rules.checks[0].belowVolume]).toEqual([count, 1 - count]);
  });

  test('drops no clash that it cannot measure, or that curved faces may make large enough', async () => {
    const sheet = { mesh: { positions: [-1, -1, 0.5, 3, -1, 0.5, 0.5, 3, 0.5] } };
    const { pairs } = await findClashes([cube(0), sheet], one({ within: {}, minVolume: '9 m3' }));
    expect(pairs).toMatchObject([{ relation: 'overlapping', volume: null }]);
    // A cube with a fin, of which only the fin and a sliver are in the other.
    const { positions, indices } = parts[1].mesh;
    const fin = [1.5, 0.2, 0.5, 1.5, 0.8, 0.5, 0.1, 0.5, 0.5];
    const finIndices = [0, 1, 2].map((i) => positions.length / 3 + i);
    const finned = {
      mesh: { positions: [...positions, ...fin], indices: [...indices, ...finIndices] },
    };
    expect(
      (await findClashes([parts[0], finned], one({ within: {}, minVolume: '1 m3' }))).pairs,
    ).toHaveLength(1);
    const curved = { ...parts[1], mesh: { ...parts[1].mesh, chordError: 0.001 } };
    const report = await findClashes([parts[0], curved], one({ within: {}, minVolume: '11 L' }));
    expect(report.pairs).toHaveLength(1);
  });

  test('is that of the meshes which gave the verdict', async () => {
    const refine = (chordError) => ({ ...block([0.98, 0, 0], [2, 1, 1]), chordError });
    const coarse = { ...parts[1], mesh: { ...parts[1].mesh, chordError: 0.02, refine } };
    const checks = [
      { name: 'loose', within: {}, tolerance: '20 cm' },
      { name: 'tight', within: {}, tolerance: '1 mm' },
    ];
    const { pairs } = await findClashes([parts[0], coarse], { rules: { checks } });
    expect(pairs).toMatchObject([{ relation: 'overlapping', check: 'tight' }]);
    expect(pairs[0].volume).toBeCloseTo(0.02, 9);
  });
});

describe('bodies', () => {
  const bodies = [0, 0.5, 1.5].map((x) => cube(x).mesh);
  const product = (name, y) => ({
    name,
    id: `top/${name}`,
    parent: 'top',
    mesh: block([0, 0, 0], [2.5, 1, 1]),
    bodies,
    pose: { position: [0, y, 0] },
  });
  const parts = [product('Frame', 0), product('Copy', 0.5)];

  test('are compared only within their part, whatever the exceptions', async () => {
    const report = await findClashes(parts, one({ bodiesOf: {} }, { except: ['sameAssembly'] }));
    expect(indices(report)).toEqual(['23', '34', '56', '67']);
    expect(report.parts[6]).toMatchObject({ name: 'Copy (body 2)', body: { part: 1, index: 1 } });
    expect(report.pairs.find(({ a }) => a === 5).box.min.y).toBeCloseTo(0.5, 9);
    expect(report.rules.uncovered).toEqual([]);
  });

  test('are left alone by other checks, and are ignored with their part', async () => {
    const checks = [
      { name: 'parts', within: {} },
      { name: 'bodies', bodiesOf: { name: 'Copy' } },
    ];
    expect(indices(await findClashes(parts, { rules: { checks } }))).toEqual(['01', '23', '34']);
    expect(indices(await findClashes(parts, { rules: { checks }, ignore: ['Copy'] }))).toEqual([]);
  });
});

describe('checks that overlap', () => {
  const { unit: random, pick } = seeded(17);
  const kinds = ['a', 'b', 'c'];
  const scene = () =>
    Array.from({ length: 40 }, () => {
      const low = [0, 1, 2].map(() => 4 * random());
      const high = low.map((value) => value + 0.5 + random());
      return { name: pick(kinds), file: pick(kinds), low, high, mesh: block(low, high) };
    });
  const checksOf = (count) =>
    Array.from({ length: count }, (_, i) => ({
      name: `check ${i}`,
      ...pick([{ within: { name: pick(kinds) } }, { between: [{ name: pick(kinds) }, {}] }]),
      tolerance: pick([1e-4, 0.05]),
      clearance: pick([0, 0, 0.3]),
      minVolume: pick([0, 0.05]),
      except: pick([[], ['sameFile']]),
    }));

  /** From the boxes' corners. Only the depth of an overlap is left to `classify`'s definition. */
  function fails(check, p, q, isDeep) {
    const name = (check.within ?? check.between[0]).name;
    const members = [p, q].filter((part) => part.name === name).length;
    if (members < (check.within ? 2 : 1)) return false;
    if (check.except.length > 0 && p.file === q.file) return false;
    const sides = p.low.map((low, k) => Math.min(p.high[k], q.high[k]) - Math.max(low, q.low[k]));
    const gap = Math.hypot(...sides.map((side) => Math.min(side, 0)));
    if (check.between && check.clearance > 0) return gap < check.clearance;
    if (gap > 0) return gap > check.tolerance && gap < check.clearance;
    return sides[0] * sides[1] * sides[2] >= check.minVolume && isDeep(check.tolerance);
  }

  test('find the faults that any finds alone, in any order, on any threads', async () => {
    const pool = new WorkerPool({ threads: 2 });
    onTestFinished(() => pool.dispose());
    for (let round = 0; round < 8; round++) {
      const [parts, checks] = [scene(), checksOf(4)];
      const shapes = parts.map(({ mesh }) => triangleMesh({ ...mesh, solid: true }));
      const expected = [];
      for (let b = 0; b < parts.length; b++) {
        for (let a = 0; a < b; a++) {
          const isDeep = (tolerance) =>
            classify(shapes[a], null, shapes[b], null, { tolerance }).relation !== 'touching';
          if (checks.some((check) => fails(check, parts[a], parts[b], isDeep)))
            expected.push([a, b]);
        }
      }
      for (const shape of shapes) shape.dispose();
      const report = await findClashes(parts, { rules: { checks } });
      expect(expected.length).toBeGreaterThan(5);
      expect(
        faults(report)
          .map(({ a, b }) => [a, b])
          .sort(),
      ).toEqual(expected.sort());
      const reversed = await findClashes(parts, { rules: { checks: checks.toReversed() } });
      expect(reversed.pairs).toEqual(report.pairs);
      expect(await findClashes(parts, { rules: { checks }, pool })).toEqual(report);
    }
  });
});

test('a mistake is a SolidhitError with its place', () => {
  const filter = {};
  filter.exclude = filter;
  for (const [check, path, message] of [
    [{ within: {}, tolerence: 0 }, ['tolerence'], 'Did you mean "tolerance"?'],
    [{ within: { name: /Wall/ } }, ['within', 'name'], 'found a RegExp'],
    [{ within: filter }, ['within', 'exclude'], 'defined by itself'],
    [{ within: 'IfcWall' }, ['within'], '{ class: "IfcWall" }'],
  ]) {
    let error;
    try {
      checkRules(one(check).rules);
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toBeInstanceOf(RulesError);
    expect(error).toBeInstanceOf(SolidhitError);
    expect(error).toMatchObject({
      code: 'INVALID_OPTION',
      problem: { path: ['checks', 0, ...path] },
    });
    expect(error.message).toContain(message);
  }
});

import { findClashes } from 'solidhit/clash';
import { describe, expect, test } from 'vitest';
import { alongY, exported, faultsOf, globalId, part, pipe, wall } from './site.js';

/** The report, stored and parsed, with the fault that is first along y accepted. */
async function reviewed(parts, options) {
  const report = JSON.parse(JSON.stringify(await findClashes(parts, options)));
  const [first] = faultsOf(report).sort((p, q) => p.point.y - q.point.y);
  Object.assign(first, { status: 'accepted', note: 'Sleeved' });
  return report;
}

/** With only the fields that the first release wrote, and an acceptance. */
const withoutIds = ({ parts, pairs, metersPerUnit }) => ({
  version: 1,
  metersPerUnit,
  parts: parts.map(({ name, file }) => ({ name, file })),
  pairs: pairs.map(({ a, b, relation, depth, distance, point, status }) => {
    return { a, b, relation, depth, distance, point: [point.x, point.y, point.z], status };
  }),
});

const NAMINGS = {
  names: (y) => pipe(`Pipe ${y}`, y),
  GlobalIds: (y) => pipe(`Pipe (${globalId(y)})`, y, { id: globalId(y) }),
  'one GlobalId': (y) => pipe('Pipe', y, { id: globalId(0) }),
  namesakes: (y) => pipe('Pipe', y),
  'numbered paths': (y, i) => pipe('Pipe', y, { id: `plant/Pipe[${i + 1}]` }),
  'no names': (y) => pipe('', y),
};

describe.each(Object.entries(NAMINGS))('parts with %s', (_, make) => {
  const model = (...ys) => [wall(), ...ys.map(make)];

  describe.each([
    ['this release', (report) => report],
    ['the first release', withoutIds],
  ])('in a baseline of %s', (_, store) => {
    test('are recognised in another order, unit and file', async () => {
      const baseline = store(
        await reviewed(model(1, 2, 3).map((p) => ({ ...p, file: 'a/A.step' }))),
      );
      const parts = model(3, 1, 2, 4).map((p) => ({ ...exported(p, 0.001), file: 'b/B.step' }));
      const report = await findClashes(parts.toReversed(), { baseline });
      expect(alongY(report, 'status')).toEqual(['accepted', 'active', 'active', 'new']);
      expect([report.resolved, report.unchecked]).toEqual([[], []]);
    });

    test('hand no acceptance to a neighbour', async () => {
      const baseline = store(await reviewed(model(1, 2)));
      const report = await findClashes(
        model(1.1, 2).map((p) => exported(p, 0.001)),
        { baseline },
      );
      expect(alongY(report, 'status')).toEqual(['new', 'active']);
      expect(report.resolved.length).toBe(1);
      expect(report.resolved[0].point.y).toBeGreaterThan(1000);
      expect(alongY(report, 'key')).not.toContain(report.resolved[0].key);
    });
  });

  test('keep key, status and note through runs that leave them out', async () => {
    const first = await reviewed(model(1, 2));
    let baseline = first;
    for (const options of [{}, { ignore: ['Wall'] }, { against: [] }]) {
      baseline = await findClashes(model(2, 1), { baseline, ...options });
      expect(baseline.resolved).toEqual([]);
    }
    expect(baseline.unchecked.map(({ status }) => status).sort()).toEqual(['accepted', 'active']);
    const report = await findClashes(model(1, 2), { baseline });
    for (const field of ['key', 'note', 'group']) {
      expect(alongY(report, field)).toEqual(alongY(first, field));
    }
    expect(alongY(report, 'status')).toEqual(['accepted', 'active']);
  });
});

test('new GlobalIds keep the keys and statuses of what is still in its place', async () => {
  const model = (seed, ...ys) => [
    wall('Wall', { id: globalId(seed) }),
    ...ys.map((y, i) => pipe(`Pipe ${i}`, y, { id: globalId(seed + 1 + i) })),
  ];
  const baseline = await reviewed(model(100, 1, 2));
  const report = await findClashes(model(200, 1.01, 7), { baseline });
  expect(alongY(report, 'status')).toEqual(['accepted', 'new']);
  expect(alongY(report, 'key')[0]).toBe(alongY(baseline, 'key')[0]);
});

test('a part that its name singles out stays accepted when it moves, or gains a namesake', async () => {
  const baseline = await reviewed([wall(), pipe('Pipe', 1)]);
  const statuses = async (...ys) =>
    alongY(await findClashes([wall(), ...ys.map((y) => pipe('Pipe', y))], { baseline }), 'status');
  expect(await statuses(9)).toEqual(['accepted']);
  expect(await statuses(9, 1)).toEqual(['accepted', 'new']);
});

test.each(['Bolt', 'Bolt\\\\', 'Bolt\\[1]', 'flange[1]/'])(
  'an acceptance stays with its part when the paths of %s are renumbered',
  async (step) => {
    const model = (...ys) => [
      wall(),
      ...ys.map((y, i) => pipe('Bolt', y, { id: ys.length > 1 ? `${step}[${i + 1}]` : step })),
    ];
    const baseline = await reviewed(model(2, 3));
    const statuses = async (...ys) =>
      alongY(await findClashes(model(...ys), { baseline }), 'status');
    expect(await statuses(1, 2, 3)).toEqual(['new', 'accepted', 'active']);
    expect(await statuses(3, 4)).toEqual(['active', 'new']);
    expect(await statuses(3)).toEqual(['active']);
    expect(await statuses(2)).toEqual(['accepted']);
  },
);

test('of copies in one place, as many are accepted as were', async () => {
  const parts = [wall(), pipe('Pipe', 1), pipe('Pipe', 1)];
  const stored = await reviewed([...parts, ...parts]);
  for (const baseline of [stored, withoutIds(stored)]) {
    const { pairs } = await findClashes([...parts, ...parts], { baseline });
    expect(pairs.map(({ status }) => status).sort()).toEqual([
      'accepted',
      ...Array(14).fill('active'),
    ]);
  }
});

describe('a duct that comes nearer', () => {
  const at = (gap) => [wall(), part('Duct', [0.2 + gap, 1, 1], [0.3, 4, 0.3])];
  const run = async (gap, options) => findClashes(at(gap), { clearance: 0.1, ...options });

  test('is new once it clashes, whether it touched or had an accepted gap', async () => {
    expect((await run(-0.05, { baseline: await run(0) })).pairs[0].status).toBe('new');
    const baseline = await reviewed(at(0.05), { clearance: 0.1 });
    expect((await run(0.04, { baseline })).pairs[0].status).toBe('accepted');
    expect((await run(-0.05, { baseline })).pairs[0]).toMatchObject({
      status: 'new',
      note: 'Sleeved',
    });
  });

  test('is resolved once it only touches, and new if it returns', async () => {
    const mended = await run(0, { baseline: await reviewed(at(-0.05)) });
    expect(mended.resolved).toMatchObject([{ key: mended.pairs[0].key, note: 'Sleeved' }]);
    expect(mended.pairs[0].status).toBeUndefined();
    expect((await run(-0.05, { baseline: mended })).pairs[0].status).toBe('new');
  });

  test('is not resolved by a run that asks for less clearance', async () => {
    const baseline = await run(0.05);
    expect(await run(0.05, { baseline, clearance: 0 })).toMatchObject({
      resolved: [],
      unchecked: [{}],
    });
    expect(await run(0.5, { baseline })).toMatchObject({ resolved: [{}], unchecked: [] });
  });
});

test('a file that is left out is unchecked, and one that is replaced is resolved', async () => {
  const pipes = (file, ...names) => names.map((name, y) => pipe(name, y + 1, { file }));
  const walls = wall('Wall', { file: 'walls.obj' });
  const baseline = await reviewed([walls, ...pipes('pipes.obj', 'A', 'B')]);
  const without = await findClashes([walls], { baseline });
  expect(without).toMatchObject({ resolved: [], unchecked: [{}, {}] });
  const back = await findClashes([walls, ...pipes('pipes.obj', 'A', 'B')], { baseline: without });
  expect(alongY(back, 'status')).toEqual(['accepted', 'active']);
  const replaced = await findClashes([walls, ...pipes('new.obj', 'C', 'D')], { baseline });
  expect(replaced).toMatchObject({ resolved: [{}, {}], unchecked: [] });
  expect(alongY(replaced, 'status')).toEqual(['new', 'new']);
});

test.each([
  [() => 'last.json', 'The baseline is "last.json"; it must be an earlier clash report'],
  [(report) => ({ ...report, version: 2 }), 'baseline.version is 2'],
  [(report) => ({ ...report, pairs: undefined }), 'baseline.pairs is missing'],
  [(report) => void (report.pairs[1].b = 3), 'baseline.pairs[1].b is 3; it must be the index'],
  [(report) => void (report.pairs[0].status = 'acepted'), 'baseline.pairs[0].status is "acepted"'],
  [(report) => void (report.pairs[0].point = [1, 2]), 'baseline.pairs[0].point is an array'],
  [(report) => void (report.pairs[0].key = '../x'), 'baseline.pairs[0].key is "../x"'],
  [(report) => void (report.pairs[1].key = report.pairs[0].key), 'baseline.pairs[1].key'],
  [(report) => void (report.parts[2] = null), 'baseline.parts[2] is null'],
])('a damaged baseline is refused before any work: %#', async (damage, message) => {
  const parts = [wall(), pipe('A', 1), pipe('B', 2)];
  const report = await reviewed(parts);
  const options = { baseline: damage(report) ?? report, onProgress: () => expect.unreachable() };
  await expect(findClashes(parts, options)).rejects.toMatchObject({
    code: 'INVALID_OPTION',
    message: expect.stringContaining(message),
  });
});

test('a point on the joint of two blocks leaves neither without its past', async () => {
  const blocks = [1, 1.1, 1.2, 1.3].map((y) => pipe('Block', y));
  const options = { against: [wall()] };
  const baseline = withoutIds(await findClashes(blocks, options));
  for (const pair of baseline.pairs) pair.point[1] = 1.1 + 0.1 * pair.a;
  for (const parts of [blocks, blocks.toReversed()]) {
    const report = await findClashes(parts, { ...options, baseline });
    expect(alongY(report, 'status')).toEqual(Array(4).fill('active'));
  }
});

test('a namesake of another size in the same place is new', async () => {
  const baseline = await reviewed([wall(''), pipe('', 1)]);
  const duct = part('', [-1, 0.6, 0.6], [2, 0.9, 0.9]);
  expect(alongY(await findClashes([wall(''), duct], { baseline }), 'status')).toEqual(['new']);
});

test("a part's bodies are known by their places, and unchecked unless they are compared", async () => {
  const frame = (...ys) => [
    {
      ...wall('Frame', { id: 'Frame' }),
      bodies: [wall(), ...ys.map((y) => pipe('', y))].map(({ mesh }) => mesh),
    },
  ];
  const rules = { sets: { all: { name: '*' } }, checks: [{ name: 'Bodies', bodiesOf: 'all' }] };
  const baseline = await reviewed(frame(1, 2), { rules });
  const skipped = await findClashes(frame(1, 2), { baseline });
  expect(skipped).toMatchObject({ resolved: [], unchecked: [{}, {}] });
  const report = await findClashes(frame(2, 1), { rules, baseline: skipped });
  expect(alongY(report, 'status')).toEqual(['accepted', 'active']);
  expect(await findClashes(frame(2), { rules, baseline })).toMatchObject({
    resolved: [{ note: 'Sleeved' }],
    pairs: [{ status: 'active' }],
  });
});

test('a heap of copies is recognised without keys', async () => {
  const heap = Array(20).fill(pipe('Pipe', 1));
  const baseline = withoutIds(await findClashes(heap));
  const { pairs } = await findClashes(heap, { baseline });
  expect(pairs.map(({ status }) => status)).toEqual(Array(190).fill('active'));
});

import { findClashes } from 'solidhit/clash';
import { describe, expect, test } from 'vitest';
import { alongY, exported, globalId, part, pipe, wall } from './site.js';

const keysOf = async (parts) => alongY(await findClashes(parts), 'key');

const MODELS = {
  names: [wall(), pipe('Drain', 1), pipe('Vent', 5)],
  GlobalIds: [wall(), ...[1, 5].map((y) => pipe('Pipe', y, { id: globalId(y) }))],
  'one name twice': [wall(), pipe('Pipe', 1), pipe('Pipe', 5)],
  'one GlobalId twice': [wall(), ...[1, 5].map((y) => pipe('Pipe', y, { id: globalId(0) }))],
  'no names': [wall(''), pipe('', 1), pipe('', 5)],
};

describe.each(Object.entries(MODELS))('with %s, keys', (_, parts) => {
  test('are distinct and safe in a URL', async () => {
    const keys = await keysOf(parts);
    expect(new Set(keys).size).toBe(2);
    for (const key of keys) expect(encodeURIComponent(key)).toBe(key);
  });

  test.each([
    ['reordering', (all) => all.toReversed()],
    ['a re-export in millimetres', (all) => all.map((one) => exported(one, 0.001))],
    ['a renamed file', (all) => all.map((one) => ({ ...one, file: 'elsewhere/rev-B.step' }))],
    ['an unrelated part', (all) => [part('Shed', [90, 0, 0], [3, 3, 3]), ...all]],
  ])('survive %s', async (_, change) => {
    expect(await keysOf(change(parts))).toEqual(await keysOf(parts));
  });
});

test('a key is the same in every release', async () => {
  expect(await keysOf(MODELS.names)).toMatchInlineSnapshot(`
    [
      "1f0d5891d58c8047",
      "032fb987b6d2d2fe",
    ]
  `);
  expect(await keysOf(MODELS['no names'])).toMatchInlineSnapshot(`
    [
      "e2005a9d37d2b565",
      "68ca5a774cc9f4e3",
    ]
  `);
});

test('a part with a GlobalId may be renamed and moved', async () => {
  const id = globalId(1);
  expect(await keysOf([wall(), pipe('B', 9, { id })])).toEqual(
    await keysOf([wall(), pipe('A', 1, { id })]),
  );
});

test('namesakes keep their keys when another renumbers them', async () => {
  const bolts = (...ys) => [
    wall(),
    ...ys.map((y, i) => pipe('Bolt', y, { id: `a/Bolt[${i + 1}]` })),
  ];
  expect((await keysOf(bolts(1, 3, 5))).slice(1)).toEqual(await keysOf(bolts(3, 5)));
});

test('a model that is given twice has distinct keys', async () => {
  const { pairs, groups } = await findClashes([...MODELS.GlobalIds, ...MODELS.GlobalIds]);
  expect(new Set(pairs.map(({ key }) => key)).size).toBe(11);
  expect(new Set(groups.map(({ key }) => key)).size).toBe(groups.length);
});

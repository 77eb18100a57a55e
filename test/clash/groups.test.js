import { box, halfSpace } from 'solidhit';
import { findClashes } from 'solidhit/clash';
import { expect, test } from 'vitest';
import { exported, faultsOf, part, pipe, wall } from './site.js';

const range = (count) => [...Array(count).keys()];
const LAYERS = ['Brick', 'Wool', 'Block', 'Batten', 'Plaster'].map((name, i) =>
  part(name, [0.12 * i, 0, 0], [0.1, 20, 3]),
);
const column = (x, y) => [
  part(`Column ${x}-${y}`, [x, y, -0.1], [0.3, 0.3, 3]),
  part(`Footing ${x}-${y}`, [x - 0.5, y - 0.5, -0.5], [1.3, 1.3, 0.5]),
];

const SCENES = {
  'a pipe through five layers': [[...LAYERS, pipe('Drain', 1)], ['5: Drain vs Batten and 4 more']],
  'seven unlike pipes through five layers': [
    [...LAYERS, ...[...'ABCDEFG'].map((name, i) => pipe(name, 1 + 2 * i))],
    [...'ABCDEFG'].map((name) => `5: ${name} vs Batten and 4 more`),
  ],
  'a pipe through a wall and the bars in it': [
    [
      wall(),
      pipe('Drain', 1),
      part('Bar A', [0.04, 1.04, 0.1], [0.02, 0.02, 2.8]),
      part('Bar B', [0.14, 0.1, 1.04], [0.02, 9, 0.02]),
    ],
    ['2: Bar A and Bar B vs Wall', '3: Drain vs Wall and 2 more'],
  ],
  'a pipe through a wall and a batten of the same element': [
    [
      wall('Wall', { type: 'IfcBuildingElementPart', parent: 'w' }),
      part('Batten', [0.3, 1, 0], [0.03, 0.03, 3], { type: 'IfcMember', parent: 'w' }),
      pipe('Drain', 1),
    ],
    ['2: Drain vs Batten and Wall'],
  ],
  'unlike parts of one element at the ends of a wall': [
    [
      wall(),
      ...[
        ['Tie', 1],
        ['Strut', 18],
      ].map(([name, y]) => pipe(name, y, { type: 'IfcMember', parent: 't' })),
    ],
    ['2: Strut and Tie vs Wall'],
  ],
  'two pipes at the ends of a wall': [
    [wall(), pipe('Pipe 1', 1), pipe('Pipe 2', 18)],
    ['1: Pipe 1 vs Wall', '1: Pipe 2 vs Wall'],
  ],
  'a pipe beside a long beam in one wall': [
    [wall(), part('Beam', [0.1, 0, 1.15], [0.2, 12, 0.2]), pipe('Drain', 1)],
    ['1: Beam vs Wall', '1: Drain vs Wall'],
  ],
  'rafters in a purlin': [
    [wall('Purlin'), ...range(12).map((i) => pipe(`Rafter-${i}`, 1 + i))],
    ['12: 12 × Rafter vs Purlin'],
  ],
  'a course of unlike blocks in a slab': [
    [
      part('Slab', [-3, 0, 0.98], [6, 9, 0.2]),
      ...range(4).map((i) => part('Block', [0, (i * (i + 1)) / 4, 0], [0.2, (i + 1) / 2, 1])),
    ],
    ['4: 4 × Block vs Slab'],
  ],
  'anchors in the blocks of one wall': [
    [1, 2, 4].flatMap((y) => [
      part(`Block ${'ABCDE'[y]}`, [0, y - 0.4, 0.5], [0.2, 0.9, 0.9], {
        type: 'IfcBuildingElementPart',
        parent: 'w',
        parentName: 'Gable',
      }),
      pipe(`Anchor / ${y}`, y),
    ]),
    ['3: 3 × Anchor vs 3 parts of Gable'],
  ],
  'a row of columns, with one missing': [
    [0, 3, 6, 12, 15].flatMap((x) => column(x, 0)),
    ['5: 5 × Column vs 5 × Footing'],
  ],
  'a square grid of columns': [
    range(16).flatMap((i) => column(4 * (i % 4), 4 * (i >> 2))),
    Array(4).fill('4: 4 × Column vs 4 × Footing'),
  ],
};

const outline = ({ groups, pairs }) =>
  groups
    .map(({ key, title, pairs: own }) => [key, title, own.map((i) => pairs[i].key).sort()])
    .sort();

test.each(Object.entries(SCENES))('groups %s', async (_, [parts, titles]) => {
  const report = await findClashes(parts);
  const { groups, pairs } = report;
  expect(groups.map((group) => `${group.pairs.length}: ${group.title}`).sort()).toEqual(titles);
  expect(
    groups.flatMap((group) => group.pairs.map((i) => [pairs[i].key, group.key])).sort(),
  ).toEqual(
    faultsOf(report)
      .map(({ key, group }) => [key, group])
      .sort(),
  );

  const again = await findClashes(parts.toReversed().map((one) => exported(one, 0.001)));
  expect(outline(again)).toEqual(outline(report));

  const far = parts.map((one) => ({
    ...one,
    name: `${one.name}9`,
    parent: 'far',
    pose: { position: [900, 0, 0] },
  }));
  expect(outline(await findClashes([...far, ...parts]))).toEqual(
    expect.arrayContaining(outline(report)),
  );

  const turn = { rotation: [0, 0, Math.sin(0.3), Math.cos(0.3)], position: [5e4, 7, 0] };
  const turned = await findClashes(parts.map((one) => ({ ...one, pose: turn })));
  expect(turned.groups.length).toBe(groups.length);
});

test('a floor of slabs that each overlap the next is not one group', async () => {
  const slabs = range(100).map((i) =>
    part('Slab', [i % 10, Math.floor(i / 10), 0], [1.02, 1.02, 0.2]),
  );
  const report = await findClashes(slabs);
  expect(report.groups[0].pairs.length).toBeLessThan(report.pairs.length / 5);
  expect(report.groups.length).toBeLessThan(report.pairs.length / 5);
});

test("a pipe's group keeps its key when the layers change", async () => {
  const keyWith = async (layers) =>
    (await findClashes([...layers, pipe('Drain', 1)])).groups[0].key;
  expect(await keyWith(LAYERS.slice(2))).toBe(await keyWith(LAYERS.slice(0, 2)));
});

test('a row keeps its key through a baseline, whichever joints are mended', async () => {
  const [[purlin, ...rafters]] = SCENES['rafters in a purlin'];
  const baseline = await findClashes([purlin, ...rafters]);
  for (const left of [rafters.slice(0, 6), rafters.slice(6)]) {
    const { groups, resolved } = await findClashes([purlin, ...left], { baseline });
    expect([groups[0].key, resolved[0].group]).toEqual(Array(2).fill(baseline.groups[0].key));
  }
});

test('shapes are grouped too, even against a half-space', async () => {
  const [post, ground] = [box({ halfExtents: [0.1, 1, 0.1] }), halfSpace({ normal: [0, 1, 0] })];
  const posts = range(3).map((x) => ({ name: 'Post', shape: post, pose: { position: [x, 0, 0] } }));
  const baseline = await findClashes([{ shape: ground }, ...posts]);
  expect(baseline.groups.map(({ title }) => title)).toEqual(['3 × Post vs Unnamed part']);
  const { pairs } = await findClashes([...posts, { shape: ground }], { baseline });
  expect(pairs.map(({ status }) => status)).toEqual(Array(3).fill('active'));
});

import { unzipSync } from 'fflate';
import { writeBcf } from 'solidhit/clash';
import { describe, expect, it } from 'vitest';
import {
  AWKWARD_TEXTS,
  awkwardReport,
  find,
  globalId,
  goneOf,
  idsOf,
  ifcPart,
  pairOf,
  PNG,
  project,
  readTopics,
  reportOf,
  textsOf,
  vector,
  VERSIONS,
} from './bcf-files.js';

const walls = [0, 1, 2, 3].map((i) => ifcPart(i, i === 3 ? 'C:\\models\\pipes.ifc' : undefined));
const simple = reportOf(walls, [pairOf(0, 3), pairOf(1, 3)], [pairOf(1, 2)]);

describe.each(VERSIONS)('BCF %s', (version) => {
  const topicsOf = (report, options) => readTopics(writeBcf(report, { version, ...options }));

  it('has a topic for each group, with its files, and its parts selected and in two colours', () => {
    const [{ folder, topic, markup, views }, ...others] = topicsOf(simple);
    expect(others).toHaveLength(1);
    expect(topic).toMatchObject({ TopicType: 'Clash', TopicStatus: 'Open' });
    expect(folder).toBe(`${topic.Guid}/`);
    expect(textsOf(topic, 'Title')).toEqual(['Group 0']);
    expect(textsOf(markup, 'Header', 'Filename')).toEqual(['pipes.ifc', 'walls.ifc']);
    expect(textsOf(topic, 'Description')[0]).toContain('depth 50 mm; shared volume 0.01 m³');
    for (const name of ['Selection', 'Exceptions']) {
      expect(idsOf(find(views[0], name)[0]).sort()).toEqual([0, 1, 3].map(globalId));
    }
    expect(find(views[0], 'Color').map(idsOf)).toEqual([[0, 1].map(globalId), [globalId(3)]]);
  });

  it("gives an IfcGuid only for an IFC element's GlobalId, and hides nothing without one", () => {
    const parts = [
      { name: 'a', id: '0123_bracket_left_side' },
      { name: 'b', id: 'short', type: 'IfcWall' },
      { name: 'c' },
    ];
    const [{ views }] = topicsOf(reportOf(parts, [pairOf(0, 1), pairOf(1, 2)]));
    const ids = textsOf(views[0], 'Selection', 'AuthoringToolId');
    expect(ids.sort()).toEqual(['0123_bracket_left_side', 'c', 'short']);
    expect(find(views[0], 'Component').filter(({ IfcGuid }) => IfcGuid)).toEqual([]);
    expect(find(views[0], 'Visibility')[0].DefaultVisibility).toBe('true');
  });

  it.each([
    ['metres', { metersPerUnit: 1 }, ([x, y, z]) => [x, y, z]],
    ['feet', { metersPerUnit: 0.3048 }, (at) => at.map((value) => value / 0.3048)],
    ['mm, y up', { metersPerUnit: 0.001, up: 'y' }, ([x, y, z]) => [1e3 * x, 1e3 * z, -1e3 * y]],
  ])('looks at the clash, and sees all of it, from a run in %s', (_, options, inRun) => {
    const [low, at, high] = [
      [155_000, 463_000, 3],
      [155_001, 463_000.1, 3.1],
      [155_009, 463_000.2, 3.2],
    ];
    const ends = [low, high].map(inRun);
    const [min, max] = [Math.min, Math.max].map((pick) =>
      vector([0, 1, 2].map((i) => pick(ends[0][i], ends[1][i]))),
    );
    const pair = pairOf(0, 1, { point: vector(inRun(at)), box: { min, max } });
    const [view] = topicsOf(reportOf(walls, [pair]), options)[0].views;
    const { x, y, range } = project(view, at);
    expect(Math.hypot(x, y)).toBeLessThan(1e-9);
    expect(range).toBeGreaterThan(8);
    expect(range).toBeLessThan(25);
    for (let corner = 0; corner < 8; corner++) {
      const seen = project(
        view,
        low.map((value, i) => ((corner >> i) & 1 ? high[i] : value)),
      );
      expect(Math.max(Math.abs(seen.x), Math.abs(seen.y))).toBeLessThan(1);
    }
    expect(project(view, [at[0], at[1], at[2] + 1]).y).toBeGreaterThan(0);
  });

  it('stands near small parts, and never at the clash itself', () => {
    const rangeFor = (more) => {
      const report = reportOf([{ name: 'a' }, { name: 'b' }], [pairOf(0, 1, more)]);
      return project(topicsOf(report)[0].views[0], [1, 2, 3]).range;
    };
    const bare = { box: undefined, volume: null };
    expect(rangeFor({ ...bare, depth: 1e-4, tolerance: 1e-6 })).toBeLessThan(0.01);
    expect(rangeFor({ ...bare, depth: 0, tolerance: 0 })).toBeCloseTo(1);
  });

  it('keeps its GUIDs when parts and groups are reordered, and a viewpoint until the clash moves', () => {
    const guidsOf = (report) =>
      topicsOf(report).map(({ topic, views }) => [topic.Guid, views[0].Guid]);
    const reordered = {
      ...simple,
      parts: walls.toReversed(),
      pairs: simple.pairs.map((pair) => ({ ...pair, a: 3 - pair.b, b: 3 - pair.a })),
      groups: simple.groups.toReversed().map((g) => ({ ...g, pairs: g.pairs.toReversed() })),
    };
    const before = guidsOf(simple);
    expect(guidsOf(reordered).reverse()).toEqual(before);
    expect(new Set(before.flat()).size).toBe(4);
    // Trackers hold the GUIDs of earlier releases.
    expect(before[0][0]).toBe('3342cd9d-86a0-8746-8e8a-e2223dfee5ef');

    const box = { min: vector([5, 5, 5]), max: vector([6, 6, 6]) };
    const after = guidsOf({ ...simple, pairs: simple.pairs.with(0, pairOf(0, 3, { box })) });
    expect(after.flat().map((guid, i) => guid === before.flat()[i])).toEqual([
      true,
      false,
      true,
      true,
    ]);
  });

  it('closes a topic once all of its clashes are accepted or resolved', () => {
    const report = {
      ...reportOf(
        walls,
        [pairOf(0, 1, { status: 'active', note: 'Ask the engineer' })],
        [pairOf(1, 2, { status: 'accepted', note: 'Sleeved' })],
      ),
      resolved: [goneOf(0, 2, 'g0'), goneOf(0, 3, 'g2'), goneOf(1, 3, 'g3'), goneOf(2, 3)],
      unchecked: [{ group: 'g3', status: 'active' }],
    };
    const topics = topicsOf(report);
    expect(topics.map(({ topic }) => topic.TopicStatus).join()).toBe('Open,Closed,Closed,Open');
    expect(topics.map(({ comments }) => comments.map(({ text }) => text))).toEqual([
      ['Wall 0 overlaps Wall 1.\nAsk the engineer', 'Resolved: Wall 0 overlaps Wall 2.'],
      ['Accepted: Wall 1 overlaps Wall 2.\nSleeved'],
      ['Resolved: Wall 0 overlaps Wall 3.'],
      ['Resolved: Wall 1 overlaps Wall 3.'],
    ]);
    expect(idsOf(find(topics[0].views[0], 'Selection')[0])).toEqual([0, 1].map(globalId));
    const earlier = topicsOf(reportOf(walls, [pairOf(0, 1)], [pairOf(1, 2)], [pairOf(0, 3)]));
    expect(topics[2].topic.Guid).toBe(earlier[2].topic.Guid);
  });

  it('keeps names and notes as text, and writes no blank one', () => {
    const topics = topicsOf(awkwardReport());
    const titles = topics.map(({ topic }) => textsOf(topic, 'Title')[0]);
    expect(titles).toEqual([
      'An unnamed part overlaps An unnamed part',
      'An unnamed part overlaps An unnamed part',
      AWKWARD_TEXTS[2],
      'nul\\u0000 escape\\u001b[31m \\u0085\\ufffe\\uffff',
      'lone \\ud83d and \\ude00',
      AWKWARD_TEXTS[5],
    ]);
    for (const [i, { comments, views }] of [...topics.entries()].slice(2)) {
      expect(comments[0].text.endsWith(`\n${titles[i]}`)).toBe(true);
      expect(idsOf(views[0])).toContain(titles[i]);
    }
  });

  it('carries snapshots, and is the same bytes for the same date', () => {
    const options = { version, snapshots: new Map([['g1', PNG]]), date: new Date(0), author: 'A' };
    const bytes = writeBcf(simple, options);
    expect(writeBcf(simple, options)).toEqual(bytes);
    const topics = readTopics(bytes);
    expect(topics.map(({ snapshot }) => snapshot)).toEqual([undefined, PNG]);
    expect(textsOf(topics[0].topic, 'CreationDate')).toEqual(['1970-01-01T00:00:00Z']);
    expect(textsOf(topics[0].topic, 'CreationAuthor')).toEqual(['A']);
  });

  it('shares a large group among viewpoints of at most 1,000 parts', () => {
    const parts = Array.from({ length: 1400 }, (_, i) => ifcPart(i));
    const pairs = Array.from({ length: 700 }, (_, i) => pairOf(2 * i, 2 * i + 1));
    const [{ views }] = topicsOf(reportOf(parts, pairs));
    const selections = views.map((view) => idsOf(find(view, 'Selection')[0]));
    expect(selections.map(({ length }) => length)).toEqual([1000, 400]);
    expect(new Set(selections.flat()).size).toBe(1400);
  });

  it('has no topics for a report without faults', () => {
    const files = Object.keys(unzipSync(writeBcf(reportOf(walls), { version })));
    expect(files).toEqual(version === '2.1' ? ['bcf.version'] : ['bcf.version', 'extensions.xml']);
  });
});

it.each([
  [null, {}, 'report is null'],
  [{ ...simple, groups: undefined }, {}, 'report is an object'],
  [{ ...simple, pairs: [] }, {}, 'report.pairs[0]'],
  [reportOf(walls, [pairOf(0, 9)]), {}, 'The part b of report.pairs[0]'],
  [reportOf(walls, [pairOf(0, 1, { point: [1, 2, 3] })]), {}, 'A point of report.pairs[0]'],
  [reportOf(walls, []), {}, 'report.groups[0]'],
  [simple, { version: 3 }, 'version is 3'],
  [simple, { verison: '3.0' }, 'did you mean version?'],
  [simple, { metersPerUnit: 0 }, 'metersPerUnit is 0'],
  [simple, { up: 'x' }, 'up is "x"'],
  [simple, { author: ' ' }, 'author is " "'],
  [simple, { date: new Date(NaN) }, 'a valid Date'],
  [simple, { files: ['a.ifc'] }, 'files[0] is "a.ifc"'],
  [simple, { snapshots: new Map([['g0', Uint8Array.of(1)]]) }, 'The snapshot of g0'],
])('refuses bad input %#', (report, options, message) => {
  expect(() => writeBcf(report, options)).toThrow(
    expect.objectContaining({ code: 'INVALID_OPTION', message: expect.stringContaining(message) }),
  );
});

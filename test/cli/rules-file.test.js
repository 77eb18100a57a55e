import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RulesFile } from '../../dist/cli/rules-file.js';
import { block } from '../clash/blocks.js';
import { PIN, stepText } from '../io/cad/files.js';
import { expectRefusal, folderWith, threeMf } from './run.js';

const read = (content) => new RulesFile(folderWith({ r: content }).path('r')).rules;
const CHECKS = 'checks:\n  - name: All\n    within: {}\n';

describe('a rules file', () => {
  test('gives the same rules however it was saved', () => {
    const rules = { checks: [{ name: 'Wände', within: {}, minVolume: '1 cm³' }] };
    const yaml = 'checks:\n- name: Wände # Außen\n  within: {}\n  minVolume: 1 cm³\n';
    for (const text of [yaml, `---\n${yaml}...\n`, JSON.stringify(rules, null, '\t')]) {
      const windows = text.replaceAll('\n', '\r\n');
      const utf16 = Buffer.from(`\ufeff${windows}`, 'utf16le');
      const saved = [
        text,
        text.replaceAll('\n', '\r'),
        `\ufeff${windows}`,
        utf16,
        Buffer.from(utf16).swap16(),
      ];
      for (const content of [...saved, Buffer.from(windows, 'latin1')]) {
        expect(read(content)).toEqual(rules);
      }
    }
  });

  test.for(['', '%YAML 1.1\n---\n'])('keeps values as they are written, after %j', (start) => {
    const storey = ['01', '1.10', '1e3', 'no', 'null', '0x1F', '1:30', '2024-01-02'];
    const { sets } = read(`${start}sets:\n  01: { storey: [${storey.join(', ')}] }\n${CHECKS}`);
    expect(sets).toEqual({ '01': { storey } });
  });

  test('may use anchors and merges', () => {
    const text = 'checks:\n- &a { name: A, within: &s {}, tolerance: 1e-3 }\n- { name: B, <<: *a }';
    expect(read(text).checks[1]).toEqual({ name: 'B', within: {}, tolerance: '1e-3' });
  });

  const bomb = (wrap) =>
    Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} ${wrap(`[*a${i}, *a${i}]`)}`);

  test.for([
    ['', 'line 1, column 1: expected the rules'],
    ['sets: {}', 'line 1, column 1: expected a list of at least one check'],
    [
      `${CHECKS}    tolerence: 1 mm`,
      'line 4, column 5: "tolerence" is not a key of a check. Did you mean "tolerance"?',
    ],
    [`${CHECKS}    within: {}`, 'line 4, column 5: "within" was given already, on line 3.'],
    [`${CHECKS}    tolerance:`, 'line 4, column 5: expected a length'],
    [`${CHECKS}    tolerance: 1,5 mm`, 'line 4, column 5: the comma'],
    [`${CHECKS}    optional: no`, 'line 4, column 5: expected true or false'],
    [
      `${CHECKS}    except: [host, sameAsembly]`,
      'line 4, column 20: "sameAsembly" is not an exception. Did you mean "sameAssembly"?',
    ],
    [`${CHECKS}  - { name: All, within: {} }`, 'line 4, column 7: an earlier check'],
    [`${CHECKS}\tclearance: 0`, /line 4, column 1: .*Tabs/],
    [`${CHECKS}---\n${CHECKS}`, /line 4, column 1: .*second document/],
    [`${CHECKS}__proto__: {}`, 'line 4, column 1: "__proto__" is not a key'],
    [`${CHECKS}sets: { a: b, b: a }`, 'line 4, column 15: this set is defined by itself'],
    [`${CHECKS}sets: { a: &a { exclude: *a } }`, 'line 4, column 26: *a is an alias'],
    [`${CHECKS}sets:\n  a: { file: *.ifc }`, /line 5, column 14: .*needs quotes/],
    [`${CHECKS}sets:\n  a:\n    name: * plate`, /line 6, .*needs quotes/],
    [`${CHECKS}sets:\n  a:\n    name: Bolt #4`, 'line 6, column 11: the # and number'],
    [`${CHECKS}\u00a0 \u00a0 clearance: 0`, 'line 4, column 1: this line is indented by no-break'],
    ['checks: !!omap [a: b]', 'line 1, column 9: this is not valid'],
    [`${CHECKS}sets: { [a]: {} }`, 'line 4, column 9: a key must be text'],
    [`${CHECKS}sets: { a: { name: !Wall x } }`, /line 4, column 20: .*!Wall/],
    [`${CHECKS}sets: { <<: a }`, 'line 4, column 9: << takes'],
    [
      '{\n  "checks": [\n    { "name": "All" "within": {} }\n  ]\n}',
      'line 3, column 21: this is not valid',
    ],
    ['{\n  "checks": [\n    { "name": "Al', /line 3, column \d+: this is not valid/],
    [['a0: &a0 x', ...bomb((list) => list)].join('\n'), /line 20, .*over a million values/],
    [
      ['a0: &a0 { k: v }', ...bomb((list) => `{ <<: ${list} }`)].join('\n'),
      /over a million values/,
    ],
    ['['.repeat(40_000), /line 1, column \d+: this is nested over 100 deep/],
    ['- '.repeat(40_000), /line 1, column \d+: this is nested over 100 deep/],
    [Buffer.from(CHECKS, 'utf16le'), 'no byte order mark'],
    ['#'.repeat(5 * 2 ** 20), 'at most 1 MiB'],
  ])('that is damaged gets its place and cause (%#)', ([content, message]) => {
    expect(() => read(content)).toThrow(message);
  });
});

describe('--rules', () => {
  /** A cube of 100 mm. */
  function model(name, x) {
    const { positions, indices } = block([x, 0, 0], [x + 100, 100, 100]);
    const triples = (list) =>
      Array.from({ length: list.length / 3 }, (_, i) => [...list.slice(3 * i, 3 * i + 3)]);
    return threeMf({ name, vertices: triples(positions), faces: triples(indices) });
  }
  const models = {
    'a.3mf': model('Pipe', 0),
    'b.3mf': model('Beam', 120),
    'c.3mf': model('Wall', 200),
  };
  const run = async (rules, ...flags) => {
    const folder = folderWith({ ...models, 'r.yaml': rules, 'out.csv': 'earlier' });
    const args = [...Object.keys(models), '--rules', 'r.yaml', '--csv', 'out.csv', ...flags];
    return { ...(await folder.run('clash', ...args)), csv: folder.read('out.csv') };
  };
  const gap = (clearance, name = 'Beam') =>
    `checks:\n- name: Gap\n  between: [{ file: a.3mf }, { name: ${name} }]\n  clearance: ${clearance}`;

  test('holds pairs to their check, and says what was left out', async () => {
    const { status, stdout, stderr } = await run(gap('3 cm', '[Beam, Bean]'), '--json');
    const { pairs, notes } = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(pairs).toMatchObject([{ a: 0, b: 1, relation: 'apart', check: 'Gap' }]);
    expect(notes).toContain('Check "Gap" (clearance 30 mm): 1 near pair tested.');
    expect(notes).toContain('1 part is in no check of r.yaml: Wall.');
    expect(stderr).toContain('r.yaml, line 3, column 32: no part has the name "Bean"');
    expect((await run(gap('2 cm'))).status).toBe(0);
  });

  test.for([
    [gap('30'), 'r.yaml, line 4, column 3: 30 needs a unit'],
    [gap('3 cm', 'Bean'), 'r.yaml, line 3, column 30: the check "Gap" has no pair to test'],
    ['checks: [', 'r.yaml, line 1, column 10: this is not valid'],
  ])('leaves earlier outputs alone when it refuses (%#)', async ([rules, message]) => {
    const result = await run(rules);
    expectRefusal(result, message);
    expect(result.csv).toBe('earlier');
  });
});

test("--rules compares a STEP product's bodies, and a baseline knows them again", async () => {
  // Two tetrahedra, which share one of half the size.
  const bodies = [0, 1].map((x) => [[x, 0, 0], 2]);
  const components = [
    [{ name: 'frame', bodies }, [0, 0, 0]],
    [PIN, [10, 0, 0]],
  ];
  const folder = folderWith({
    'm.step': stepText({ name: 'top', components }),
    'r.yaml': 'checks: [{ name: Bodies, bodiesOf: {} }]',
  });
  expect((await folder.run('clash', 'm.step')).status).toBe(0);
  const args = ['clash', 'm.step', '--rules', 'r.yaml'];
  const { status, stdout } = await folder.run(
    ...args,
    '--json',
    '--csv',
    'o.csv',
    '--bcf',
    'o.bcf',
  );
  const { parts, pairs } = JSON.parse(stdout);
  expect(status).toBe(1);
  expect(parts.map(({ name }) => name)).toEqual([
    'frame',
    'pin',
    'frame (body 1)',
    'frame (body 2)',
  ]);
  expect(pairs).toMatchObject([{ a: 2, b: 3, check: 'Bodies', volume: expect.closeTo(1 / 6, 6) }]);
  expect(folder.read('o.csv')).toContain('top/frame/body 2');
  writeFileSync(folder.path('last.json'), stdout);
  expect((await folder.run(...args, '--baseline', 'last.json', '--html', 'o.html')).status).toBe(0);
});

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import { checkRules, RulesError } from 'solidhit/clash';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { checkout } from '../support/node-process.js';

const schema = createRequire(import.meta.url)('solidhit/clash-rules.schema.json');
const fitsSchema = new Ajv().compile(schema);
const read = (path) => readFileSync(join(checkout, path), 'utf8');

/** Null if the fault is in a name that one part gives another, which no schema can see. */
function fitsReader(rules) {
  try {
    checkRules(rules);
    return true;
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    return /no set named|earlier check|by itself/.test(error.message) ? null : false;
  }
}

const FULL = {
  $schema: 'schema.json',
  sets: {
    a: { file: 'f', class: ['c'], storey: 1, system: 's', name: 'n', id: 'i', exclude: {} },
    b: ['a', { assembly: 'p' }],
  },
  except: ['host', { within: 'a' }],
  checks: [
    { name: 'one', between: ['a', ['b']], tolerance: '1 mm', clearance: 0, minVolume: '1 L' },
    { name: 'two', within: {}, except: [{ between: ['a', {}] }], optional: true },
    { name: 'three', bodiesOf: 'a' },
  ],
};
// prettier-ignore
const VALUES = [
  undefined, null, true, 0, 2.5, -1, '', 'a', 'no', [], ['a'], ['a', 'a'], ['a', 'a', 'a'], [[]], [['a']],
  {}, { name: 'a' }, { within: 'a' }, 'sameAssembly', 'sameSystem', 'sameFile', 'samefile', ['host'],
  '5', '1e-3', '+.5E1MM', ' 5. m ', '-1 mm', '1,5 mm', '5 µm', '5 μm', '1 km', '1 dm', '1 cm', '2 in',
  '1 Ft', '1 yd', '5 mms', 'mm', '5 cm3', '5 m^3', '5 in³', '5 m^³', '5 m2', '5 mL', '5 l', '5 l3', '0x10',
];
// prettier-ignore
const KEYS = [
  'sets', 'checks', 'except', 'name', 'between', 'within', 'bodiesOf', 'minVolume', 'exclude', 'typo',
];

function* pathsIn(value, path = []) {
  if (typeof value !== 'object') return;
  const more = Array.isArray(value) ? [value.length] : KEYS;
  for (const key of new Set([...Object.keys(value), ...more])) {
    yield [...path, key];
    yield* pathsIn(value[key], [...path, key]);
  }
}

test('the schema and the reader agree on every change of one value', () => {
  const verdicts = { true: 0, false: 0, null: 0 };
  const disagreements = [];
  for (const path of pathsIn(FULL)) {
    for (const value of VALUES) {
      const changed = structuredClone(FULL);
      path.slice(0, -1).reduce((at, key) => at[key], changed)[path.at(-1)] = value;
      const rules = JSON.parse(JSON.stringify(changed));
      const fits = fitsReader(rules);
      verdicts[fits]++;
      if (fits !== null && fits !== fitsSchema(rules)) disagreements.push({ path, value, fits });
    }
  }
  expect(disagreements).toEqual([]);
  expect(Math.min(verdicts.true, verdicts.false)).toBeGreaterThan(500);
});

test("the example and the manual's rules fit both", () => {
  const example = parse(read('examples/clash-rules.yaml'));
  const blocks = [...read('docs/rules.md').matchAll(/^```yaml\r?\n(.*?)^```/gms)];
  expect(blocks.length).toBeGreaterThan(3);
  for (const [, text] of [[null, '{}'], ...blocks]) {
    const { sets, ...block } = parse(text) ?? {};
    const rules = { ...example, ...block, sets: { ...example.sets, ...sets } };
    expect([fitsSchema(rules), fitsReader(rules)], text).toEqual([true, true]);
  }
});

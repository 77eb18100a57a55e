import { statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { box, sphere } from '../support/meshes.js';
import { checkout } from '../support/node-process.js';
import { withLostParts } from '../cli/lost-parts.js';
import { at, copiesOf, folder, report, write } from './report-files.js';
import {
  chosenNames,
  coloursOf,
  openReport,
  rowsOf,
  settled,
  withoutWebGl,
} from './report-page.js';

describe('a report with every relation', () => {
  let path, pairs;
  beforeAll(() => {
    const nodes = [
      ...[at('beam 10', 0, 0, 0), at('Duct', 0.3, 0.2, 0.1)],
      ...[at('beam 9', 3, 0, 0), at('pipe', 3.9, 0.2, 0.1)],
      ...[at('case', 6, 0, 0), { ...at('washer', 6, 0, 0), scale: [0.2, 0.2, 0.2] }],
      ...[at('post', 0, 3, 0), at('post', 0, 3, 0)],
      ...[at('rail', 3, 3, 0), at('tray', 4.2, 3, 0)],
      ...[at('slab', 7, 3, 0), at('wall', 8, 3, 0)],
    ];
    ({ path, pairs } = report(copiesOf(box(), nodes), '--clearance', '0.25'));
  });

  it('counts, filters and sorts the pairs', async () => {
    const page = await openReport(path);
    expect(await page.textContent('#verdict')).toBe('4 clashes 1 pair too close');
    expect(await page.locator('#kinds button:visible').allTextContents()).toEqual([
      'Overlapping 2',
      'Inside 1',
      'Duplicate 1',
      'Too close 1',
      'Touching 1',
    ]);
    const worstFirst = await rowsOf(page);
    await page.selectOption('#order', 'mildest');
    expect(await rowsOf(page)).toEqual(worstFirst.toReversed());
    await page.selectOption('#order', 'name');
    expect(await rowsOf(page)).toEqual([
      ['beam 9', 'pipe', 'Overlapping'],
      ['beam 10', 'Duct', 'Overlapping'],
      ['post #1', 'post #2', 'Duplicate'],
      ['rail', 'tray', 'Too close'],
      ['washer', 'case', 'Inside'],
    ]);

    await page.fill('#search', 'duct BEAM');
    expect(await rowsOf(page)).toEqual([['beam 10', 'Duct', 'Overlapping']]);
    await page.fill('#search', 'gltf');
    expect(await rowsOf(page)).toEqual([]);
    await page.fill('#search', 'wall');
    expect(await rowsOf(page)).toEqual([]);
    await page.click('#kinds .touching');
    expect(await rowsOf(page)).toEqual([['slab', 'wall', 'Touching']]);
  });

  it('colours a chosen pair, and draws its cuts or its gap', async () => {
    const page = await openReport(path);
    expect((await coloursOf(page)).amber).toBeLessThan(200);
    await page.click('#kinds .touching');
    for (const [name, label, hasLines] of [
      ['Duct', /^[\d.]+ m deep$/, true],
      ['washer', /^Inside$/, false],
      ['post', /^Duplicate$/, false],
      ['tray', /^0\.2 m gap$/, true],
      ['slab', /^Touching$/, true],
    ]) {
      await page.click(`.row:has-text("${name}")`);
      const { blue, amber, red } = await coloursOf(page);
      expect(Math.min(blue, amber), name).toBeGreaterThan(2000);
      expect(red > 20, name).toBe(hasLines);
      expect(await page.textContent('#pin')).toMatch(label);
      expect(await page.textContent('#card')).toContain(name);
    }
  });

  it('flies to a pair by keyboard or link, and then rests', async () => {
    const keyOf = (relation) => pairs.find((pair) => pair.relation === relation).key;
    const hash = `#pair=${keyOf('duplicate')}`;
    const page = await openReport(path, { reducedMotion: 'no-preference', hash });
    expect(await chosenNames(page)).toEqual(['post #1', 'post #2']);
    await page.press('#list', 'End');
    expect(await chosenNames(page)).toEqual(['rail', 'tray']);
    await page.waitForURL(new RegExp(`#pair=${keyOf('apart')}$`));
    await settled(page);
    expect(await page.isVisible('#pin-label')).toBe(true);
    await page.press('#list', 'Escape');
    await settled(page);
    expect(
      await page.locator('#card:visible, #pin-label:visible, [aria-selected=true]').count(),
    ).toBe(0);
  });

  it('lists the pairs without WebGL', async () => {
    const page = await openReport(path, { before: withoutWebGl });
    expect(await page.textContent('#stage-message')).toContain('no WebGL');
    await page.click('.row:has-text("washer")');
    expect(await page.textContent('#card h2')).toContain('Inside');
  });

  it('fits a narrow screen, in either theme', async () => {
    const viewport = { width: 360, height: 720 };
    const page = await openReport(path, { viewport, colorScheme: 'dark' });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    expect(await background()).not.toBe('rgb(255, 255, 255)');
    await page.click('#theme');
    expect(await background()).toBe('rgb(255, 255, 255)');
  });

  it('has a policy that allows no address', async () => {
    const page = await openReport(path);
    const policy = await page.getAttribute('[http-equiv=Content-Security-Policy]', 'content');
    const sources = policy.split('; ').flatMap((rule) => rule.split(' ').slice(1));
    expect(policy).toContain("default-src 'none'");
    for (const source of sources)
      expect(source).toMatch(/^('none'|'sha256-.+'|'wasm-unsafe-eval'|data:)$/);
  });
});

it('chooses the pair whose dot is clicked, wherever the model is turned', async () => {
  const nodes = [at('case', 0, 0, 0), { ...at('grain', 0, 0, 0), scale: [0.01, 0.01, 0.01] }];
  const page = await openReport(report(copiesOf(box(), nodes)).path);
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  const middle = [x + width / 2, y + height / 2];
  await page.click('#up');
  await page.mouse.move(middle[0] - 80, middle[1]);
  await page.mouse.down();
  await page.mouse.move(...middle);
  await page.mouse.up();
  await settled(page);
  expect(await page.isVisible('#card')).toBe(false);
  await page.mouse.click(...middle);
  expect(await page.textContent('#card')).toContain('grain');
});

it('draws the same picture 5,000 km away, mirrored, and a million times smaller', async () => {
  const pictureOf = async (shift, mirror, size) => {
    const sheared = [mirror, 0.4 * mirror, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0].map((n) => n * size);
    const nodes = [
      { name: 'a', matrix: [...sheared, shift, 0, shift, 1] },
      {
        ...at('b', shift + 0.4 * size, 0.3 * size, shift + 0.2 * size),
        scale: [0.7 * size, 0.7 * size, 0.7 * size],
      },
    ];
    const { path, pairs } = report(copiesOf(box(), nodes));
    return coloursOf(await openReport(path, { hash: `#pair=${pairs[0].key}` }));
  };
  const expected = await pictureOf(0, 1, 1);
  for (const variant of [
    [5e6, -1, 1],
    [0, 1, 1e-6],
  ]) {
    for (const [colour, count] of Object.entries(await pictureOf(...variant))) {
      expect(count / expected[colour], `${colour} in ${variant}`).toBeCloseTo(1, 1);
    }
  }
});

it('keeps names as text', async () => {
  const names = [
    '</script><script>document.title = "run"</script>',
    '<!--',
    '<b id="bold">$& 柱 عمود',
    '<!-- data -->',
  ];
  const nodes = names.map((name, i) => at(name, 0.7 * i, 0.1 * i, 0));
  const page = await openReport(report(copiesOf(box(), nodes, "&lt;$'.gltf")).path);
  await page.uncheck('#grouped');
  expect(new Set((await rowsOf(page)).flatMap(([a, b]) => [a, b]))).toEqual(new Set(names));
  await page.click('.row:has-text("bold")');
  expect(await page.textContent('#card')).toContain(names[2]);
  expect(await page.textContent('#card')).not.toContain(folder);
  expect(await page.locator('#bold').count()).toBe(0);
  expect(await page.title()).toContain("&lt;$'.gltf");
});

it('says when nothing clashes, and then lists what touches', async () => {
  const apart = report(copiesOf(box(), [at('a', 0, 0, 0), at('b', 2, 0, 0)]));
  const touching = report(copiesOf(box(), [at('a', 0, 0, 0), at('b', 1, 0, 0)]));
  for (const [{ path }, rows] of [
    [apart, []],
    [touching, [['a', 'b', 'Touching']]],
  ]) {
    const page = await openReport(path);
    expect(await page.textContent('#verdict')).toBe('No clashes');
    expect(await rowsOf(page)).toEqual(rows);
    expect(await page.isVisible('#stage-message')).toBe(false);
  }
});

it('lists at once the parts that touch where two sets must keep a clearance', async () => {
  const others = copiesOf(box(), [at('flush', 1, 0, 0), at('near', -1.1, 0, 0)]);
  const options = ['--against', others, '--clearance', '0.25', '--tolerance', '2mm'];
  const page = await openReport(report(copiesOf(box(), [at('a', 0, 0, 0)]), ...options).path);
  await page.uncheck('#grouped');
  expect(await page.textContent('#verdict')).toContain('1 pair with no clearance');
  expect(await rowsOf(page)).toEqual([
    ['a', 'flush', 'Touching'],
    ['a', 'near', 'Too close'],
  ]);
  await page.click('.row:has-text("flush")');
  expect(await page.textContent('#card')).toContain('tolerance 0.002 m');
});

it('names what was left out, and shows the warnings', async () => {
  const model = write('lost.3mf', withLostParts([0, 2000], ['<b>Duct</b>']));
  const { path, warnings } = report(model, '--ignore', 'Typo');
  const page = await openReport(path);
  expect(await page.textContent('#verdict')).toBe('Incomplete check 1 omission');
  expect(await page.innerText('#omitted li')).toMatch(/^<b>Duct<\/b> \(lost\.3mf\): ./);
  expect(await page.locator('#warnings li').allTextContents()).toEqual(
    warnings.map((warning) => warning.replace(model, 'lost.3mf')),
  );
  expect(warnings.at(-1)).toContain('"Typo" matches no part');
});

it('shows the sample assembly as the JSON has it', async () => {
  const { path, parts, pairs, groups } = report(
    join(checkout, 'examples/pump-skid.3mf'),
    '--clearance',
    '10mm',
  );
  const page = await openReport(path);
  const surfaces = parts.filter(({ solid }) => !solid).map(({ name }) => name);
  expect(surfaces).not.toEqual([]);
  expect(await page.locator('#surfaces li').allTextContents()).toEqual(surfaces);
  const listed = pairs.filter(({ relation }) => relation !== 'touching');
  expect(await page.textContent('#count')).toBe(
    `${listed.length} of ${pairs.length} pairs, in ${groups.length} groups`,
  );
});

it('stores a shared mesh once, and keeps only the rows in sight', async () => {
  const chain = (length) => Array.from({ length }, (_, i) => at(`ball ${i}`, 1.5 * i, 0, 0));
  const [short, long] = [2, 1200].map((length) => report(copiesOf(sphere(), chain(length))));
  expect(statSync(long.path).size - statSync(short.path).size).toBeLessThan(100 * 1200);

  const page = await openReport(long.path);
  await page.uncheck('#grouped');
  await page.selectOption('#order', 'name');
  await page.press('#list', 'End');
  const rows = await rowsOf(page);
  expect(rows.length).toBeLessThan(40);
  expect(rows.at(-1)).toEqual(['ball 1198', 'ball 1199', 'Overlapping']);
  const { blue, amber, red } = await coloursOf(page);
  expect(Math.min(blue, amber, red)).toBeGreaterThan(200);
});

// Finding a clash in the report, and coming back to it by a link.
import { beforeAll, describe, expect, it } from 'vitest';
import { box } from '../support/meshes.js';
import { at, copiesOf, DRAIN, globalId, house, LAYERS, report } from './report-files.js';
import {
  choose,
  chosenNames,
  coloursOf,
  isInSight,
  openReport,
  rowsOf,
  SCREENS,
  settled,
  showFilters,
  withoutWebGl,
} from './report-page.js';

let first, revised, long;

const keyOf = ({ parts, pairs }, name) =>
  pairs.find(({ a, b }) => parts[a].name === name || parts[b].name === name).key;

/** The first name of each pair's row, and "group" for a group's. */
const outline = async (page) =>
  (await rowsOf(page)).map((cells) => (cells.length === 1 ? 'group' : cells[0]));

const textsOf = (page, selector) => page.locator(selector).allTextContents();

beforeAll(() => {
  first = report(house());
  revised = report(house({ without: ['Screed'] }));
  const nameOf = (i) => `Joist ${i}${' of a long name'.repeat(i % 9)}`;
  const nodes = Array.from({ length: 300 }, (_, i) => [
    at(nameOf(i), 3 * i, 0, 0),
    at(`Hanger ${i}`, 3 * i + 0.1 + i / 400, 0, 0),
  ]);
  long = report(copiesOf(box(), nodes.flat()));
});

describe.for(SCREENS)('on a %s', ([, screen]) => {
  const open = (path, options) => openReport(path, { ...screen, before: withoutWebGl, ...options });

  it('ranks by volume, and opens a group', async () => {
    const page = await open(first.path);
    expect(await outline(page)).toEqual(['Screed', 'group', 'Sparren-1', 'Sparren-10']);
    const volumes = (await textsOf(page, '.row .measure')).map((text) => /[\d.]+ L/.exec(text)[0]);
    expect(volumes).toEqual(['40 L', '18 L', '12 L', '1 L']);

    await page.click('.row.group');
    expect((await rowsOf(page)).slice(2, 5)).toEqual(
      LAYERS.map((layer) => [DRAIN, layer, 'Overlapping']),
    );
    expect(await page.textContent('#card')).toContain('3 pairs · 4 parts · 18 L');
    await page.click('.row.group');
    expect(await rowsOf(page)).toHaveLength(4);

    await showFilters(page);
    await page.selectOption('#order', 'deepest');
    expect((await outline(page)).at(-1)).toBe('Screed');
  });

  it('shows whole names, and what each part is', async () => {
    const page = await open(first.path, { hash: `#pair=${keyOf(first, 'Brick')}` });
    expect(await chosenNames(page)).toEqual([DRAIN, 'Brick']);
    for (const side of ['a', 'b']) {
      expect(await isInSight(page, `[aria-selected=true] .part-${side}`)).toBe(true);
    }
    expect((await textsOf(page, '#card .part-a dd')).slice(0, 3)).toEqual([
      globalId('p'),
      'IfcPipeSegment',
      'Ground',
    ]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(
      screen.viewport.width,
    );
  });

  it('searches by whole name, exclusion and identity', async () => {
    const page = await open(first.path);
    for (const [query, found] of [
      ['Sparren-1', ['Sparren-1', 'Sparren-10']],
      ['"Sparren-1"', ['Sparren-1']],
      ['“sparren-1”', ['Sparren-1']],
      ['"Sparren-1', ['Sparren-1', 'Sparren-10']],
      ['Sparren-1 -Sparren-10', ['Sparren-1']],
      ['sparren -"Sparren-1" -', ['Sparren-10']],
      [globalId('a'), ['Sparren-1']],
      [globalId('A'), ['Sparren-10']],
      ['ifcpipe roof', ['Sparren-10']],
      ['"grid line C" brick', [DRAIN]],
      ['"(" [*', []],
    ]) {
      await page.fill('#search', query);
      expect(await outline(page), query).toEqual(found);
    }
  });

  it('filters by class and storey, and counts what each choice would list', async () => {
    const page = await open(first.path);
    await showFilters(page);
    await page.selectOption('#class', 'IfcPipeSegment');
    expect(await outline(page)).toEqual(['group', 'Sparren-10']);
    expect(await textsOf(page, '#storey option')).toEqual([
      'All storeys',
      'Ground (3)',
      'Roof (1)',
    ]);
    await page.selectOption('#storey', 'Roof');
    expect(await outline(page)).toEqual(['Sparren-10']);
    expect(await textsOf(page, '#class option')).toContain('IfcBeam (2)');

    await page.click('#clear-filters');
    await page.fill('#search', 'insulation');
    expect(await textsOf(page, '.toggles button:visible')).toEqual([
      'Overlapping 1',
      'Touching 2',
      'New 1',
    ]);
    expect(await page.textContent('#count')).toBe('1 of 8 pairs, in 1 group');
  });

  it('brings a linked row into sight, and keeps it there through sorting', async () => {
    const page = await open(long.path, { hash: `#pair=${keyOf(long, 'Hanger 224')}&groups=off` });
    expect(await isInSight(page, '[aria-selected=true]')).toBe(true);
    await showFilters(page);
    for (const order of ['mildest', 'name', 'worst']) {
      await page.selectOption('#order', order);
      await page.$eval('#list', (list) => list.scrollIntoView({ block: 'nearest' }));
      expect((await chosenNames(page))[1], order).toBe('Hanger 224');
      expect(await isInSight(page, '[aria-selected=true]'), order).toBe(true);
    }
    await page.$eval('#list', (list) => (list.scrollTop = list.scrollHeight));
    await expect.poll(() => isInSight(page, '.row:last-child')).toBe(true);
    expect((await rowsOf(page)).at(-1)[1]).toBe('Hanger 299');
  });

  it('copies a link that restores the view in a later run', async () => {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const page = await open(first.path, { permissions });
    await showFilters(page);
    await page.fill('#search', '-"a & b" sparren');
    await page.selectOption('#storey', 'Roof');
    await page.selectOption('#order', 'mildest');
    await page.click('#kinds .touching');
    await choose(page, 'Chimney');
    await page.click('#copy-link');
    await page.waitForSelector('text=Link copied');
    const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));

    const later = await open(revised.path, { hash });
    expect(await chosenNames(later)).toEqual(['Sparren-1', 'Chimney']);
    expect(await outline(later)).toEqual(['Sparren-10', 'Sparren-1']);
    expect(await later.inputValue('#search')).toBe('-"a & b" sparren');
    expect(await later.inputValue('#storey')).toBe('Roof');
    expect(await later.getAttribute('#kinds .touching', 'aria-pressed')).toBe('true');
  });

  it('says why a link opens nothing', async () => {
    for (const [hash, message] of [
      [`#pair=${keyOf(first, 'Screed')}`, 'The linked pair is not in this report'],
      ['#group=gone', 'The linked group is not in this report'],
      ['#2', 'only a row number'],
    ]) {
      const page = await open(revised.path, { hash });
      expect(await page.textContent('[role=alert]')).toContain(message);
      expect(await isInSight(page, '.notice')).toBe(true);
      expect(await page.locator('#card:visible, [aria-selected=true]').count()).toBe(0);
      await choose(page, 'Flue');
      expect(await page.textContent('[role=alert]')).toBe('');
    }
  });
});

it('lists a linked pair that the filters would hide, and survives a damaged link', async () => {
  const rest = 'class=Gone&order=%&up=x&camera=1_x&hide-kind=overlapping&open=';
  const page = await openReport(first.path, { hash: `#pair=${keyOf(first, 'Flue')}&${rest}` });
  expect(await outline(page)).toEqual(['Sparren-10']);
  expect(await page.textContent('#class :checked')).toBe('Gone (0)');
  expect((await coloursOf(page)).amber).toBeGreaterThan(1000);
});

it('keeps the camera and the up axis in the link', async () => {
  const page = await openReport(first.path, { hash: `#pair=${keyOf(first, 'Flue')}` });
  const before = await coloursOf(page);
  await page.click('text=Turn Y up');
  expect(await page.textContent('#up')).toBe('Turn Z up');
  await page.mouse.move(600, 200);
  await page.mouse.down();
  await page.mouse.move(680, 240);
  await page.mouse.up();
  await page.mouse.wheel(0, -600);
  await settled(page);
  await page.click('#copy-link');
  const moved = await coloursOf(page);
  expect(moved.amber / before.amber).not.toBeCloseTo(1, 1);

  const { hash } = new URL(await page.evaluate(() => location.href));
  const restored = await coloursOf(await openReport(first.path, { hash }));
  for (const colour of ['blue', 'amber'])
    expect(restored[colour] / moved[colour]).toBeCloseTo(1, 1);
});

it('shows all the parts of a chosen group', async () => {
  const { key } = first.groups.find(({ pairs }) => pairs.length === 3);
  const page = await openReport(first.path, { hash: `#group=${key}` });
  const { blue, amber, red } = await coloursOf(page);
  expect(Math.min(blue, amber, red)).toBeGreaterThan(100);
});

it('offers the link as text where it may not be copied', async () => {
  const before = () => delete Navigator.prototype.clipboard;
  const page = await openReport(first.path, { before });
  await choose(page, 'Flue');
  await page.click('#copy-link');
  expect(await page.inputValue('.notice input:focus')).toContain(`#pair=${keyOf(first, 'Flue')}`);
});

it('is a tree to the keyboard and to a screen reader', async () => {
  const page = await openReport(first.path, { before: withoutWebGl });
  const active = () =>
    page.$eval('[role=tree]', (tree) => {
      const row = document.getElementById(tree.getAttribute('aria-activedescendant'));
      return [row.ariaLevel, `${row.ariaPosInSet}/${row.ariaSetSize}`, row.ariaExpanded];
    });
  for (const [key, expected] of [
    ['ArrowDown', ['1', '1/4', null]],
    ['ArrowDown', ['1', '2/4', 'false']],
    ['ArrowRight', ['1', '2/4', 'true']],
    ['ArrowRight', ['2', '1/3', null]],
    ['ArrowDown', ['2', '2/3', null]],
    ['ArrowLeft', ['1', '2/4', 'true']],
    ['ArrowLeft', ['1', '2/4', 'false']],
    ['End', ['1', '4/4', null]],
  ]) {
    await page.press('#list', key);
    expect(await active(), key).toEqual(expected);
  }
  const row = page.getByRole('treeitem', {
    name: 'Sparren-10 overlaps Flue · 1 L',
    selected: true,
  });
  expect(await row.count()).toBe(1);

  for (const key of ['Tab', 'End', 'Tab', 'x', 'Escape', 'ArrowUp']) await page.keyboard.press(key);
  expect(await textsOf(page, '.row:last-child .badge')).toEqual(['Note', 'Accepted']);
  expect(await chosenNames(page)).toEqual(['Sparren-1', 'Chimney']);
});

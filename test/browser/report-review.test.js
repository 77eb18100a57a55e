// Statuses and notes in the report: keeping them, and handing them on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { idsOf, readTopics, textsOf } from '../clash/bcf-files.js';
import { box } from '../support/meshes.js';
import { at, copiesOf, folder, globalId, house, report, reportAt, write } from './report-files.js';
import {
  choose,
  chosenNames,
  coloursOf,
  countColours,
  downloadBy,
  openReport,
  reload,
  rowsOf,
  SCREENS,
  showFilters,
  withoutWebGl,
} from './report-page.js';

const NOTE = '<b>Sleeve</b> & "seal"\n穴 😀';

let model, first;
beforeAll(() => {
  model = house();
  first = report(model);
});

const open = (path, options) => openReport(path, { before: withoutWebGl, ...options });

async function mark(page, name, status, note) {
  await choose(page, name);
  if (status) await page.selectOption('#status', status);
  if (note !== undefined) await page.fill('#note', note);
}

async function marksOf(page, name) {
  await choose(page, name);
  return [await page.inputValue('#status'), await page.inputValue('#note')];
}

async function exportBaseline(page) {
  const { name, bytes } = await downloadBy(page, '#export-baseline');
  return write(name, bytes);
}

const twoBoxes = (name, x = 0.5) =>
  copiesOf(box(), [at('Bolt', 0, 0, 0), at('Plate', x, 0, 0)], name);

describe.for(SCREENS)('on a %s', ([, screen]) => {
  it('keeps a status and a note through a reload, and filters by them', async () => {
    const page = await open(first.path, screen);
    await mark(page, 'Flue', 'accepted', NOTE);
    await reload(page);
    expect(await marksOf(page, 'Flue')).toEqual(['accepted', NOTE]);
    expect(await marksOf(page, 'Chimney')).toEqual(['new', '']);
    expect(await page.textContent('#verdict')).toBe('6 clashes 1 accepted');

    await page.fill('#search', 'sleeve');
    expect(await rowsOf(page)).toEqual([['Sparren-10', 'Flue', 'Overlapping']]);
    await showFilters(page);
    await page.click('#statuses .accepted');
    expect(await rowsOf(page)).toEqual([]);
  });

  it('exports a baseline that the next run goes by', async () => {
    const page = await open(first.path, screen);
    await mark(page, 'Flue', 'accepted', NOTE);
    await mark(page, 'Screed', null, 'Lower the floor');
    await page.fill('#search', 'nothing is listed');
    const baseline = await exportBaseline(page);
    expect(baseline).toBe(first.path.replace('.html', '-baseline.json'));

    const next = report(house({ without: ['Screed'] }), '--baseline', baseline);
    expect(next.exit).toBe(0);
    expect(next.pairs.filter(({ note }) => note)).toMatchObject([
      { status: 'accepted', note: NOTE },
    ]);

    const later = await open(next.path, { ...screen, hash: `#pair=${next.resolved[0].key}` });
    expect(await later.textContent('#verdict')).toBe('5 clashes 4 active 1 accepted 1 resolved');
    expect(await later.textContent('[role=alert]')).toContain('The linked clash is resolved');
    expect(await chosenNames(later)).toEqual(['Screed', 'Floor']);
    expect(await marksOf(later, 'Screed')).toEqual(['resolved', 'Lower the floor']);
    expect(await marksOf(later, 'Flue')).toEqual(['accepted', NOTE]);
  });

  it('exports the listed groups as BCF, each with its own picture', async () => {
    const page = await openReport(first.path, screen);
    await mark(page, 'Flue', 'accepted', NOTE);
    await page.fill('#search', '-screed -brick');
    const view = await coloursOf(page);
    await page.click('#export-bcf');
    expect(await page.textContent('#bcf-message')).toMatch(/^3 topics/);
    const topics = readTopics((await downloadBy(page, '#bcf-save')).bytes);

    expect(topics.map(({ topic }) => topic.TopicStatus === 'Closed')).toEqual([false, false, true]);
    expect(idsOf(topics[0].views[0])).toContain(globalId('1'));
    expect(topics[2].comments[0].text).toContain(NOTE);
    const pictures = topics.map(({ snapshot }) => Buffer.from(snapshot).toString('base64'));
    expect(new Set(pictures).size).toBe(3);
    for (const picture of pictures) {
      const { blue, amber, red } = await page.evaluate(countColours, picture);
      expect(Math.min(blue, amber, red)).toBeGreaterThan(200);
    }
    const after = await coloursOf(page);
    for (const colour of ['blue', 'amber']) expect(after[colour] / view[colour]).toBeCloseTo(1, 2);
  });
});

it('writes the same topics as the command, also without a 3D view', async () => {
  const path = join(folder, 'command.bcf');
  const page = await open(report(twoBoxes(), '--bcf', path, '--bcf-version', '3.0').path);
  await page.click('#export-bcf');
  await page.selectOption('#bcf-version', '3.0');
  const { bytes } = await downloadBy(page, '#bcf-save');
  const essence = (archive) =>
    readTopics(archive).map(({ folder, topic, views }) => [folder, textsOf(topic, 'Title'), views]);
  expect(essence(bytes)).toEqual(essence(readFileSync(path)));
  expect(Object.keys(unzipSync(bytes))).toContain('extensions.xml');
});

it('names no folder in what it exports', async () => {
  const baseline = write('old/last.json', JSON.stringify(first));
  const page = await open(report(house({ without: ['Flue'] }), '--baseline', baseline).path);
  const { bytes } = await downloadBy(page, '#export-baseline');
  expect(JSON.parse(bytes).resolved).toHaveLength(1);
  expect(String(bytes)).not.toContain(folder);
});

it('marks the listed pairs of a group at once, but overwrites no note', async () => {
  const page = await open(first.path);
  await page.fill('#search', '-block');
  await page.click('.row.group');
  await page.selectOption('#status', 'accepted');
  await page.fill('#note', 'Core drilled');
  await page.fill('#search', '');
  expect(await page.inputValue('#status')).toBe('');
  expect(await page.isEditable('#note')).toBe(false);
  expect(await marksOf(page, 'Insulation')).toEqual(['accepted', 'Core drilled']);
  expect(await marksOf(page, 'Block')).toEqual(['new', '']);
});

it('keeps marks for a re-run at the same place, and shows notes whose clash is gone', async () => {
  const path = join(folder, 'weekly.html');
  const page = await open(reportAt(path, house({ name: 'house.ifc' })).path);
  await mark(page, 'Flue', 'active', 'Move it');
  await mark(page, 'Screed', null, 'Lower it');

  reportAt(path, house({ name: 'house.ifc', without: ['Screed'] }));
  await reload(page);
  expect(await page.locator('#orphans li').allTextContents()).toEqual([
    'Screed overlaps Floor: Lower it',
  ]);
  reportAt(path, house({ name: 'week-3/renamed.ifc' }));
  await reload(page);
  expect(await marksOf(page, 'Flue')).toEqual(['active', 'Move it']);
  expect(await marksOf(page, 'Screed')).toEqual(['new', 'Lower it']);
});

it("keeps marks out of another project's report, at another place or the same", async () => {
  const path = join(folder, 'shared.html');
  const page = await open(reportAt(path, twoBoxes('pump/model.gltf')).path);
  await mark(page, 'Bolt', 'accepted', 'Press fit');
  await reload(page);

  const elsewhere = await open(report(twoBoxes('fan/model.gltf')).path, { beside: page });
  expect(await marksOf(elsewhere, 'Bolt')).toEqual(['new', '']);
  expect(await elsewhere.textContent('[role=alert]')).toBe('');

  reportAt(path, twoBoxes('fan/model.gltf'));
  await reload(page);
  expect(await marksOf(page, 'Bolt')).toEqual(['new', '']);
  await page.click('text=Ignore');
  await reload(page);
  expect(await page.textContent('[role=alert]')).toBe('');

  reportAt(path, twoBoxes('pump/revised.gltf'));
  await reload(page);
  await page.click('text=Use them here');
  expect(await marksOf(page, 'Bolt')).toEqual(['accepted', 'Press fit']);
  await page.fill('#note', 'The revision has its own');

  reportAt(path, twoBoxes('pump/model.gltf', 0.6));
  await reload(page);
  expect(await marksOf(page, 'Bolt')).toEqual(['accepted', 'Press fit']);
  expect(await page.textContent('[role=alert]')).toBe('');
});

it('shares marks between tabs, and neither undoes the other', async () => {
  const left = await open(first.path);
  const right = await open(first.path, { beside: left });
  await mark(left, 'Flue', 'accepted');
  await mark(right, 'Flue', null, 'From the right');
  await mark(right, 'Chimney', 'active');
  for (const page of [left, right]) {
    await expect.poll(() => marksOf(page, 'Flue')).toEqual(['accepted', 'From the right']);
    await expect.poll(() => marksOf(page, 'Chimney')).toEqual(['active', '']);
  }
  await right.close();
  await reload(left);
  expect(await marksOf(left, 'Flue')).toEqual(['accepted', 'From the right']);
});

it('lets a later baseline change what was handed on, but not what was not', async () => {
  const path = join(folder, 'team.html');
  const page = await open(reportAt(path, model).path);
  await mark(page, 'Flue', 'accepted', 'Mine');
  await mark(page, 'Chimney', null, 'Draft');
  const baseline = JSON.parse((await downloadBy(page, '#export-baseline')).bytes);
  await page.fill('#note', 'Final');
  const rerun = async () => {
    reportAt(path, model, '--baseline', write('team.json', JSON.stringify(baseline)));
    await reload(page);
  };
  await rerun();
  const flue = baseline.pairs.find(({ note }) => note === 'Mine');
  Object.assign(flue, { status: 'active', note: 'Theirs' });
  await rerun();
  expect(await marksOf(page, 'Flue')).toEqual(['active', 'Theirs']);
  expect(await marksOf(page, 'Chimney')).toEqual(['active', 'Final']);
  expect(await page.textContent('#overruled')).toBe('In the baseline: Draft');
});

function refuseStorage() {
  Object.defineProperty(window, 'localStorage', {
    get() {
      throw new DOMException('Access is denied.', 'SecurityError');
    },
  });
}

function fillStorage() {
  for (let size = 2 ** 22; size >= 1; size /= 2) {
    try {
      localStorage.setItem(size, 'x'.repeat(size));
    } catch {
      // A smaller one may still fit.
    }
  }
}

it.for([
  ['refused', refuseStorage, 'does not let the page store'],
  ['full', fillStorage, 'storage is full'],
])('says when storage is %s, and loses nothing', async ([, before, message]) => {
  const page = await open(first.path, { before });
  await mark(page, 'Flue', 'accepted', NOTE);
  await expect.poll(() => page.textContent('[role=alert]')).toContain(message);

  const question = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  await (await question).dismiss();
  const { pairs } = JSON.parse((await downloadBy(page, '.notice button')).bytes);
  expect(pairs.filter(({ note }) => note)).toMatchObject([{ status: 'accepted', note: NOTE }]);
});

it('saves what was waiting once there is room, and passes over damaged entries', async () => {
  const page = await open(first.path);
  await page.evaluate(fillStorage);
  await mark(page, 'Flue', 'accepted');
  await page.waitForSelector('.notice');
  await page.evaluate(() => localStorage.clear());
  await mark(page, 'Chimney', 'active', 'Spoilt');
  await page.waitForSelector('.notice', { state: 'detached' });
  await reload(page);
  await page.evaluate(() => {
    for (const [key, value] of Object.entries(localStorage)) {
      if (value.includes('Spoilt')) localStorage.setItem(key, '{');
      if (value.includes('active')) localStorage.setItem(key, 'null');
    }
  });
  await reload(page);
  expect(await marksOf(page, 'Flue')).toEqual(['accepted', '']);
  expect(await marksOf(page, 'Chimney')).toEqual(['new', '']);
});

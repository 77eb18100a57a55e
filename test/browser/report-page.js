// Drives a report in Chromium as its reader would.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.js';

export const SCREENS = Object.entries({
  desktop: { viewport: { width: 1100, height: 720 } },
  phone: { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true },
});

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** Waits until the 3D view has drawn all that it means to, or has given up. */
export const settled = (page) => page.waitForSelector('canvas[aria-busy=false], .unavailable');

/**
 * Opens a report, in a browser that has stored nothing or else in a tab `beside` another page. The
 * test fails if the page logs an error or asks for anything but itself.
 */
export async function openReport(path, { hash = '', before, beside, ...options } = {}) {
  const context =
    beside?.context() ??
    (await browser.newContext({
      viewport: { width: 900, height: 720 },
      reducedMotion: 'reduce',
      ...options,
    }));
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url + hash);
  await settled(page);
  return page;
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Makes a page start with no 3D view, which is slow to draw in software. */
export const withoutWebGl = () => (HTMLCanvasElement.prototype.getContext = () => null);

export async function showFilters(page) {
  if (await page.isHidden('#filters')) await page.click('#show-filters');
}

/** The rows that exist: [name, name, relation] for a pair, and [title] for a group. */
export const rowsOf = (page) =>
  page.$$eval('.row', (rows) =>
    rows.map((row) =>
      [...row.querySelectorAll('.name, .kind, .title')].map((cell) => cell.textContent),
    ),
  );

export const chosenNames = (page) => page.locator('[aria-selected=true] .name').allTextContents();

/** Clicks the row of the pair that has a part of just this name. */
export const choose = (page, name) => page.click(`.row .name:text-is("${name}")`);

/** Whether all of an element is on the screen, with nothing cut off or laid over it. */
export const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 2, right - 2].flatMap((x) => [top + 2, bottom - 2].map((y) => [x, y]));
    return (
      corners.every((corner) => element.contains(document.elementFromPoint(...corner))) &&
      element.scrollWidth <= element.clientWidth &&
      element.scrollHeight <= element.clientHeight
    );
  });

/** The file that a click saves. */
export async function downloadBy(page, selector) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Runs in the page. The picture is read without a request, which its policy would forbid. */
export async function countColours(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, picture.width, picture.height);
  const counts = { blue: 0, amber: 0, red: 0 };
  for (let at = 0; at < data.length; at += 4) {
    const [r, g, b] = [data[at], data[at + 1], data[at + 2]];
    if (b > r + 60) counts.blue++;
    else if (r > g + 130) counts.red++;
    else if (r > b + 50 && g > b + 25) counts.amber++;
  }
  return counts;
}

/** How many pixels of the 3D view show the first part, the second, and cuts or dots. */
export async function coloursOf(page) {
  await settled(page);
  const showOverlays = (visibility) =>
    page.$$eval(
      '#stage > :not(canvas)',
      (all, to) => all.forEach(({ style }) => (style.visibility = to)),
      visibility,
    );
  await showOverlays('hidden');
  const picture = await page.locator('canvas').screenshot();
  await showOverlays('');
  return page.evaluate(countColours, picture.toString('base64'));
}

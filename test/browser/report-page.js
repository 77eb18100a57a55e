// Drives a report in Chromium as its reader would.
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';

/** Waits until the 3D view has drawn all that it means to, or has given up. */
export const settled = (page) => page.waitForSelector('canvas[aria-busy=false], .unavailable');

/** Opens a report. The test fails if the page logs an error or asks for anything but itself. */
export async function openReport(browser, path, { hash = '', before, ...options } = {}) {
  const page = await browser.newPage({
    viewport: { width: 900, height: 620 },
    reducedMotion: 'reduce',
    ...options,
  });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  if (before) await page.addInitScript(before);
  await page.goto(url + hash);
  await settled(page);
  return page;
}

/** The rows that exist, as [name, name, relation]. */
export const rowsOf = (page) =>
  page.$$eval('.row', (rows) =>
    rows.map((row) => [...row.querySelectorAll('.name, .kind')].map((cell) => cell.textContent)),
  );

/** Runs in the page. The picture is read without a request, which its policy would forbid. */
async function countColours(base64) {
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

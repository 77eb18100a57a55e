// Works the playground in Chromium as its user would.
import { openApp } from '../support/apps.js';

/** Waits until every model is loaded, every answer is fresh and the view is drawn. */
export const settled = (page) =>
  page.waitForFunction(() => !document.querySelector('[aria-busy=true]'), null, {
    timeout: 90_000,
  });

export async function openPlayground(browser, app, { preset, ...options } = {}) {
  const page = await openApp(browser, app, { viewport: { width: 780, height: 480 }, ...options });
  if (preset) await press(page, preset);
  await settled(page);
  return page;
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const choose = (page, name) => page.getByRole('radio', { name, exact: true }).check();
export const field = (page, name) => page.getByLabel(name, { exact: true });

export async function textOf(page, selector) {
  await settled(page);
  return page.textContent(selector);
}

export async function answersOf(page) {
  await settled(page);
  return page.$$eval('.answer', (rows) =>
    Object.fromEntries(rows.map((row) => [row.id, row.querySelector('.value').textContent])),
  );
}

/** The position and then the turn, as the fields show them. */
export const poseOf = (page, body) =>
  page.$$eval(`#body-${body} .pose input`, (inputs) =>
    inputs.slice(0, 6).map(({ valueAsNumber }) => valueAsNumber),
  );

/** `files` maps names to text or bytes. */
export async function drop(page, selector, files) {
  const encoded = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries)
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, encoded);
  await page.dispatchEvent(selector, 'drop', { dataTransfer });
  await settled(page);
}

/** Runs in the page. */
async function findColours(base64) {
  const picture = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
  context.drawImage(picture, 0, 0);
  const { data } = context.getImageData(0, 0, picture.width, picture.height);
  const tests = {
    a: (r, g, b) => b > r + 80 && g > r + 30,
    b: (r, g, b) => r > g + 20 && g > b + 70,
    cut: (r, g, b) => r > 200 && g < 50 && b < 100,
    move: (r, g, b) => g > r + 20 && g > b + 5,
    gap: (r, g, b) => r < 25 && g < 32 && b < 50,
    purple: (r, g, b) => r > g + 25 && b > g + 25,
  };
  const found = Object.entries(tests).map(([name, test]) => {
    const pixels = [];
    for (let at = 0; at < data.length; at += 4) {
      if (test(data[at], data[at + 1], data[at + 2])) pixels.push(at / 4);
    }
    const middle = pixels[pixels.length >> 1];
    const [x, y] = [middle % picture.width, Math.floor(middle / picture.width)];
    return [name, { count: pixels.length, x, y }];
  });
  return Object.fromEntries(found);
}

/** For each thing in the 3D view, how many pixels have its colour, and where one of them is. */
export async function look(page) {
  await settled(page);
  const clip = await page.locator('canvas').boundingBox();
  const picture = await page.screenshot({ clip, style: '#stage > :not(canvas) { opacity: 0 }' });
  const found = await page.evaluate(findColours, picture.toString('base64'));
  for (const spot of Object.values(found)) spot.y += clip.y;
  return found;
}

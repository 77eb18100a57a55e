import { afterAll, beforeAll, expect, it } from 'vitest';
import { openApp, serveApp } from '../support/apps.js';
import { launchChromium } from '../support/chromium.js';
import { field, press } from './playground-page.js';

let app;
let browser;

beforeAll(async () => {
  [app, browser] = await Promise.all([serveApp('playground'), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  await app?.close();
});

it('the yard is walked by keys and by touch, reset, and its motor turned', async () => {
  const page = await openApp(browser, app, {
    viewport: { width: 390, height: 720 },
    hasTouch: true,
  });
  const shows = (id, text) =>
    page.waitForSelector(`#${id}:text-is("${text}")`, { timeout: 90_000 });
  await page.getByRole('link', { name: 'Yard' }).click();
  await shows('paddle', '8 rpm');
  await field(page, 'Motor speed').fill('-20');
  await shows('paddle', '-20 rpm');

  // Away and a little to the right, which leads along the far fence and up the stairs.
  const { x, y, width } = await page.locator('#stick').boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x: x + 0.58 * width, y: y + 0.1 * width });
  await shows('ground', 'deck');
  await touch('touchEnd');

  await press(page, 'Reset');
  await shows('ground', 'floor');
  expect(await page.textContent('#pushed')).toBe('nothing');
  for (const key of ['ArrowDown', 'KeyD']) await page.keyboard.down(key);
  // Time passes between the keys. From the start with both held, the way is always the same.
  await press(page, 'Reset');
  await shows('pushed', 'crate');
});

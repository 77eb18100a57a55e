// Plays the game in Chromium with real keys and fingers, and reads only what the page shows.
import { openApp } from '../support/apps.js';

/** The longest frame that the game takes at its word. Software WebGL makes each one dear. */
const FRAME_MS = 250;

/** Frames come only when the test asks, so a slow machine plays the same game as a fast one. */
function holdFrames() {
  let [now, waiting] = [0, []];
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.nextFrame = (milliseconds) => {
    now += milliseconds;
    const due = waiting;
    waiting = [];
    for (const callback of due) callback(now);
  };
}

export async function openGame(browser, app, options) {
  const page = await openApp(browser, app, {
    suffix: '?seed=3',
    before: holdFrames,
    viewport: { width: 640, height: 360 },
    deviceScaleFactor: 0.25,
    ...options,
  });
  await play(page, 0.25);
  return page;
}

export async function play(page, seconds) {
  for (let passed = 0; passed < 1000 * seconds; passed += FRAME_MS)
    await page.evaluate((milliseconds) => window.nextFrame(milliseconds), FRAME_MS);
}

export async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await play(page, seconds);
  await page.keyboard.up(key);
}

export const hudOf = (page) =>
  page.evaluate(() => {
    const number = (text) => Number(text.replace(/\D/g, ''));
    const text = (id) => document.getElementById(id).textContent;
    return {
      mode: document.body.dataset.mode,
      score: number(text('score')),
      lives: document.querySelectorAll('#lives :not(.lost)').length,
      metres: number(text('sector').split('·')[1]),
    };
  });

export async function centreOf(page, name) {
  const { x, y, width, height } = await page.getByRole('button', { name }).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Gives a function that puts fingers down, moves them or lifts them all. */
export async function touchscreenOf(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}

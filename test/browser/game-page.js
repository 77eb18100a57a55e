// Plays the game in Chromium with real keys and fingers, and reads only what the page shows.
import { openApp } from '../support/apps.js';

/** The longest frame that the game takes at its word. */
const FRAME_MS = 250;

/**
 * Frames come only when the test asks, so a slow machine plays the same game as a fast one.
 * Software WebGL makes pixels dear, so triangles are drawn only for a test that looks at them.
 */
function holdFrames() {
  const waiting = [];
  let now = 0;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const gl = WebGL2RenderingContext.prototype;
  for (const name of [
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
  ]) {
    const draw = gl[name];
    gl[name] = function (...values) {
      if (window.isWatched) draw.apply(this, values);
    };
  }
  window.runFrames = (count, milliseconds) => {
    for (let i = 0; i < count; i++) {
      now += milliseconds;
      for (const callback of waiting.splice(0)) callback(now);
    }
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
  // Only the test's own limit, against hangs, depends on the machine's speed.
  page.setDefaultTimeout(0);
  await play(page, 0.25);
  return page;
}

export const play = (page, seconds) =>
  page.evaluate((run) => window.runFrames(...run), [(1000 * seconds) / FRAME_MS, FRAME_MS]);

/** Draws the present moment, and gives the colours of its pixels, each as [red, green, blue]. */
export const pixelsOf = (page) =>
  page.evaluate(() => {
    window.isWatched = true;
    window.runFrames(1, 0);
    window.isWatched = false;
    const view = document.getElementById('view');
    const pen = new OffscreenCanvas(view.width, view.height).getContext('2d');
    pen.drawImage(view, 0, 0);
    const { data } = pen.getImageData(0, 0, view.width, view.height);
    return Array.from({ length: data.length / 4 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  });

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

/** Gives a function that puts fingers down, moves them, or lifts those given or else all. */
export async function touchscreenOf(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ id, ...point })),
    });
}

// Every flight opens with three mines dead ahead, a ring, a level keyhole and then a tilted one.
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { serveApp } from '../support/apps.js';
import { launchChromium } from '../support/chromium.js';
import { centreOf, hold, hudOf, openGame, pixelsOf, play, touchscreenOf } from './game-page.js';

let app;
let browser;

beforeAll(async () => {
  [app, browser] = await Promise.all([serveApp('game'), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  await app?.close();
});

async function startGame(options) {
  const page = await openGame(browser, app, options);
  await page.keyboard.press('Enter');
  return page;
}

describe('with keys', () => {
  it('a hit costs a life, a restart gives it back, and steering avoids it', async () => {
    const page = await startGame();
    await play(page, 3);
    expect(await hudOf(page)).toMatchObject({ mode: 'playing', lives: 3 });
    await play(page, 1);
    expect(await hudOf(page)).toMatchObject({ lives: 2, score: 0 });

    for (const key of 'pr') await page.keyboard.press(key);
    await hold(page, 'ArrowLeft', 0.5);
    expect((await hudOf(page)).metres).toBeLessThan(10);
    await play(page, 4.5);
    expect(await hudOf(page)).toMatchObject({ lives: 3, score: 0 });
  });

  it('a shot scores, a keyhole is threaded, and a roll fits the next', async () => {
    const page = await startGame();
    await hold(page, 'Space', 1.5);
    expect(await hudOf(page)).toMatchObject({ score: 150, lives: 3 });
    await play(page, 8.5);
    expect(await page.textContent('#chain')).toBe('×3');
    expect((await hudOf(page)).score).toBe(150 + 100 + 2 * 250);
    await hold(page, 'q', 0.25);
    await play(page, 2.25);
    expect(await hudOf(page)).toMatchObject({ score: 750 + 3 * 250, lives: 3 });
  });

  it('pauses, by key and when the window loses focus', async () => {
    const page = await startGame();
    await play(page, 1);
    await page.keyboard.press('p');
    const paused = await hudOf(page);
    await hold(page, 'Space', 1);
    expect(await hudOf(page)).toEqual({ ...paused, mode: 'paused' });
    await page.getByRole('button', { name: 'Resume' }).click();
    await play(page, 0.5);
    expect((await hudOf(page)).metres).toBeGreaterThan(paused.metres);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    expect(await page.isVisible('#paused')).toBe(true);
  });

  it('ends with the last life, and remembers the best score and the mute', async () => {
    const page = await startGame({ reducedMotion: 'reduce' });
    await page.keyboard.press('m');
    await hold(page, 'Space', 1.5);
    await hold(page, 'ArrowUp', 0.5);
    for (let i = 0; i < 30 && (await hudOf(page)).mode === 'playing'; i++) await play(page, 1);
    const { mode, lives, score } = await hudOf(page);
    expect({ mode, lives }).toEqual({ mode: 'over', lives: 0 });
    expect(await page.textContent('#verdict')).toBe('New best');
    await page.getByRole('button', { name: 'Fly again' }).click();
    await play(page, 0.25);
    expect(await hudOf(page)).toMatchObject({ mode: 'playing', lives: 3, score: 0 });

    await page.reload();
    expect(await page.textContent('#title .best')).toBe(`Best ${score}`);
    expect(await page.getAttribute('#mute', 'aria-pressed')).toBe('true');
  });

  it('draws the scene, and over it the volumes and contacts when asked', async () => {
    const page = await startGame();
    await hold(page, 'Space', 1.5);
    await page.keyboard.press('v');
    await play(page, 6.5);
    const counts = [];
    for (let i = 0; i < 8; i++) {
      await play(page, 0.25);
      counts.push(Number(await page.textContent('#contacts')));
    }
    // Near misses have contacts too, so none of these cost a life.
    expect(Math.max(...counts)).toBeGreaterThan(0);
    expect((await hudOf(page)).lives).toBe(3);

    const pictures = {};
    for (const [name, key] of [
      ['obb', 'p'],
      ['cd', 'h'],
      ['plain', 'v'],
    ]) {
      await page.keyboard.press(key);
      pictures[name] = (await pixelsOf(page)).map(String);
    }
    const { obb, cd, plain } = pictures;
    const changes = (a, b) => a.filter((colour, i) => colour !== b[i]).length;
    expect(new Set(plain).size).toBeGreaterThan(1000);
    expect(changes(plain, (await pixelsOf(page)).map(String))).toBe(0);
    expect(changes(obb, plain)).toBeGreaterThan(200);
    expect(changes(cd, obb)).toBeGreaterThan(200);
  });

  it('switches the hierarchy and the broad phase in flight', async () => {
    const page = await startGame();
    await page.keyboard.press('v');
    const figures = [];
    for (const presses of [0, 1]) {
      for (const key of 'pr') await page.keyboard.press(key);
      await hold(page, 'Space', 1.5);
      for (let i = 0; i < presses; i++) for (const key of 'hb') await page.keyboard.press(key);
      await play(page, 4.5);
      // The ship is now inside the ring.
      await play(page, 0.5);
      expect(await page.textContent('#collision-time')).toMatch(/^\d+\.\d\d ms$/);
      figures.push({
        tests: Number(await page.textContent('#volume-tests')),
        hud: await hudOf(page),
      });
    }
    expect(await page.inputValue('#hierarchy')).toBe('cd');
    expect(await page.inputValue('#broad-phase')).toBe('axis-sort');
    const [obb, cd] = figures;
    expect(Math.min(obb.tests, cd.tests)).toBeGreaterThan(0);
    expect(cd.tests).not.toBe(obb.tests);
    expect(cd.hud).toEqual(obb.hud);

    for (let i = 0; i < 6; i++) {
      for (const key of 'hb') await page.keyboard.press(key);
      await play(page, 0.25);
    }
    expect(await hudOf(page)).toMatchObject({ mode: 'playing', lives: 3 });
    await page.keyboard.press('v');
    expect(await page.isVisible('#inspector')).toBe(false);
  });
});

describe.each([
  ['portrait', { width: 360, height: 640 }],
  ['landscape', { width: 640, height: 320 }],
])('with fingers, in %s', (_, viewport) => {
  it('fires while it steers, and pauses', async () => {
    const page = await openGame(browser, app, { viewport, hasTouch: true, isMobile: true });
    const touch = await touchscreenOf(page);
    await page.getByRole('button', { name: 'Fly' }).tap();

    // One shot takes the first mine. Without the drag, the second would take a life.
    const [thumb, fire] = [{ x: 150, y: 200 }, await centreOf(page, 'Fire')];
    await touch('touchStart', thumb, fire);
    await touch('touchMove', { x: 70, y: 200 }, fire);
    await touch('touchEnd');
    await play(page, 5);
    expect(await hudOf(page)).toMatchObject({ score: 50, lives: 3 });

    await page.getByRole('button', { name: 'Pause' }).tap();
    await page.getByRole('button', { name: 'Restart' }).tap();
    await touch('touchStart', fire);
    await play(page, 1.5);
    await touch('touchEnd');
    await play(page, 8.5);
    await touch('touchStart', await centreOf(page, 'Roll anticlockwise'));
    await play(page, 0.25);
    await touch('touchEnd');
    await play(page, 2.25);
    expect(await hudOf(page)).toMatchObject({ score: 1500, lives: 3 });
  });
});

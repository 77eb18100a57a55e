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

  it('shows no figures of other settings, or of an earlier time', async () => {
    const page = await startGame();
    await page.keyboard.press('v');
    const means = async () => (await page.locator('#inspector dd').allTextContents()).slice(0, 5);
    const press = (keys) => async () => {
      for (const key of keys) await page.keyboard.press(key);
    };
    for (const change of [
      press('h'),
      press('b'),
      press('vv'),
      press('rp'),
      () => page.selectOption('#budget', '1'),
    ]) {
      await play(page, 0.25);
      await page.keyboard.press('p');
      await page.selectOption('#depth', '1');
      expect(await means()).not.toContain('–');
      expect(await page.isVisible('#unmeasured')).toBe(false);
      await change();
      await play(page, 0.25);
      expect(await means()).toEqual(Array(5).fill('–'));
      expect(await page.isVisible('#unmeasured')).toBe(true);
      await page.keyboard.press('p');
    }
  });

  it('keeps and shows the higher score of another tab', async () => {
    const context = await browser.newContext({ viewport: { width: 320, height: 200 } });
    const tabs = { newPage: () => context.newPage() };
    const [first, second] = [await openGame(tabs, app), await openGame(tabs, app)];
    for (const page of [first, second]) await page.keyboard.press('Enter');
    await hold(first, 'Space', 1.5);
    await first.keyboard.press('p');
    await expect
      .poll(() => second.textContent('#paused .best'), { timeout: 20_000 })
      .toBe('Best 150');
    await second.keyboard.press('Space');
    await play(second, 1.5);
    await second.keyboard.press('p');
    expect((await hudOf(second)).score).toBe(50);
    await second.reload();
    expect(await second.textContent('#title .best')).toBe('Best 150');
  });

  it('waits while the WebGL context is lost, and then shows the same moment', async () => {
    const page = await startGame();
    await play(page, 1);
    const [before, picture] = [await hudOf(page), await pixelsOf(page)];
    const extension = await page.evaluateHandle(() =>
      document.getElementById('view').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await extension.evaluate((context) => context.loseContext());
    await expect.poll(() => page.isVisible('#no-picture'), { timeout: 20_000 }).toBe(true);
    for (const key of ['p', 'Escape', 'Enter', 'r']) {
      await page.keyboard.press(key);
      await play(page, 0.25);
      expect(await hudOf(page), key).toEqual({ ...before, mode: 'paused' });
    }
    expect(await page.getByRole('button').count()).toBe(0);

    await extension.evaluate((context) => context.restoreContext());
    await expect.poll(() => page.isVisible('#paused'), { timeout: 20_000 }).toBe(true);
    expect(await pixelsOf(page)).toEqual(picture);
    await page.keyboard.press('p');
    await play(page, 0.5);
    expect((await hudOf(page)).metres).toBeGreaterThan(before.metres);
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

describe('on a phone', () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

  it('takes each tap once, also while a finger steers, and that finger steers on', async () => {
    const page = await openGame(browser, app, phone);
    const touch = await touchscreenOf(page);
    await page.getByRole('button', { name: 'Fly' }).tap();
    await page.getByRole('button', { name: 'Mute' }).tap();
    const thumb = { x: 150, y: 420 };
    const tap = async (name, slide = 0) => {
      const finger = { ...(await centreOf(page, name)), id: 1 };
      await touch('touchStart', thumb, finger);
      finger.y += slide;
      if (slide) await touch('touchMove', thumb, finger);
      await touch('touchEnd', finger);
    };
    await touch('touchStart', thumb);
    expect(await page.getAttribute('#mute', 'aria-pressed')).toBe('true');
    await tap('Mute');
    expect(await page.getAttribute('#mute', 'aria-pressed')).toBe('false');
    await tap('Pause', 100);
    expect((await hudOf(page)).mode).toBe('playing');
    await tap('Pause');
    expect((await hudOf(page)).mode).toBe('paused');
    await tap('Resume');
    // Without the drag, a mine would take a life.
    await touch('touchMove', { ...thumb, x: 70 });
    await touch('touchEnd');
    await play(page, 5);
    expect(await hudOf(page)).toMatchObject({ mode: 'playing', lives: 3 });
  });

  it('puts no button where the roll and fire buttons were, or under the panel', async () => {
    const page = await openGame(browser, app, phone);
    const findMisplaced = () => {
      const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();
      const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      const misplaced = [];
      document.body.dataset.mode = 'playing';
      const pad = boxOf('#pad');
      for (const mode of ['paused', 'over']) {
        document.body.dataset.mode = mode;
        const taken = mode === 'paused' ? [pad, boxOf('#inspector'), boxOf('nav')] : [pad];
        for (const button of document.querySelectorAll(`#${mode} button`)) {
          const box = button.getBoundingClientRect();
          if (taken.some((other) => meet(box, other))) misplaced.push(button.textContent);
        }
      }
      return { misplaced, hasPad: pad.width > 0 };
    };
    for (const panel of ['closed', 'open']) {
      for (const sides of [
        [320, 568],
        [360, 640],
        [412, 915],
        [600, 960],
      ]) {
        for (const [width, height] of [sides, sides.toReversed()]) {
          await page.setViewportSize({ width, height });
          const found = await page.evaluate(findMisplaced);
          expect(found, `${width}×${height}, ${panel}`).toEqual({ misplaced: [], hasPad: true });
        }
      }
      await page.keyboard.press('v');
    }
  });
});

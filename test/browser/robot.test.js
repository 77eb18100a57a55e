import { afterAll, beforeAll, expect, it } from 'vitest';
import { openApp, serveApp } from '../support/apps.js';
import { launchChromium } from '../support/chromium.js';
import { answersOf, drop, field, look, press, textOf } from './playground-page.js';

let app;
let browser;

beforeAll(async () => {
  [app, browser] = await Promise.all([serveApp('playground'), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  await app?.close();
});

// With reduced motion a new path does not play by itself, which spares the frames.
const openRobot = () =>
  openApp(browser, app, {
    suffix: 'robot.html',
    viewport: { width: 390, height: 720 },
    hasTouch: true,
    reducedMotion: 'reduce',
  });

const placeOf = (page) =>
  page.$$eval('#place input', (inputs) => inputs.map(({ valueAsNumber }) => valueAsNumber));

async function place(page, position) {
  for (const [axis, value] of Object.entries(position)) {
    await field(page, `${axis} in metres`).fill(String(value));
  }
}

it('the arm is posed, its obstacles are moved, and its path is planned and played', async () => {
  const page = await openRobot();
  expect(await answersOf(page)).toMatchObject({ path: 'Free', hits: 'Nothing' });
  expect(await page.textContent('#path .time')).toMatch(/^[\d.]+ [µm]?s$/);

  // The selected obstacle is the amber one.
  const before = await placeOf(page);
  const { x, y } = (await look(page)).b;
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', { x, y });
  await touch('touchMove', { x: x - 25, y });
  await touch('touchEnd');
  const dragged = await placeOf(page);
  expect(dragged[1]).toBeLessThan(before[1] - 0.05);
  expect(dragged[2]).toBe(before[2]);
  await page.locator('canvas').press('PageUp');
  expect((await placeOf(page))[2]).toBeCloseTo(before[2] + 0.05);

  await field(page, 'waist').fill('0');
  expect(await field(page, 'waist').getAttribute('aria-valuetext')).toBe('0.0°');
  expect(await textOf(page, '#hits .detail')).toContain('hand and wall');
  await press(page, 'Set goal');
  await press(page, 'Plan');
  expect(await textOf(page, '#path')).toMatch(/No path.*goal.*wall/s);

  await press(page, 'place');
  await press(page, 'Set goal');
  await press(page, 'Plan');
  expect((await answersOf(page)).path).toBe('Free');
  await field(page, 'Place along the path').fill('90');
  await press(page, 'Play');
  await page.waitForSelector('#play:text-is("Play")');
  expect(await field(page, 'waist').getAttribute('aria-valuetext')).toBe('55.0°');

  // Where the hand is at the goal.
  await press(page, 'Add ball');
  await place(page, { x: 0.35, y: 0.5, z: 0.25 });
  expect(await textOf(page, '#path')).toMatch(/Blocked.*ball 2/s);
  await press(page, 'Remove');
  expect((await answersOf(page)).path).toBe('Free');
});

const TETRAHEDRON = 'v 0 0 0\nv .2 0 0\nv 0 .2 0\nv 0 0 .2\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n';
const SLIDER = `<robot name="&lt;i>lift">
  <link name="&lt;b>foot"><collision><geometry>
    <mesh filename="package://lift/meshes/foot.obj"/>
  </geometry></collision></link>
  <link name="head"><collision><geometry><sphere radius="0.05"/></geometry></collision></link>
  <joint name="rise" type="prismatic">
    <parent link="&lt;b>foot"/><child link="head"/><origin xyz="0 0 0.26"/><axis xyz="0 0 1"/>
    <limit lower="-0.1" upper="0.1" effort="1" velocity="1"/>
  </joint>
</robot>`;

it('a dropped robot replaces the arm only once it loads, and its names stay text', async () => {
  const page = await openRobot();
  await answersOf(page);
  const xacro = '<robot name="x" xmlns:xacro="http://ros.org/wiki/xacro"><xacro:arm/></robot>';
  await drop(page, 'body', { 'arm.urdf.xacro': xacro });
  expect(await page.textContent('#load-error')).toContain('xacro');
  await drop(page, 'body', { 'lift.urdf': SLIDER });
  expect(await page.textContent('#load-error')).toContain('package://lift/meshes/foot.obj');
  expect(await page.textContent('#robot-name')).toBe('Heron');

  await drop(page, 'body', { 'foot.obj': TETRAHEDRON });
  expect(await page.textContent('#load-error')).toBe('');
  expect(await page.textContent('#robot-name')).toBe('<i>lift');
  expect((await answersOf(page)).gap).toBe('10.0 mm');
  await field(page, 'rise').fill('-20');
  expect(await textOf(page, '#hits .detail')).toBe('<b>foot and head');
  await press(page, 'Allow self-contacts');
  expect((await answersOf(page)).hits).toBe('Nothing');

  // With one joint, there is no way round.
  await place(page, { x: 0, y: 0, z: 0.26 });
  for (const [end, rise] of Object.entries({ start: '-95', goal: '95' })) {
    await field(page, 'rise').fill(rise);
    await press(page, `Set ${end}`);
  }
  await press(page, 'Plan');
  expect(await textOf(page, '#path')).toMatch(/No path\s*None was found/);
});

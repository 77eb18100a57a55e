import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { stepText } from '../io/cad/files.js';
import { referring } from '../io/cad/step-references.js';
import { collada, geometry, polylist } from '../io/collada.js';
import { serveApp } from '../support/apps.js';
import { launchChromium } from '../support/chromium.js';
import { box, flip } from '../support/meshes.js';
import { checkout } from '../support/node-process.js';
import {
  answersOf,
  choose,
  drop,
  field,
  look,
  openPlayground,
  poseOf,
  press,
  settled,
  textOf,
} from './playground-page.js';

let app;
let browser;

beforeAll(async () => {
  [app, browser] = await Promise.all([serveApp('playground'), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  await app?.close();
});

const open = (preset, options) => openPlayground(browser, app, { preset, ...options });

const withoutWebGl = () => (HTMLCanvasElement.prototype.getContext = () => null);

function objOf({ positions, indices }) {
  const lines = (key, values) =>
    Array.from(
      { length: values.length / 3 },
      (_, i) => `${key} ${values.slice(3 * i, 3 * i + 3).join(' ')}\n`,
    ).join('');
  return (
    lines('v', positions) +
    lines(
      'f',
      indices.map((index) => index + 1),
    )
  );
}

describe('the answers', () => {
  it('have a lesson only while the example is as it was set', async () => {
    const page = await open('Equal walls', { before: withoutWebGl });
    for (const name of ['B position x', 'A turn y', 'A scale', 'Tolerance, units']) {
      expect(await page.textContent('#lesson')).toContain('overlap by 0.05');
      await field(page, name).fill('3');
      expect(await page.textContent('#lesson'), name).toMatch(/^Pick an example/);
      await press(page, 'Equal walls');
      expect(await answersOf(page)).toMatchObject({ relation: 'Overlapping' });
    }
  });

  it('bear out each example', async () => {
    const page = await open();
    const none = { cut: 'None', move: 'None' };
    for (const [preset, expected] of Object.entries({
      Flush: { relation: 'Touching', gap: '0 units', move: 'None' },
      'Equal walls': { relation: 'Overlapping', move: '0.05 units' },
      'Linked rings': {
        relation: 'Apart',
        gap: expect.stringMatching(/^0\.(39\d+|4) units$/),
        ...none,
      },
      Inside: { relation: 'B inside A', gap: '0 units', cut: 'None' },
      'Ball in a bowl': { relation: 'Overlapping' },
      'Knot and gear': { relation: 'Overlapping' },
    })) {
      await press(page, preset);
      expect(await answersOf(page), preset).toMatchObject(expected);
      expect(await page.textContent('#verdict')).toBe(expected.relation);
    }
    const times = await page.locator('.time').allTextContents();
    expect(times).toEqual(Array(4).fill(expect.stringMatching(/^[\d.]+ [µm]?s$/)));
  });

  it('are drawn, can be hidden, and the move can be applied', async () => {
    const page = await open();
    const before = await look(page);
    for (const thing of ['a', 'b', 'cut', 'move'])
      expect(before[thing].count, thing).toBeGreaterThan(50);
    await field(page, 'Draw the cut curve').uncheck();
    await field(page, 'Draw the separating move').uncheck();
    expect(await look(page)).toMatchObject({ cut: { count: 0 }, move: { count: 0 } });

    const [from, { move }] = [await poseOf(page, 'B'), await answersOf(page)];
    await press(page, 'Move B');
    expect(await answersOf(page)).toMatchObject({ relation: 'Touching', move: 'None' });
    const to = await poseOf(page, 'B');
    expect(Math.hypot(...[0, 1, 2].map((i) => to[i] - from[i]))).toBeCloseTo(parseFloat(move), 2);

    await press(page, 'Linked rings');
    const witness = (await look(page)).gap.count;
    await field(page, 'Draw the distance').uncheck();
    expect(witness - (await look(page)).gap.count).toBeGreaterThan(20);
  });

  it('follow the fields and the tolerance, and ignore bad numbers', async () => {
    const page = await open('Equal walls');
    expect(await textOf(page, '#relation .detail')).toBe('At least 0.05 units deep');
    await page.fill('#tolerance', '0.06');
    expect(await answersOf(page)).toMatchObject({ relation: 'Touching' });
    await page.fill('#tolerance', '');
    await field(page, 'B position x').fill('1.5');
    expect(await answersOf(page)).toMatchObject({ relation: 'Apart', gap: '0.5 units' });
    await field(page, 'B position x').press('ArrowUp');
    await field(page, 'B turn z').fill('90');
    await field(page, 'B scale').fill('0.5');
    expect(await answersOf(page)).toMatchObject({ gap: '1.175 units' });
    for (const [name, text] of [
      ['B scale', '0'],
      ['B position y', '1e300'],
      ['Tolerance, units', '-1'],
    ]) {
      await field(page, name).fill(text);
      expect(await field(page, name).getAttribute('aria-invalid')).toBe('true');
      expect(await answersOf(page)).toMatchObject({ relation: 'Apart', gap: '1.175 units' });
    }
  });

  it('are exact for primitives, and come without WebGL too', async () => {
    const page = await open('Equal walls', { before: withoutWebGl });
    expect(await page.isVisible('#no-webgl')).toBe(true);
    await page.selectOption('#body-A select', 'sphere');
    // Off every vertex of the sphere's mesh. The shapes' centres are 1.95 apart.
    await field(page, 'A turn z').fill('4');
    for (const [sample, gap] of Object.entries({
      sphere: '0.95',
      box: '0.95',
      capsule: '1.1',
      cylinder: '0.95',
      cone: '1.032',
    })) {
      await page.selectOption('#body-B select', sample);
      expect(await answersOf(page), sample).toMatchObject({ gap: `${gap} units` });
    }
  });
});

describe('handling', () => {
  it('a mouse moves and turns a shape, and orbits from the background', async () => {
    const page = await open('Equal walls');
    const dragBy = async ({ x, y }, across, down) => {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + across, y + down, { steps: 2 });
      await page.mouse.up();
    };
    const { a } = await look(page);
    await dragBy({ x: a.x, y: a.y }, -40, 0);
    expect(await page.isChecked('#select-A')).toBe(true);
    expect(await answersOf(page)).toMatchObject({ relation: 'Apart' });
    const moved = await poseOf(page, 'A');
    expect(moved[0]).toBeLessThan(-1.2);
    expect(await poseOf(page, 'B')).toEqual([0.95, 0, 0, 0, 0, 0]);

    await choose(page, 'Turn');
    await dragBy((await look(page)).a, 40, 0);
    const turned = await poseOf(page, 'A');
    expect(turned.slice(0, 3)).toEqual(moved.slice(0, 3));
    expect(turned[4]).toBeGreaterThan(15);

    const seen = await look(page);
    await dragBy({ x: 20, y: 70 }, 60, 0);
    expect((await look(page)).b).not.toEqual(seen.b);
    expect(await poseOf(page, 'A')).toEqual(turned);
  });

  it('keys select, move and turn', async () => {
    const page = await open('Flush');
    for (const key of ['ArrowUp', 'ArrowRight', 'ArrowRight']) await page.press('canvas', key);
    expect(await answersOf(page)).toMatchObject({ relation: 'Apart', gap: '0.05 units' });
    for (const key of ['a', 'PageUp', 'Shift+ArrowRight']) await page.press('canvas', key);
    expect(await poseOf(page, 'A')).toEqual([0, 0, -0.05, 0, 5, 0]);
    expect(await poseOf(page, 'B')).toEqual([0.1, 0.05, 0, 0, 0, 0]);
  });

  it('a finger moves a shape on a narrow screen, where nothing sticks out', async () => {
    const page = await open('Flush', { viewport: { width: 340, height: 640 }, hasTouch: true });
    const { x, y } = (await look(page)).b;
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x, y });
    await touch('touchMove', { x: x + 50, y: y - 50 });
    await touch('touchEnd');
    await expect
      .poll(async () => (await answersOf(page)).relation, { timeout: 20_000 })
      .toBe('Apart');
    await choose(page, 'Hierarchy');
    const overflow = await page.$$eval('html, #panels', (all) =>
      all.map((one) => one.scrollWidth - one.clientWidth),
    );
    expect(overflow).toEqual([0, 0]);
  });
});

describe('files', () => {
  it('two become A and B, and keep their precision in far-off coordinates', async () => {
    const page = await open('Flush');
    await drop(page, 'canvas', {
      'left.obj': objOf(box({ size: 100, centre: [5e6, 0, 0] })),
      'right.obj': objOf(box({ size: 100, centre: [5e6 + 100.01, 0, 0] })),
    });
    for (const button of await page.locator('.as-saved').all()) await button.click();
    expect(await answersOf(page)).toMatchObject({ gap: '0.01 units', relation: 'Touching' });
    const { a, b } = await look(page);
    expect(Math.min(a.count, b.count)).toBeGreaterThan(1000);
  });

  it('a glTF needs its side file, and a mirrored part stays solid', async () => {
    const page = await open('Flush');
    const { positions, indices } = box();
    const [points, corners] = [new Float32Array(positions), new Uint32Array(indices)].map(
      ({ buffer }) => Buffer.from(buffer),
    );
    const gltf = JSON.stringify({
      asset: { version: '2.0' },
      nodes: [{ mesh: 0 }, { mesh: 0, translation: [2, 0, 0], scale: [-1, 1, 1] }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
      accessors: [
        { bufferView: 0, componentType: 5126, type: 'VEC3', count: positions.length / 3 },
        {
          bufferView: 0,
          byteOffset: points.length,
          componentType: 5125,
          type: 'SCALAR',
          count: 36,
        },
      ],
      bufferViews: [{ buffer: 0, byteLength: points.length + corners.length }],
      buffers: [{ uri: 'data/two%20cubes.bin', byteLength: points.length + corners.length }],
    });
    await drop(page, '#body-A', { 'cubes.gltf': gltf });
    expect(await page.textContent('#body-A .error')).toContain(
      'two cubes.bin together with the model',
    );

    const chooser = page.waitForEvent('filechooser');
    await press(page, 'Open files for A');
    await (
      await chooser
    ).setFiles([
      { name: 'two cubes.bin', mimeType: '', buffer: Buffer.concat([points, corners]) },
      { name: 'cubes.gltf', mimeType: '', buffer: Buffer.from(gltf) },
    ]);
    expect(await textOf(page, '#body-A .facts')).toBe('Solid of 24 triangles in 2 parts');
    expect(await page.textContent('#body-A .error')).toBe('');
  });

  it('a STEP assembly is read with its part files, and measured against a file in metres', async () => {
    const page = await open('Flush', { before: withoutWebGl });
    const stub = { name: 'cap' };
    const top = stepText({ name: 'top', components: [[stub], [stub, [200, 0, 0]]] });
    const files = {
      'cap.stp': stepText({ name: 'cap', bodies: [[[0, 0, 0], 12.7]] }, '.CENTI.'),
      'top.stp': referring(top, { cap: 'parts/cap.stp' }, 'a source alone'),
    };
    await drop(page, '#body-A', { 'top.stp': files['top.stp'] });
    expect(await page.textContent('#body-A .error')).toContain('cap.stp together with the model');
    await drop(page, '#body-A', files);
    expect(await page.textContent('#body-A .facts')).toBe('Solid of 8 triangles in 2 parts');
    expect(await page.textContent('#body-A .size')).toBe('327 × 127 × 127 mm, turned from z up');
    expect(await page.inputValue('#body-B select')).toBe('box');
    expect(await page.textContent('#scaled')).toMatch(/^B has no unit, and is scaled ×220 to fit/);

    // A roof, half a metre above the floor.
    const corners = [
      [-2, 0.5, -2],
      [2, 0.5, -2],
      [0, 0.5, 2],
    ];
    const roof = collada({ geometries: geometry('g', corners, polylist([[0, 1, 2]])) });
    await drop(page, '#body-B', { 'roof.dae': roof });
    expect(await page.textContent('#scaled')).toBe('');
    for (const button of await page.locator('.as-saved').all()) await button.click();
    expect(await answersOf(page)).toMatchObject({ gap: '373 mm' });

    await field(page, 'Tolerance, mm').fill('400');
    expect(await answersOf(page)).toMatchObject({ relation: 'Touching' });
    await field(page, 'A unit').selectOption('cm');
    expect(await field(page, 'Tolerance, cm').inputValue()).toBe('');
    await field(page, 'B scale').fill('2');
    expect(await page.textContent('#scaled')).toMatch(/^B is scaled ×2\./);
    await press(page, 'Equal walls');
    expect(await answersOf(page)).toMatchObject({ move: '0.05 units' });
  });

  it('a bad one is explained as text, and changes nothing', async () => {
    const page = await open('Flush');
    for (const [files, message] of [
      [{ '<img src=x>.obj': 'v 0 0 0\nv 1,5 0 0' }, /^<img src=x>\.obj, line 2: .*decimal comma/],
      [{ 'empty.stl': '' }, /empty\.stl/],
      [{ 'lone.bin': 'x' }, /together with its model/],
      [{ 'a.obj': '', 'b.obj': '', 'c.obj': '' }, /3 models/],
    ]) {
      await drop(page, 'canvas', files);
      expect(await page.textContent('#body-B .error')).toMatch(message);
    }
    expect(await page.locator('img').count()).toBe(0);
    expect(await page.inputValue('#body-B select')).toBe('box');
    expect(await answersOf(page)).toMatchObject({ relation: 'Touching' });
  });

  it('an inverted mesh is a surface until it is called solid, and a 3MF stands upright', async () => {
    const page = await open('Inside');
    await drop(page, '#body-A', { 'room.obj': objOf(flip(box({ size: 4 }))) });
    await page.click('#body-A .as-saved');
    expect(await answersOf(page)).toMatchObject({ relation: 'Apart' });
    await page.check('#body-A .solid input');
    expect(await answersOf(page)).toMatchObject({ relation: 'B inside A' });

    await drop(page, '#body-B', {
      'skid.3mf': readFileSync(join(checkout, 'examples/pump-skid.3mf')),
    });
    expect(await page.textContent('#body-B .facts')).toMatch(/triangles in \d+ parts/);
    expect((await poseOf(page, 'B'))[3]).toBe(-90);
  });
});

describe('structure', () => {
  it('each hierarchy steps from its root to its leaves, and CD ends in the patches', async () => {
    const page = await open('Flush');
    await choose(page, 'A');
    await choose(page, 'Patches');
    const patches = parseInt(await textOf(page, '#structure'));
    expect((await look(page)).purple.count).toBeGreaterThan(100);
    await choose(page, 'Hierarchy');
    const walk = async (button) => {
      const counts = [parseInt(await textOf(page, '#structure'))];
      while (await page.isEnabled(button)) {
        await page.click(button);
        counts.push(parseInt(await textOf(page, '#structure')));
      }
      return counts;
    };
    const roots = new Set();
    for (const hierarchy of ['obb', 'aabb', 'sphere', 'dop18', 'cd']) {
      await page.selectOption('#hierarchy', hierarchy);
      await walk('#coarser');
      roots.add(JSON.stringify(await look(page)));
      const counts = await walk('#finer');
      expect(counts[0]).toBe(1);
      // The bracket has 20 triangles, and a leaf holds up to four.
      expect(counts.at(-1)).toBeGreaterThanOrEqual(5);
      expect(counts).toEqual([...new Set(counts)].sort((p, q) => p - q));
      expect(await page.textContent('#structure')).toContain('the leaves');
      if (hierarchy === 'cd') expect(counts.at(-1)).toBe(patches);
    }
    // A box, a sphere and a DOP look different.
    expect(roots.size).toBeGreaterThanOrEqual(3);
  });

  it('a bracket is two convex pieces, and a surface has none', async () => {
    const page = await open('Flush');
    await choose(page, 'A');
    await choose(page, 'Pieces');
    expect(await textOf(page, '#structure')).toBe('2 convex pieces, within 0 units of the solid.');
    await page.selectOption('#body-A select', 'sheet');
    expect(await textOf(page, '#structure')).toContain('only a solid');
  });

  it("the pieces' error follows the scale", async () => {
    const page = await open('Flush', { before: withoutWebGl });
    await page.selectOption('#body-B select', 'ring');
    await choose(page, 'Pieces');
    await page.selectOption('#max-pieces', '4');
    const error = async () =>
      Number(/within (\S+) units/.exec(await textOf(page, '#structure'))[1]);
    const before = await error();
    await field(page, 'B scale').fill('10');
    expect((await error()) / before).toBeCloseTo(10, 9);
  });

  it('a heavy mesh is queried during its decomposition, which can be cancelled', async () => {
    // Drawing it in software would take most of the test's time.
    const page = await open('Flush', { before: withoutWebGl });
    await page.selectOption('#body-B select', 'rope');
    expect(await textOf(page, '#body-B .facts')).toBe('Solid of 200,000 triangles');
    await choose(page, 'Pieces');
    await page.selectOption('#max-pieces', '64');
    await page.waitForFunction(() => document.querySelector('progress').value > 0, null, {
      timeout: 90_000,
    });
    await field(page, 'B position x').fill('9');
    await page.waitForSelector('#verdict:text("Apart")');
    await press(page, 'Cancel');
    expect(await textOf(page, '#structure')).toBe('Cancelled.');
    await page.selectOption('#body-B select', 'box');
    await settled(page);
    expect(await page.textContent('#structure')).toMatch(/^1 convex piece,/);
  });
});

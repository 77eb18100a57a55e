// The hand is a ball of radius 0.1 that circles the z axis at 2 m, so each fit has a closed form.
import { expect, test } from 'vitest';
import { tube, turnedText } from '../io/cad/step-turned.js';
import { ShapeFile } from '../io/ifc/shapes.js';
import { arm } from './robots.js';
import { folderWith } from './run.js';

async function contactsOf(files, [from, to], ...options) {
  const path = `shoulder,elbow\n${from},0\n${to},0\n`;
  const { stdout, status } = await folderWith({ 'arm.urdf': arm(), path, ...files }).run(
    ...['robot', 'arm.urdf', '--trajectory', 'path', '--json', ...options],
    ...['--against', ...Object.keys(files)],
  );
  const { contacts, notes } = JSON.parse(stdout);
  expect(status).toBe(contacts.length > 0 ? 1 : 0);
  expect(notes.join()).not.toContain('meshed');
  return contacts;
}

function ifcOf(write) {
  const file = new ShapeFile();
  write(file);
  return file.text();
}

/** Of radius 1 m, with this gap to the hand when the shoulder is at 0, and a facet toward it. */
const COLUMNS = {
  'column.ifc': (gap) =>
    ifcOf((f) => f.element('column', f.cylinder(1, 2), f.local([3.1 + gap, 0, -1], [1, 0.02, 0]))),
  'column.step': (gap) => {
    const column = { name: 'column', profile: tube(0, 1000, 2000) };
    const at = [3100 + 1000 * gap, 0, -1000];
    return turnedText({ name: 'top', components: [[column, at, [0.6, 0.8, 0]]] });
  },
};

test.each(Object.keys(COLUMNS))('%s is met where it bulges past its mesh', async (name) => {
  const past = (gap, ...options) => contactsOf({ [name]: COLUMNS[name](gap) }, [-1, 1], ...options);
  const [contact, ...others] = await past(-3e-5);
  expect([contact.a, others]).toEqual(['hand', []]);
  const [x, y] = [Math.cos, Math.sin].map((part) => 2 * part(contact.q[0]));
  const gap = Math.hypot(3.1 - 3e-5 - x, y) - 1.1;
  expect(gap).toBeGreaterThanOrEqual(0);
  expect(gap).toBeLessThan(2.1e-5);
  expect(await past(3e-5)).toEqual([]);
  expect(await past(0.00997, '--margin', '10mm')).toHaveLength(1);
  expect(await past(-0.01, '--ignore', 'hand')).toEqual([]);
});

test('a bore is cleared though its mesh cuts across it', async () => {
  const ring = (bore) => ({
    'ring.ifc': ifcOf((f) =>
      f.element(
        'ring',
        f.extrusion(f.section('CIRCLEHOLLOW', bore + 0.1, 0.1), 1),
        f.local([0, 0, -0.5]),
      ),
    ),
  });
  expect(await contactsOf(ring(2.10003), [0, 0.5])).toEqual([]);
  expect(await contactsOf(ring(2.09997), [0, 0.5])).toMatchObject([{ a: 'hand', fraction: 0 }]);
});

test("a flat part is not judged by a curved one's error", async () => {
  const cell = (gap) => ({
    'cell.ifc': ifcOf((f) => {
      f.element('tank', f.cylinder(1, 2), f.local([9, 0, 0]));
      f.element('wall', f.block([2.1 + gap, -1, -1], [1, 2, 2]));
    }),
  });
  expect(await contactsOf(cell(5e-6), [-1, 1])).toEqual([]);
  expect(await contactsOf(cell(-5e-6), [-1, 1])).toMatchObject([{ a: 'hand', b: 'wall' }]);
});

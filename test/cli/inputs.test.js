import { expect, test } from 'vitest';
import { PIN, stepText } from '../io/cad/files.js';
import { referring } from '../io/cad/step-references.js';
import { expectRefusal, folderWith } from './run.js';

const holding = (name, inner) =>
  referring(stepText({ name, components: [[{ name: inner }]] }), { [inner]: `${inner}.stp` });
const FILES = {
  'pin.stp': stepText(PIN),
  'sub.stp': holding('sub', 'pin'),
  'top.stp': holding('top', 'sub'),
};

test.each(['pin.stp sub.stp top.stp', 'top.stp sub.stp ./pin.stp', 'top.stp ./top.stp'])(
  'each part of %s is checked once',
  async (names) => {
    const { status, stdout } = await folderWith(FILES).run('clash', ...names.split(' '), '--json');
    const { parts, pairs, notes } = JSON.parse(stdout);
    expect([status, pairs]).toEqual([0, []]);
    expect(parts).toMatchObject([{ id: 'top/sub/pin', file: 'top.stp' }]);
    expect(notes.join().includes('pin.stp')).toBe(names.includes('pin.stp'));
  },
);

test('an assembly and its own files are not two files to check between', async () => {
  expectRefusal(
    await folderWith(FILES).run('clash', ...Object.keys(FILES), '--between-files'),
    'top.stp holds all the others',
  );
});

test('a part that is checked against its own assembly gets a warning', async () => {
  expect(await folderWith(FILES).run('clash', 'pin.stp', '--against', 'top.stp')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('checked against itself: pin.stp'),
  });
});

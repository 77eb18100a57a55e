import { expect, test } from 'vitest';
import { loadModel } from '../../../src/io/index.ts';
import { runNode } from '../../support/node-process.js';
import { expectRefusal } from '../read.js';
import { ifcText, PIN, stepText } from './files.js';

const FILES = { ifc: ifcText([{}]), step: stepText(PIN) };
const load = (format, peer) =>
  loadModel(Buffer.from(FILES[format]), { format, peers: { [format]: peer } });

test.each([
  ['ifc', 'web-ifc'],
  ['step', 'occt-import-js'],
])('%s: trouble with the peer names the cure', async (format, name) => {
  const failing = { load: () => Promise.reject(new Error('offline')) };
  await expectRefusal(
    load(format, failing),
    new RegExp(`${name}.*load failed: offline`),
    'UNSUPPORTED',
  );
  await expectRefusal(load(format, { load: () => ({}) }), /did not start.*wasmUrl/, 'UNSUPPORTED');
  await expectRefusal(load(format, { wasm: 'a.wasm' }), /wasmUrl/, 'INVALID_OPTION');
});

test('the peers print nothing, even about a file with faults', async () => {
  const damaged = [
    FILES.ifc.replace('IFCRECTANGLEPROFILEDEF', 'IFCUNHEARDOF'),
    FILES.step.replace('POLY_LOOP', 'UNHEARD_OF').replace("PLANE('',", "PLANE('',?"),
  ];
  const script = `
    import { loadModel } from 'solidhit/io';
    process.stderr.write = (text) => process.stdout.write(text);
    for (const [i, text] of ${JSON.stringify(damaged)}.entries()) {
      await loadModel(Buffer.from(text), { format: i ? 'step' : 'ifc' }).catch((error) => {
        if (error.code !== 'INVALID_FILE') throw error;
      });
    }
    console.log('done');`;
  expect(await runNode('--input-type=module', '-e', script)).toBe('done\n');
});

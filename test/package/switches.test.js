// The kernel's build refuses a switch that leaves a kind out.
import asc from 'assemblyscript/asc';
import { expect, test } from 'vitest';
import { findIncompleteSwitches } from '../../scripts/kernel/switches.js';

async function faultsIn(cases) {
  const text = `enum Kind { Box, Ball, Field }
    class Shape { ask(kind: Kind): void { if (kind > 0) switch (kind) { ${cases} } } }`;
  let faults;
  await asc.main(['shape.ts', '--noEmit'], {
    readFile: (name) => (name === 'shape.ts' ? text : null),
    transforms: [{ afterParse: ({ sources }) => (faults = findIncompleteSwitches(sources)) }],
  });
  return faults;
}

test('a switch must name every member of its enum, with a default or without', async () => {
  expect(await faultsIn('case Kind.Box: case Kind.Ball: case Kind.Field:')).toEqual([]);
  expect(await faultsIn('case Kind.Ball: default:')).toEqual([
    'shape.ts:2: the switch lacks Kind.Box, Kind.Field.',
  ]);
});

test('a switch on plain numbers is left alone', async () => {
  expect(await faultsIn('case 1: default:')).toEqual([]);
});

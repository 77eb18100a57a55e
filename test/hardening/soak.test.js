import { expect, it } from 'vitest';
import * as dynamics from '../../src/dynamics/index.ts';
import * as core from '../../src/index.ts';
import * as robot from '../../src/robot/index.ts';
import * as three from '../../src/three/index.ts';
import * as volumes from '../../src/volumes/index.ts';
import { guardMemory } from '../support/guarded-memory.js';
import { runNode } from '../support/node-process.js';
import { Soak } from './soak/soak.js';

it('a short soak overruns no block, reads no freed one and leaks none', async () => {
  const guard = guardMemory();
  const soak = await Soak.start({ ...core, ...volumes, ...dynamics, ...robot, ...three }, 2, 0.5);
  const untried = () =>
    soak.operations.map(([name]) => name).filter((name) => !soak.succeeded[name]);
  // A rare operation may need longer to get its turn.
  while (soak.done < (untried().length > 0 ? 12_000 : 4000)) await soak.step();
  soak.dispose();
  expect(guard.release()).toEqual([]);
  expect(untried()).toEqual([]);
  for (const code of ['DISPOSED', 'INVALID_GEOMETRY', 'INVALID_POSE', 'INVALID_OPTION']) {
    expect(soak.outcomes[code], code).toBeGreaterThan(20);
  }
});

it('a short soak of the built package keeps its memory flat', async () => {
  const report = await runNode('--expose-gc', 'test/hardening/soak/main.js', '3', '8000');
  expect(report).toContain('8000 operations, no fault, flat memory');
});

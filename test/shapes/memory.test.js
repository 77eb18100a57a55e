import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { runNode } from '../support/node-process.js';

const MEBIBYTE = 2 ** 20;
const PAGES_PER_MEBIBYTE = 16;

async function measure(script, ...flags) {
  const path = fileURLToPath(new URL(`processes/${script}.js`, import.meta.url));
  return JSON.parse(await runNode(...flags, path));
}

it('memory stays flat while meshes are made and disposed', async () => {
  const { turnover, growth, growthWhenKept } = await measure('reuse', '--expose-gc');
  expect(turnover).toBeGreaterThan(30 * MEBIBYTE);
  expect(growth).toBeLessThan(MEBIBYTE);
  expect(growthWhenKept, 'the gauge sees a real leak').toBeGreaterThan(4 * MEBIBYTE);
});

it('memory stays flat while primitives, hulls, clouds and compounds are made and disposed', async () => {
  const { growth, growthWhenKept } = await measure('shape-reuse', '--expose-gc');
  expect(growth).toBeLessThan(MEBIBYTE / 4);
  expect(growthWhenKept, 'the gauge sees a real leak').toBeGreaterThan(2 * MEBIBYTE);
});

it('the finaliser frees dropped meshes, and only those', async () => {
  const { turnover, growth, survivorWorks } = await measure('finaliser', '--expose-gc');
  expect(growth).toBeLessThan(turnover / 4);
  expect(survivorWorks).toBe(true);
});

it('running out of memory throws, and existing meshes keep working', async () => {
  const failure = { code: 'OUT_OF_MEMORY', oldMeshesWork: true };
  const report = await measure('out-of-memory', `--wasm-max-mem-pages=${16 * PAGES_PER_MEBIBYTE}`);
  expect(report).toMatchObject({ hugeMesh: failure, manyMeshes: failure });
  expect(report.fittedAtFirst).toBeGreaterThan(3);
  expect(report.fittedAfterFailures).toBeGreaterThanOrEqual(report.fittedAtFirst - 1);
});

it('intersects, and distance with `out`, make no garbage', async () => {
  // A young generation this large is not collected during a measurement.
  const flags = ['--expose-gc', '--min-semi-space-size=64', '--max-semi-space-size=64'];
  // Optimising in the background would make the result depend on the machine's load.
  flags.push('--no-concurrent-recompilation', '--no-concurrent-osr');
  const { control, ...bytesPerCall } = await measure('garbage', ...flags);
  expect(control, 'the gauge sees one small object a call').toBeGreaterThan(12);
  expect(Object.keys(bytesPerCall).length).toBeGreaterThan(0);
  expect(Object.entries(bytesPerCall).filter(([, bytes]) => bytes >= 1)).toEqual([]);
});

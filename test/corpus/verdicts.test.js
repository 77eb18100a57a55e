import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../cli/run.js';
import { checkFiles, expectVerdict } from '../cli/verdict.js';
import { dataFolder, hasData } from '../support/data.js';

const folder = (name) => pathToFileURL(join(dataFolder, name, '/'));
const walls = ['walls.ifc', 'partitions-1.ifc', 'partitions-2.ifc', 'partitions-3.ifc'];
const MARKER = 'v 5e5 0 0\nv 500100 0 0\nv 5e5 100 0\nf 1 2 3\n';

describe.skipIf(!hasData)('default verdicts', () => {
  // Exact booleans (OCCT 7.9) find no overlap in either.
  test.each(['as1-oc-214.stp', 'dm1-id-214.stp'])('%s is clean', (file) =>
    expectVerdict(folder('models/step'), { files: [file], exit: [0] }),
  );

  test('the floors clash with the walls, with or without a distant marker', async () => {
    const check = (...more) =>
      checkFiles(folder('buildings'), {
        files: ['floors-before.ifc'],
        against: [...walls, ...more],
      });
    const { status, faults, report } = await check();
    expect(status).toBe(1);
    // 206 are 5 mm deep or more. One is 1.4 mm deep, and one 0.19 mm.
    expect(faults.filter(({ depth }) => depth > 3)).toHaveLength(206);
    expect(faults.length).toBeLessThanOrEqual(208);
    const marker = pathToFileURL(folderWith({ 'marker.obj': MARKER }).path('marker.obj'));
    expect((await check(marker.href)).report.pairs).toEqual(report.pairs);
  });

  test('their revision does not', async () => {
    const revised = { files: ['floors-after.ifc'], against: walls };
    expect(await checkFiles(folder('buildings'), revised)).toMatchObject({ status: 0, faults: [] });
  });
});

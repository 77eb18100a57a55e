import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from '../support/node-process.js';

const words = (path) => readFileSync(join(checkout, path), 'utf8').trim().replace(/\s+/g, ' ');

test.each(['three/LICENSE', 'meshoptimizer/LICENSE.md', 'fflate/LICENSE'])(
  '%s travels with its code',
  (path) => {
    const licence = words(`node_modules/${path}`);
    expect(words('NOTICES.md')).toContain(licence);
    expect(words('dist/cli/report-page.html')).toContain(licence);
  },
);

test.each(['earcut', 'xmlchars', '@exodus/bytes'])("the package ships %s's licence", (name) => {
  expect(words('NOTICES.md')).toContain(words(`node_modules/${name}/LICENSE`));
});

test("the package ships Draco's licence", () => {
  expect(JSON.parse(words('node_modules/draco3dgltf/package.json')).license).toBe('Apache-2.0');
  expect(words('NOTICES.md')).toMatch(/Apache License Version 2\.0.*END OF TERMS AND CONDITIONS/);
  expect(JSON.parse(words('package.json')).files).toContain('NOTICES.md');
});

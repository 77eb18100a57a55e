// Small files whose verdicts are known, run as a user would run them.
import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { expectVerdict } from './verdict.js';

const folder = new URL('verdicts/', import.meta.url);
const cases = JSON.parse(readFileSync(new URL('verdicts.json', folder), 'utf8'));

test.each(cases)('$name: $why', (expected) => expectVerdict(folder, expected));

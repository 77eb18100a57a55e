// The flags are a promise. `npm run api` rewrites the files that they are compared with.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createProgram } from '../../dist/cli/program.js';
import { checkout } from '../support/node-process.js';
import { command, node } from './run.js';

const commands = createProgram().commands.map((each) => `solidhit ${each.name()}`);

test.each(['solidhit', ...commands])('%s --help is as recorded in api/', (line) => {
  const words = line.split(' ');
  const recorded = readFileSync(join(checkout, 'api', `${words.join('-')}.help.txt`), 'utf8');
  const { status, stdout } = node([command, ...words.slice(1), '--help']);
  expect(stdout).toBe(recorded.replaceAll('\r\n', '\n'));
  expect(status).toBe(0);
});

#!/usr/bin/env node
import { Refusal } from './exit-status.js';
import { fail, run } from './run.js';

// Left to Node, any failure would exit with 1, which here means a clash.
process.on('uncaughtException', (error) => {
  fail(error);
  process.exit();
});
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early; the verdict stands.
  if (code !== 'EPIPE') fail(new Refusal(`the report could not be written (${message}).`));
});
process.stderr.on('error', () => undefined);

await run(process.argv.slice(2));

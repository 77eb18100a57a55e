#!/usr/bin/env node
import { CommanderError } from 'commander';
import { EXIT_CLEAR, EXIT_COULD_NOT_RUN, Refusal } from './exit-status.js';
import { createProgram } from './program.js';
import { writeLines } from './terminal.js';

/** The library's errors name its options, such as limits.maxParts. Here they are flags. */
const withFlags = (message: string): string =>
  message.replace(
    /\blimits\.max([A-Z][a-z]+)/g,
    (_, limit: string) => `--max-${limit.toLowerCase()}`,
  );

function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  // Known by name, because importing the class would load the whole library before --help.
  if (error instanceof Error && error.name === 'SolidhitError') return withFlags(error.message);
  return `solidhit failed unexpectedly (${String(error)}). Please report this.`;
}

function fail(error: unknown): void {
  process.exitCode = EXIT_COULD_NOT_RUN;
  writeLines(process.stderr, [`error: ${messageOf(error)}`]);
}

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

try {
  await createProgram().parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) fail(error);
  else if (error.exitCode !== EXIT_CLEAR) process.exitCode = EXIT_COULD_NOT_RUN;
}

import { CommanderError } from 'commander';
import { EXIT_CLEAR, EXIT_COULD_NOT_RUN, Refusal } from './exit-status.js';
import { withJsonTarget } from './json-flag.js';
import { createProgram } from './program.js';
import { tell, writeLines } from './terminal.js';

/** The library's errors name its options, such as limits.maxParts, which here are flags, and calls, which a terminal lacks. */
const inTerminalTerms = (message: string): string =>
  message
    .replace(', or read with loadPoints', '')
    .replace(/\blimits\.max([A-Z][a-z]+)/g, (_, limit: string) => `--max-${limit.toLowerCase()}`);

function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  // Known by name, because importing the class would load the whole library before --help.
  if (error instanceof Error && error.name === 'SolidhitError')
    return inTerminalTerms(error.message);
  return `solidhit failed unexpectedly (${String(error)}). Please report this.`;
}

/** At once, for a process that is about to end. */
export function fail(error: unknown): void {
  process.exitCode = EXIT_COULD_NOT_RUN;
  writeLines(process.stderr, [`error: ${messageOf(error)}`]);
}

/** Runs one command line, and leaves its status in `process.exitCode`. */
export async function run(args: readonly string[]): Promise<void> {
  try {
    await createProgram().parseAsync(withJsonTarget(args), { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === EXIT_CLEAR) return;
    process.exitCode = EXIT_COULD_NOT_RUN;
    if (!(error instanceof CommanderError)) await tell('error', [messageOf(error)]);
  }
}

#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { SolidhitError } from '../index.js';
import { loadAssembly } from './assembly.js';
import { findClashes } from './clashes.js';
import { Refusal } from './exit-status.js';
import { jsonReport, textReport, warnings } from './report.js';
import { writeLines } from './terminal.js';

const EXIT_CLEAR = 0;
const EXIT_CLASH = 1;
const EXIT_COULD_NOT_RUN = 2;

const CLASH_HELP = `
Each solid of an STL file is a part, and so is each object or group of an OBJ
file. All files must use the same units and axes. Closed parts are solids, so a
part wholly inside another is listed. Parts that only touch are listed too.

Examples:
  solidhit clash frame.stl fittings.obj
  solidhit clash parts/*.stl --json > report.json

Exit status:
  ${EXIT_CLEAR}  no parts intersect
  ${EXIT_CLASH}  some parts intersect
  ${EXIT_COULD_NOT_RUN}  the check could not run`;

function clash(files: string[], options: { json?: boolean }): void {
  const parts = loadAssembly(files);
  const clashes = findClashes(parts);
  process.exitCode = clashes.length > 0 ? EXIT_CLASH : EXIT_CLEAR;
  const report = options.json ? [jsonReport(parts, clashes)] : textReport(parts, clashes);
  writeLines(process.stdout, report);
  writeLines(process.stderr, warnings(parts));
}

function createProgram(): Command {
  const { version } = createRequire(import.meta.url)('../../package.json') as { version: string };
  const program = new Command('solidhit')
    .description('Exact collision checks for 3D models.')
    .version(version)
    .exitOverride()
    .showHelpAfterError()
    // Usage errors quote arguments, and those may be file names that a shell expanded.
    .configureOutput({
      outputError: (text) => writeLines(process.stderr, text.trimEnd().split('\n')),
    });
  program
    .command('clash')
    .description('List the parts of an assembly that intersect.')
    .summary('list the parts that intersect')
    .argument('<file...>', 'STL (binary or ASCII) and OBJ files')
    .option('--json', 'print the parts and pairs as JSON')
    .addHelpText('after', CLASH_HELP)
    .action(clash);
  program
    .command('info')
    .description("Show a model's parts, size and units.")
    .argument('<file>', 'a model file')
    .option('--json', 'print JSON instead of text')
    .action(async (file: string, options: { json?: boolean }) => {
      const { info } = await import('./info.js');
      await info(file, options);
    });
  return program;
}

function fail(message: string): void {
  process.exitCode = EXIT_COULD_NOT_RUN;
  writeLines(process.stderr, [`error: ${message}`]);
}

// Left to Node, any failure would exit with 1, which here means a clash.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early; the verdict stands.
  if (error.code !== 'EPIPE') fail(`the report could not be written (${error.message}).`);
});
process.stderr.on('error', () => undefined);

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT_CLEAR : EXIT_COULD_NOT_RUN;
  } else if (error instanceof SolidhitError || error instanceof Refusal) fail(error.message);
  else fail(`solidhit failed unexpectedly (${String(error)}). Please report this.`);
}

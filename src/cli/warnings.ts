import type { ClashReport } from '../clash/index.js';
import type { FilePart } from './inputs.js';
import { partLabels } from './labels.js';
import type { Assembly } from './reconcile.js';
import { widthOf, writeLines } from './terminal.js';
import { listed } from './wording.js';

/** In a log, each warning is one line. */
export async function warn(messages: readonly string[]): Promise<void> {
  const lines = messages.map((message) => `warning: ${message}`);
  const width = widthOf(process.stderr);
  if (width === undefined || lines.length === 0) return writeLines(process.stderr, lines);
  const { clausesOf, wrap } = await import('./wrap.js');
  writeLines(
    process.stderr,
    lines.flatMap((line) => wrap(clausesOf(line), width)),
  );
}

/** `repeated` are the files that were named more than once. */
export function warningsOn(
  assembly: Assembly,
  parts: readonly FilePart[],
  report: ClashReport,
  repeated: readonly string[],
): string[] {
  const warnings = assembly.files.flatMap((file) => file.warnings);
  if (repeated.length > 0) {
    warnings.push(`named more than once, so checked against itself: ${listed(repeated)}.`);
  }
  if (parts.length === 1 && assembly.files[0].omitted.length === 0) {
    warnings.push('there is only one part, and nothing to compare it with. Name more files.');
  }
  const labels = report.untested.length > 0 ? partLabels(parts) : [];
  for (const { a, b, reason } of report.untested) {
    warnings.push(`${labels[a]} and ${labels[b]} could not be tested, and may clash. ${reason}`);
  }
  for (const pattern of report.unmatchedPatterns) {
    warnings.push(
      `--ignore "${pattern}" matches no part. A pattern must match the whole name, in the same ` +
        'case, without the file or #number that the table may add.',
    );
  }
  return warnings;
}

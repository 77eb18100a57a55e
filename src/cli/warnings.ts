import type { ClashReport } from '../clash/index.js';
import type { FilePart } from './inputs.js';
import { partLabels } from './labels.js';
import type { Assembly } from './reconcile.js';
import { listed } from './wording.js';

/** One for each file, since that is what must be exported again. */
function coarseWarnings(coarse: readonly FilePart[]): string[] {
  const names = new Map<string, Set<string>>();
  for (const { file, name } of coarse)
    names.set(file, (names.get(file) ?? new Set<string>()).add(name));
  return Array.from(
    names,
    ([file, each]) =>
      `${file}: the coordinates of ${listed([...each].map((name) => `"${name}"`))} are rounded so ` +
      'coarsely that a clash may pass as touching. Export the file again nearer its origin, ' +
      'or with more precision.',
  );
}

/** `repeated` are the files that are on both sides of `--against`. */
export function warningsOn(
  assembly: Assembly,
  parts: readonly FilePart[],
  report: ClashReport,
  repeated: readonly string[],
): string[] {
  const warnings = assembly.files.flatMap((file) => file.warnings);
  if (repeated.length > 0) {
    warnings.push(`on both sides of --against, so checked against itself: ${listed(repeated)}.`);
  }
  if (parts.length === 1 && assembly.files[0].omitted.length === 0) {
    warnings.push('there is only one part, and nothing to compare it with. Name more files.');
  }
  warnings.push(...coarseWarnings(report.coarse.map((part) => parts[part])));
  const labels = report.untested.length > 0 ? partLabels(parts) : [];
  for (const { a, b, reason } of report.untested) {
    warnings.push(`${labels[a]} and ${labels[b]} could not be tested, and may clash. ${reason}`);
  }
  for (const pattern of report.unmatchedPatterns) {
    warnings.push(
      `--ignore "${pattern}" matches no part. A pattern must match the whole name, in the same ` +
        'case, without the id, file or #number that the table may add.',
    );
  }
  return warnings;
}

// eslint-disable-next-line no-restricted-imports -- a second matcher could disagree with the check's
import { readIgnoreRules } from '../clash/ignore.js';
import type { IgnoreRule } from './arguments.js';
import type { FilePart } from './inputs.js';

/** A pattern that names no part is most likely mistyped. */
export function unmatchedWarnings(
  rules: readonly IgnoreRule[] | undefined,
  parts: readonly FilePart[],
): string[] {
  const patterns = [...new Set(rules?.flat())];
  const tests = readIgnoreRules(patterns);
  return patterns
    .filter((_, i) => !parts.some(({ name }) => tests[i][0](name)))
    .map(
      (pattern) =>
        `--ignore "${pattern}" matches no part. A pattern must match the whole name, in the same ` +
        'case, without the file or #number that the table may add.',
    );
}

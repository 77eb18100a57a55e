import type { FileOmission } from './omissions.js';
import { clausesOf, wrap } from './wrap.js';

/** Every one is named, however many there are. A blank line follows them. */
export function omissionsText(
  omissions: readonly FileOmission[],
  width: number | undefined,
): string[] {
  if (omissions.length === 0) return [];
  const entries = omissions.flatMap(({ file, name, reason }) =>
    wrap([name ? [name, `(${file}):`] : `${file}:`, clausesOf(reason)], width, '  '),
  );
  return ['Left out, in whole or in part:', ...entries, ''];
}

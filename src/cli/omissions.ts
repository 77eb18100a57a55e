import { findClashes } from '../clash/index.js';
import { box, sphere } from '../index.js';
import type { Omission } from '../io/index.js';
import type { IgnoreRule } from './arguments.js';
import type { ModelFile } from './inputs.js';

export interface FileOmission extends Omission {
  /** The path as the user gave it. */
  file: string;
}

export const omissionsOf = (files: readonly ModelFile[]): FileOmission[] =>
  files.flatMap(({ file, omitted }) => omitted.map(({ name, reason }) => ({ file, name, reason })));

/**
 * The omissions that the rules leave, and the patterns that name none of them. The check itself
 * applies the rules, to a bead for each name on one nameless rod, so a name is excused only if all
 * of its pairs would be dropped. Geometry with no name could be any part's, and is never excused.
 */
export async function applyIgnoreRules(
  omissions: readonly FileOmission[],
  ignore: readonly IgnoreRule[] = [],
): Promise<{ omitted: FileOmission[]; unmatchedPatterns: string[] }> {
  const names = [...new Set(omissions.map(({ name }) => name))].filter(Boolean);
  if (names.length === 0 || ignore.length === 0) {
    return { omitted: [...omissions], unmatchedPatterns: ignore.flat() };
  }
  const bead = sphere({ radius: 0.25 });
  const rod = box({ halfExtents: [names.length, 0.1, 0.1] });
  try {
    const { pairs, unmatchedPatterns } = await findClashes(
      names.map((name, x) => ({ name, shape: bead, pose: { position: [x, 0, 0] } })),
      { against: [{ name: '', shape: rod }], ignore },
    );
    const checked = new Set(['', ...pairs.map(({ a }) => names[a])]);
    return { omitted: omissions.filter(({ name }) => checked.has(name)), unmatchedPatterns };
  } finally {
    bead.dispose();
    rod.dispose();
  }
}

// Which parts of this run are the baseline's parts, by what they are called.
import { addToGroup } from '../math/grouping.js';
import type { BaselinePart } from './baseline.js';
import { fileName, isGlobalId, isNameless, lastingId, plainName } from './keys-identity.js';
import type { NamedPart } from './types.js';

/** Parts of the baseline and of this run that go by one id or name. */
export interface Namesakes {
  index: number;
  /** Those of this run. */
  parts: number[];
  /** Whether the name alone proves them one part. Otherwise their places must agree too. */
  isCertain: boolean;
}

export interface PartMatch {
  /** For each part of the baseline. */
  before: (Namesakes | undefined)[];
  /** For each part of this run. */
  now: (Namesakes | undefined)[];
  /** Whether a part of the baseline may lack namesakes only because its file was not given. */
  isLeftOut(part: number): boolean;
}

type Naming = (part: NamedPart) => string | null;

const byBoth: Naming = (part) =>
  lastingId(part) ? `${lastingId(part)}\0${plainName(part)}` : null;
const byId: Naming = (part) => lastingId(part) || null;
const byName: Naming = (part) => plainName(part) || null;
const byLackOfName: Naming = (part) => (isNameless(part) ? '' : null);

/** The same path, the same file in another folder, and any file. */
const SCOPES: ((part: NamedPart) => string)[] = [({ file = '' }) => file, fileName, () => ''];

/** The surest evidence is used first, and each later kind sees only the parts that are left. */
export function matchParts(old: readonly BaselinePart[], parts: readonly NamedPart[]): PartMatch {
  const oldParts = old.map(({ identity }) => identity);
  const [oldFiles, files] = [oldParts, parts].map((set) => new Set(set.map(fileName)));
  const isSamePart = ({ identity: then, isListed }: BaselinePart, part: NamedPart): boolean => {
    const [oldId, id] = [lastingId(then), lastingId(part)];
    if (oldId === id && isGlobalId(id)) return true;
    if (!isListed || (oldId && id && oldId !== id)) return false;
    const [oldFile, file] = [fileName(then), fileName(part)];
    return oldFile === file || (!files.has(oldFile) && !oldFiles.has(file));
  };

  const before: PartMatch['before'] = old.map(() => undefined);
  const now: PartMatch['now'] = parts.map(() => undefined);
  let index = 0;
  for (const naming of [byBoth, byId, byName, byLackOfName]) {
    for (const scope of SCOPES) {
      const candidates = unmatchedBy(naming, scope, parts, now);
      for (const [name, were] of unmatchedBy(naming, scope, oldParts, before)) {
        const are = candidates.get(name);
        if (!are) continue;
        const isCertain =
          naming !== byLackOfName &&
          were.length + are.length === 2 &&
          isSamePart(old[were[0]], parts[are[0]]);
        const namesakes = { index: index++, parts: are, isCertain };
        for (const part of were) before[part] = namesakes;
        for (const part of are) now[part] = namesakes;
      }
    }
  }

  const [lost, gained] = [
    strangeFiles(oldParts, before, files),
    strangeFiles(parts, now, oldFiles),
  ];
  const isLeftOut = (part: number): boolean => {
    const inFile = lost.get(fileName(oldParts[part]));
    if (!inFile) return false;
    // A file that is wholly new may be its revision, and to drop a file of one part drops the part.
    return !old[part].isListed || (gained.size === 0 && inFile.length > 1);
  };
  return { before, now, isLeftOut };
}

function unmatchedBy(
  naming: Naming,
  scope: (part: NamedPart) => string,
  parts: readonly NamedPart[],
  matches: readonly (Namesakes | undefined)[],
): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const [i, part] of parts.entries()) {
    const name = matches[i] ? null : naming(part);
    if (name !== null) addToGroup(groups, `${scope(part)}\0${name}`, i);
  }
  return groups;
}

/** The parts of each file that the other run knows neither by its name nor by any part. */
function strangeFiles(
  parts: readonly NamedPart[],
  matches: readonly (Namesakes | undefined)[],
  otherFiles: ReadonlySet<string>,
): Map<string, number[]> {
  const files = new Map<string, number[]>();
  for (const [i, part] of parts.entries()) addToGroup(files, fileName(part), i);
  return new Map(
    [...files].filter(([file, held]) => !otherFiles.has(file) && !held.some((i) => matches[i])),
  );
}

import { basename, parse } from 'node:path';
import type { FilePart } from './inputs.js';

/** Tells the parts apart: by name, by file if there are several, and then by number. */
export function partLabels(parts: readonly FilePart[]): string[] {
  const paths = new Set(parts.map(({ file }) => file));
  const foldersMatter = new Set([...paths].map((path) => basename(path))).size < paths.size;
  const totals = new Map<string, number>();
  const numbered = parts.map((part) => {
    const [name, file] = [part.name.trim(), part.file];
    const shownFile = foldersMatter ? file : basename(file);
    const [title, where] =
      paths.size === 1
        ? [name, '']
        : name === parse(file).name
          ? [shownFile, '']
          : [name, ` (${shownFile})`];
    // Names that differ only in how an accent is encoded look the same.
    const key = (title + where).normalize();
    const number = (totals.get(key) ?? 0) + 1;
    totals.set(key, number);
    return { key, plain: title + where, distinct: `${title} #${number}${where}` };
  });
  return numbered.map(({ key, plain, distinct }) => (totals.get(key) === 1 ? plain : distinct));
}

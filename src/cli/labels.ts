import type { FilePart } from './inputs.js';

/** A name for each part that no other has: numbered within its file, and with the file if need be. */
export function partLabels(parts: readonly FilePart[]): string[] {
  const severalFiles = parts.some(({ file }) => file !== parts[0].file);
  const totals = new Map<string, number>();
  const numbered = parts.map(({ name, file }) => {
    const where = severalFiles ? ` (${file})` : '';
    // Names that differ only in how an accent is encoded look the same.
    const key = (name + where).normalize();
    const number = (totals.get(key) ?? 0) + 1;
    totals.set(key, number);
    return { key, plain: name + where, distinct: `${name} #${number}${where}` };
  });
  return numbered.map(({ key, plain, distinct }) => (totals.get(key) === 1 ? plain : distinct));
}

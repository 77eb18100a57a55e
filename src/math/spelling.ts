/** No name is this long, so the rest of a word need not be compared. */
const LONGEST_WORD = 40;

/** Letters that are only left out or added count as more than one slip, and fewer than two. */
const SHORTENING_EDITS = 1.5;

/** Levenshtein's, a row of its table at a time. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length];
}

/** The name that a word is nearest to, in any case, unless over about a third of it differs. */
export function nearestName(word: string, names: readonly string[]): string | undefined {
  const typed = word.slice(0, LONGEST_WORD).toLowerCase();
  let nearest: string | undefined;
  let least = Infinity;
  for (const name of names) {
    let edits = editDistance(typed, name.toLowerCase());
    // One is the other shortened, by half at most: "cols" is nearer to "columns" than to "rows".
    const shorter = Math.min(typed.length, name.length);
    if (edits === Math.abs(typed.length - name.length) && edits <= shorter)
      edits = Math.min(edits, SHORTENING_EDITS);
    if (edits < least && edits <= Math.ceil(name.length / 3)) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** Files from macOS spell accented letters in two code points, and keyboards in one. */
const charactersOf = (text: string): string[] => Array.from(text.normalize());

/**
 * Whether the items fit the pattern, in which `star` stands for any run of them. Only the latest star
 * is ever tried again, so the work is at most the product of the lengths.
 */
function fits(
  pattern: string[],
  items: string[],
  star: string,
  isMatch: (token: string, item: string) => boolean,
): boolean {
  let next = 0;
  let afterStar = -1;
  let starEnd = 0;
  for (let at = 0; at < items.length;) {
    if (pattern[next] === star) {
      afterStar = ++next;
      starEnd = at;
    } else if (next < pattern.length && isMatch(pattern[next], items[at])) {
      next++;
      at++;
    } else if (afterStar >= 0) {
      next = afterStar;
      at = ++starEnd;
    } else return false;
  }
  while (pattern[next] === star) next++;
  return next === pattern.length;
}

const isCharacter = (token: string, character: string): boolean =>
  token === '?' || token === character;

/** Matches the whole text, with `*` for any run of characters and `?` for one. */
export function textGlob(pattern: string): (text: string) => boolean {
  const tokens = charactersOf(pattern);
  return (text) => fits(tokens, charactersOf(text), '*', isCharacter);
}

const stepsOf = (path: string): string[] =>
  path.split(/[\\/]/).filter((step) => step !== '' && step !== '.');

/** Matches the last steps of a path, with either kind of slash. Only `**` spans folders. */
export function pathGlob(pattern: string): (path: string) => boolean {
  const tokens = ['**', ...stepsOf(pattern)];
  return (path) => fits(tokens, stepsOf(path), '**', (token, step) => textGlob(token)(step));
}

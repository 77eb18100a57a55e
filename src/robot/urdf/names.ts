// A file's names, in messages.

/** Longer than `describe` allows, as a robot's names often differ only at their ends. */
const LONGEST_QUOTE = 200;

export const quote = (text: string): string =>
  JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);

const MOST_LISTED = 8;

export const listNames = (names: string[], separator: string): string =>
  names.slice(0, MOST_LISTED).map(quote).join(separator) +
  (names.length > MOST_LISTED ? `${separator}…` : '');

/** `walk` has come back to `start`, after any names that only lead to the cycle. */
export const describeCycle = (walk: string[], start: string): string =>
  listNames([...walk.slice(walk.indexOf(start)), start], ' → ');

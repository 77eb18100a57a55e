// The one rule for files that a model names: only a relative path is ever asked for.

/** A scheme or a drive letter, or a path from the root or to another host. */
const NOT_RELATIVE = /^\s*([a-z][a-z\d+.-]*:|\/)/i;
/** URL parsers drop tabs and line ends, which could hide a scheme. */
const CONTROL_CHARACTER = /\p{Cc}/u;

/** Whether a path with forward slashes may be given to the caller's `readFile`. */
export const isRelativePath = (path: string): boolean =>
  !NOT_RELATIVE.test(path) && !CONTROL_CHARACTER.test(path);

/** A parameter. One that is left to its default is null. */
export type Field = number | string | null;

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)([ED][-+]?\d+)?$/i;
/** A string begins with its length, as in `5HSteel`. */
const HOLLERITH = / *(\d+)H/y;

/** Reads a list up to its end. `fail` is given what is not a field, or nothing if the list has no end. */
export function splitFields(
  text: string,
  delimiters: [string, string],
  fail: (found: string) => Error,
): Field[] {
  const endFrom = (start: number): number => {
    for (let at = start; at < text.length; at++) if (delimiters.includes(text[at])) return at;
    throw fail('');
  };
  const fields: Field[] = [];
  for (let at = 0, end = -1; text[end] !== delimiters[1]; at = end + 1) {
    HOLLERITH.lastIndex = at;
    const length = HOLLERITH.exec(text)?.[1];
    if (length) {
      const start = HOLLERITH.lastIndex;
      end = endFrom(start + charactersIn(text.slice(start, start + Number(length))));
      fields.push(text.slice(start, end));
      continue;
    }
    end = endFrom(at);
    const token = text.slice(at, end).trim();
    const value = NUMBER.test(token) ? Number(token.replace(/D/i, 'E')) : NaN;
    if (token && !Number.isFinite(value)) throw fail(token);
    fields.push(token ? value : null);
  }
  return fields;
}

/** Writers count either bytes or characters, so a string is at least as long as the former allow. */
const charactersIn = (longest: string): number =>
  new TextEncoder().encodeInto(longest, new Uint8Array(longest.length)).read;

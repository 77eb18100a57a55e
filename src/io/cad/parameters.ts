/**
 * A parameter of an entity. An enumeration keeps its dots, `$` and `*` are null, and a typed value
 * such as IFCLENGTHMEASURE(2.) is a list of one.
 */
export type Value = string | number | { id: number } | Value[] | null;

const TOKEN =
  /'(?:\\S\\'(?![,)])|[^']|'')*'|\/\*[^]*?\*\/|#\d+|\.[A-Z_]\w*\.|[A-Z_]\w*|[-+.\d][-+.\dE]*|[()$*]/gi;
/** Strings and comments are matched too, so that a "#" within one is passed over. */
const REFERENCE = /'(?:\\S\\'(?![,)])|[^']|'')*'|\/\*[^]*?\*\/|#\d+/g;
const ESCAPE = /''|\\\\|\\X([24])\\([\dA-F]*)\\X0\\|\\X\\([\dA-F]{2})|\\S\\([^])|\\P([A-I])\\/gi;

/** What is in the outermost brackets of a statement. */
export function parseParameters(statement: string): Value[] {
  const outside: Value[] = [];
  const open = [outside];
  for (const token of statement.match(TOKEN) ?? []) {
    const list = open[open.length - 1];
    const first = token[0];
    if (first === '(') {
      open.push([]);
      list.push(open[open.length - 1]);
    } else if (first === ')') open.length = Math.max(open.length - 1, 1);
    else if (first === "'") list.push(decodeString(token.slice(1, -1)));
    else if (first === '#') list.push({ id: Number(token.slice(1)) });
    else if (first === '$' || first === '*') list.push(null);
    else if (/^\.[A-Z_]/i.test(token)) list.push(token.toUpperCase());
    else if (/^[-+.\d]/.test(token)) list.push(Number(token));
  }
  return outside.find((value) => Array.isArray(value)) ?? [];
}

/** The entities that a statement refers to. */
export const referencesIn = (statement: string): number[] =>
  (statement.match(REFERENCE) ?? []).flatMap((token) =>
    token[0] === '#' ? Number(token.slice(1)) : [],
  );

export const idOf = (value: Value | undefined): number | undefined =>
  value && typeof value === 'object' && 'id' in value ? value.id : undefined;

export const textOf = (value: Value | undefined): string =>
  typeof value === 'string' ? value : '';

/** Line ends within a string are the writer's wrapping, and no part of it. */
function decodeString(text: string): string {
  const character = (code: number): string =>
    code <= 0x10ffff ? String.fromCodePoint(code) : '\ufffd';
  // \PA\ to \PI\ choose the part of ISO 8859 that \S\ draws on, until the string ends.
  let alphabet = 1;
  return text
    .replace(/[\r\n]/g, '')
    .replace(
      ESCAPE,
      (escape, size?: string, digits?: string, byte?: string, upper?: string, page?: string) => {
        if (size) {
          const codes = digits?.match(size === '2' ? /.{4}/g : /.{8}/g) ?? [];
          return codes.map((code) => character(parseInt(code, 16))).join('');
        }
        if (byte) return character(parseInt(byte, 16));
        if (upper) {
          const code = Uint8Array.of(upper.charCodeAt(0) | 0x80);
          return new TextDecoder(`iso-8859-${alphabet}`).decode(code);
        }
        if (page) alphabet = parseInt(page, 36) - 9;
        return escape.length === 2 ? escape[0] : '';
      },
    );
}

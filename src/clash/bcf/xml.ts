/** Markup, as opposed to a string, which is always text. */
export interface Xml {
  readonly lines: readonly string[];
}

/** An absent value writes nothing. */
type Attributes = Record<string, string | boolean | undefined>;
type Child = Xml | false | undefined;

/** What XML 1.0 cannot hold even as a reference, and the other controls that nothing shows. */
const UNWRITABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const spelled = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** A parser would turn a bare carriage return into a line feed. */
const escaped = (text: string): string =>
  text.replace(UNWRITABLE, spelled).replace(/[&<>"\r]/g, (mark) => ENTITIES[mark] ?? '&#13;');

/** BCF 3.0 refuses text that is empty or only white space. */
export const isBlank = (text: string | undefined): boolean => !text?.trim();

/** An element that holds text, or nothing at all if the text is blank. */
export function leaf(name: string, value: string | number | undefined): Xml | undefined {
  const text = String(value ?? '');
  return isBlank(text) ? undefined : { lines: [`<${name}>${escaped(text)}</${name}>`] };
}

export function element(name: string, children: readonly Child[], attributes?: Attributes): Xml {
  let tag = name;
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (value !== undefined) tag += ` ${key}="${escaped(String(value))}"`;
  }
  const inner: string[] = [];
  for (const child of children) if (child) for (const line of child.lines) inner.push(`  ${line}`);
  return { lines: inner.length > 0 ? [`<${tag}>`, ...inner, `</${name}>`] : [`<${tag}/>`] };
}

/** An element around a list, or nothing if the list is empty. */
export const list = (name: string, items: readonly Child[]): Xml | undefined =>
  items.some(Boolean) ? element(name, items) : undefined;

export const xmlFile = ({ lines }: Xml): Uint8Array =>
  new TextEncoder().encode(`<?xml version="1.0" encoding="UTF-8"?>\n${lines.join('\n')}\n`);

import { SaxesParser } from 'saxes';

export interface XmlChild {
  name: string;
  attributes: Record<string, string | undefined>;
  text: string;
}

export interface XmlOutline {
  /** The elements directly inside the root. */
  children: XmlChild[];
  /** Where the root's last tag ends. */
  end: number;
}

/** Reads what it can of XML that is not well formed. */
export function outlineOf(xml: string): XmlOutline {
  const outline: XmlOutline = { children: [], end: xml.length };
  const parser = new SaxesParser();
  let depth = 0;
  parser.on('error', () => undefined);
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth === 2) outline.children.push({ name, attributes, text: '' });
  });
  parser.on('text', (text) => {
    if (depth === 2) outline.children[outline.children.length - 1].text += text;
  });
  parser.on('closetag', () => {
    if (--depth === 0) outline.end = parser.position;
  });
  // ROS lets a comment hold `--`, which XML forbids.
  parser.write(xml.replace(/<!--[^]*?(?:-->|$)/g, ({ length }) => ' '.repeat(length))).close();
  return outline;
}

/** As an attribute's value, with its quotes. A parser would turn a bare tab or newline into a space. */
export const quoted = (value: string): string =>
  `"${value.replace(/[&<>"\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)}"`;

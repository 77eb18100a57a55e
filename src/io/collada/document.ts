import { SaxesParser } from '../../libraries/saxes.js';
import { describe } from '../../math/errors.js';
import { DEEPEST_ASSEMBLY } from '../assembly.js';
import type { ReadContext } from '../context.js';
import { decodeText, requireText } from '../encoding.js';
import { Element } from './element.js';

const LAST_ASCII = 0x7f;
/** A whole file may exceed the longest possible string. */
const CHUNK_BYTES = 1 << 20;
const LONGEST_CHARACTER_BYTES = 4;

/** What has no bearing on shape, and is not kept. */
const IGNORED =
  /^(extra|bind_material|library_(?!(geometries|controllers|nodes|visual_scenes)$).*)$/;

/** The elements of a COLLADA file, and the references between them. */
export class Document {
  readonly root: Element;
  /** By tag and id, as exporters give a node and its geometry the same id. */
  private readonly identified = new Map<string, Element>();

  constructor(
    bytes: Uint8Array,
    readonly context: ReadContext,
  ) {
    this.root = this.parse(requireText(bytes, 'a COLLADA', context));
  }

  /** The element of this file that a URL names. */
  find(tag: string, url = ''): Element | undefined {
    const id = idOf(url);
    return this.identified.get(`${tag} ${id}`) ?? this.identified.get(`${tag} ${unescaped(id)}`);
  }

  /** What an element's `source` names. Ids repeat between meshes, so `scope` is searched first. */
  source(from: Element, tag: string, scope: Element): Element {
    const { source = '' } = from.attributes;
    const id = idOf(source);
    const found = scope.all(tag).find(({ attributes }) => attributes.id === id);
    const element = found ?? this.find(tag, source);
    if (element) return element;
    throw from.error(`refers to ${describe(source)}, which is no <${tag}> of this file.`);
  }

  private parse(text: Uint8Array): Element {
    const { context } = this;
    const parser = new SaxesParser();
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let start = 0;
    let blankLines = 0;
    for (; text[start] <= 0x20; start++) if (text[start] === 0x0a) blankLines++;
    const line = (): number => parser.line + blankLines;
    const refuse = (problem: string): never => {
      throw context.error(`${problem}. Export the model again.`, `line ${line()}`);
    };

    const top = new Element('', {}, null, 0, context);
    let current = top;
    let depth = 0;
    let ignoredDepth = 0;
    parser.on('error', ({ message }) => {
      refuse(`the XML is not well formed: ${message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200)}`);
    });
    parser.on('opentag', ({ name, attributes }) => {
      const tag = name.slice(name.indexOf(':') + 1);
      if (depth === 0 && tag !== 'COLLADA')
        refuse(`expected <COLLADA>, but found ${describe(tag)}`);
      if (++depth > DEEPEST_ASSEMBLY) refuse(`elements are nested over ${DEEPEST_ASSEMBLY} deep`);
      if (ignoredDepth > 0 || IGNORED.test(tag)) ignoredDepth++;
      else current = this.add(new Element(tag, attributes, current, line(), context));
    });
    parser.on('closetag', () => {
      depth--;
      if (ignoredDepth > 0) ignoredDepth--;
      else current = current.parent ?? top;
    });
    for (const event of ['text', 'cdata'] as const) {
      parser.on(event, (piece: string) => {
        if (ignoredDepth === 0 && current.children.length === 0) current.text += piece;
      });
    }
    while (start < text.length) {
      let end = start + CHUNK_BYTES;
      const latest = end + LONGEST_CHARACTER_BYTES;
      while (end < latest && isContinuation(text[end])) end++;
      parser.write(decodeText(text.subarray(start, end)));
      start = end;
    }
    parser.close();
    return top.children[0];
  }

  private add(element: Element): Element {
    const { tag, attributes, parent } = element;
    parent?.children.push(element);
    const key = `${tag} ${attributes.id}`;
    if (attributes.id && !this.identified.has(key)) this.identified.set(key, element);
    if (tag === 'unit' && parent?.tag === 'asset' && parent.parent) {
      parent.parent.declaredUnit = readUnit(element);
    }
    return element;
  }
}

function readUnit(unit: Element): number {
  const text = unit.attributes.meter?.trim() ?? '1';
  const meters = unit.numberOf(text);
  if (meters > 0 && meters < Infinity) return meters;
  throw unit.error(`is ${describe(text)} metres long.`);
}

/** Whether a byte is within a UTF-8 character, and not its first. */
const isContinuation = (byte: number): boolean => byte > LAST_ASCII && byte < 0xc0;

/** Some exporters leave out the number sign. */
const idOf = (url: string): string => url.trim().replace(/^#/, '');

function unescaped(id: string): string {
  try {
    return decodeURIComponent(id);
  } catch {
    return id;
  }
}

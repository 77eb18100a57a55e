// The XML of a URDF or an SRDF, taken as leniently as ROS takes it.
import { asBytes, decodeAs, decodeText } from '../../io/encoding.js';
import { SaxesParser } from '../../libraries/saxes.js';
import { getBOMEncoding } from '../../libraries/text.js';
import { SolidhitError } from '../../math/errors.js';
import { badOption } from '../../math/options.js';
import { Element, type FileKind } from './element.js';
import { quote } from './names.js';

/** A comment, a declaration or CDATA. Each may run to the end, so that none is sought twice. */
const SECTION = /<!--[^]*?(?:-->|$)|<\?[^]*?(?:\?>|$)|<!\[CDATA\[[^]*?(?:\]\]>|$)/g;
const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*encoding\s*=\s*["']([\w.:-]+)/;
const DECLARATION_BYTES = 200;

/** Early xacro needed no prefix. */
const BARE_XACRO = ['macro', 'include'];

const OTHER_ROOTS = new Map([
  ['sdf', 'This is SDFormat; export the robot as URDF.'],
  ['mujoco', 'This is MJCF; export the robot as URDF.'],
  ['html', 'This is a web page; download the file itself.'],
]);

/** The `<robot>` element. No entity is expanded, but for the five of XML itself. */
export function readRobotElement(file: string | Uint8Array, kind: FileKind): Element {
  const text = withoutSections(readText(file, kind));
  // Namespaces are off, as Gazebo's prefixes are seldom declared.
  const parser = new SaxesParser();
  const document = new Element(kind, '', {}, 1, null);
  let current = document;
  let line = 1;
  parser.on('error', ({ message }) => {
    const problem = message.replace(/^\d+:\d+: |\.$/g, '').slice(0, 200);
    throw new SolidhitError(
      'INVALID_FILE',
      `${kind}, line ${parser.line}: the XML is not well formed: ${problem}.`,
    );
  });
  // The parser has read one character past the name, which may have ended the line.
  parser.on('opentagstart', () => (line = parser.line - (parser.column === 0 ? 1 : 0)));
  parser.on('opentag', ({ name, attributes }) => {
    const element = new Element(kind, name, attributes, line, current);
    if (current === document && name !== 'robot') {
      const advice = OTHER_ROOTS.get(name) ?? 'Check that it is the right file.';
      throw element.error(`the root element is ${quote(name)}, not "robot". ${advice}`);
    }
    if (name.startsWith('xacro:') || (current.parent === document && BARE_XACRO.includes(name))) {
      throw element.xacroError(name);
    }
    current.children.push(element);
    current = element;
  });
  parser.on('closetag', () => (current = current.parent ?? document));
  parser.write(text).close();
  return document.children[0];
}

function readText(file: string | Uint8Array, kind: FileKind): string {
  const content = typeof file === 'string' ? file : asBytes(file);
  const expected = "the file's content, as a string or a Uint8Array";
  if (content === null) throw badOption(kind.toLowerCase(), file, expected);
  const text = typeof content === 'string' ? content : decode(content);
  if (text.trim() === '') throw new SolidhitError('INVALID_FILE', `${kind}: the file is empty.`);
  if (text.includes('<')) return text;
  if (typeof file === 'string') throw badOption(kind.toLowerCase(), file, expected);
  throw new SolidhitError('INVALID_FILE', `${kind}: the file is not XML.`);
}

/** Editors change an encoding and leave its declaration, so that is asked only where UTF-8 fails. */
function decode(bytes: Uint8Array): string {
  const wide = bytes[1] === 0 ? 'utf-16le' : bytes[0] === 0 ? 'utf-16be' : null;
  const marked = getBOMEncoding(bytes) ?? wide;
  if (marked) return decodeAs(bytes, marked);
  const head = String.fromCharCode(...bytes.subarray(0, DECLARATION_BYTES));
  const declared = DECLARED_ENCODING.exec(head)?.[1];
  const text = new TextDecoder().decode(bytes);
  if (!text.includes('\ufffd')) return text;
  if (!declared || /^utf/i.test(declared)) return decodeText(bytes);
  try {
    return decodeAs(bytes, declared);
  } catch {
    return decodeText(bytes);
  }
}

/**
 * ROS lets a comment hold `--` and come before the declaration, which XML forbids. Neither says
 * anything of the robot, so only their line ends are kept.
 */
function withoutSections(text: string): string {
  return text.replace(SECTION, (section) =>
    /(?:--|\?|\]\])>$/.test(section) ? section.replace(/[^\r\n]+/g, ' ') : section,
  );
}

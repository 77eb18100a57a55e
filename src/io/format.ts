import type { SolidhitError } from '../math/errors.js';
import { NOT_A_MESH, type ReadContext } from './context.js';
import { asText, withoutByteOrderMark } from './encoding.js';
import type { NamedBytes } from './packing/unpack.js';
import { isWholeBinaryStl } from './stl.js';
import type { ModelFormat, PointFormat } from './types.js';

/** Reaches past the licence notices that open some text files. */
const HEAD_BYTES = 1 << 14;

const EXTENSIONS: [ModelFormat, RegExp][] = [
  ['stl', /\.stl[ab]?$/i],
  ['obj', /\.obj$/i],
  ['ply', /\.ply$/i],
  ['off', /\.[cn]?off$/i],
  ['3mf', /\.3mf$/i],
  ['gltf', /\.(gltf|glb)$/i],
  ['collada', /\.dae$/i],
  ['ifc', /\.ifc(zip)?$/i],
  ['step', /\.(step|stp|p21)$/i],
  ['iges', /\.ige?s$/i],
];

const POINT_EXTENSIONS: [PointFormat, RegExp][] = [
  ['ply', /\.ply$/i],
  ['pcd', /\.pcd$/i],
];

/** The first line of a section, whose 72 characters may take up to three bytes each. */
const IGES_START = /^[\r\n]*.{72,216}?[SGC][ 0]{6}1/;

const LEADING_COMMENTS = /^(\s|#.*)*/;

/* eslint-disable no-control-regex -- these formats are marked by control characters */
const BINARY_SIGNATURES: [ModelFormat, RegExp][] = [
  ['gltf', /^glTF[\x01\x02]\0/],
  ['3mf', /^PK\x03\x04/],
  ['ply', /^ply[ \t]*[\r\n]/i],
];

/** What tends to be saved under a model's name by mistake, and how each begins. */
const LOOKALIKES: [string, RegExp][] = [
  ['a Git LFS pointer. Run "git lfs pull" to fetch the model', /^version https:\/\/git-lfs/],
  ['a web page. Download the model itself', /^\s*<(!doctype html|html)/i],
  ['a compressed archive. Unpack it first', /^(\x1f\x8b|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd)/],
  ['ifcXML. Export it as a plain .ifc file', /^\s*<[^]*<(\w+:)?(ifcXML|iso_10303_28)\b/i],
  ['an FBX file. Export it as glTF', /^(Kaydara FBX|; FBX)/],
  ['a Blender file. Export it as glTF', /^BLENDER/],
  ['a DWG file. Export it as STEP or IFC', /^AC10\d\d/],
  ['UTF-16 with no byte order mark. Save it as UTF-8', /^\0?([^\0]\0){4}/],
];

const PACKINGS: ['gunzip' | 'unzip', RegExp][] = [
  ['gunzip', /^\x1f\x8b\x08/],
  ['unzip', /^PK\x03\x04/],
];
/* eslint-enable no-control-regex */

/** Tried on text without its leading space and # comments. */
const TEXT_SIGNATURES: [ModelFormat, RegExp][] = [
  ['ply', /^ply\s/i],
  ['off', /^(ST)?[CN]{0,2}4?n?OFF[\s\d]/i],
  ['stl', /^solid\s/i],
  ['gltf', /^\{\s*"/],
  ['collada', /^(?=<)[^]*<(\w+:)?COLLADA[\s>]/],
  ['ifc', /^ISO-10303-21\s*;[^]*FILE_SCHEMA[\s(]*'IFC/i],
  ['step', /^ISO-10303-21\s*;[^]*FILE_SCHEMA/i],
  ['obj', /^[ \t]*(v[ \t]+[-+.\d]|mtllib[ \t])/im],
];

/** The model that a gzip file or a ZIP archive holds, or else the file itself. */
export async function unpacked(file: NamedBytes, context: ReadContext): Promise<NamedBytes> {
  const { bytes } = file;
  const method = !isWholeBinaryStl(bytes) && firstMatch(PACKINGS, headOf(bytes.subarray(0, 4)));
  const inner = method && (await (await import('./packing/unpack.js'))[method](bytes, context));
  return inner || file;
}

/** The content decides, and the name only where the content shows nothing. */
export function detectFormat({ name, bytes }: NamedBytes, context: ReadContext): ModelFormat {
  const named = firstMatch(EXTENSIONS, name);
  const found = sniff(bytes);
  if (!found && isPcd(bytes)) {
    throw context.error(`this is a PCD file. ${NOT_A_MESH}`, undefined, 'UNSUPPORTED');
  }
  if (named && found && named !== found) warnOfName(found, context);
  const format = found ?? named;
  if (format) return format;
  throw (
    lookalikeError(bytes, context) ??
    context.error(
      'neither its name nor its content is that of STL, OBJ, PLY, OFF, 3MF, glTF, COLLADA, IFC, ' +
        'STEP or IGES. Export the model in one of those formats.',
      undefined,
      'UNSUPPORTED',
    )
  );
}

export function detectPointFormat({ name, bytes }: NamedBytes, context: ReadContext): PointFormat {
  const model = sniff(bytes);
  const named = firstMatch(POINT_EXTENSIONS, name);
  const found = model === 'ply' ? model : isPcd(bytes) ? 'pcd' : undefined;
  if (named && found && named !== found) warnOfName(found, context);
  const format = found ?? (model ? undefined : named);
  if (format) return format;
  const problem = model
    ? `this is a model in ${model.toUpperCase()}, and not a PLY or PCD cloud. Read it with loadModel.`
    : 'neither its name nor its content is that of PLY or PCD. Export the cloud as one of those.';
  throw lookalikeError(bytes, context) ?? context.error(problem, undefined, 'UNSUPPORTED');
}

function warnOfName(found: string, context: ReadContext): void {
  context.warn(`Despite its name, the file holds ${found.toUpperCase()}, and was read as that.`);
}

function isPcd(bytes: Uint8Array): boolean {
  const head = bytes.subarray(0, HEAD_BYTES);
  const text = headOf(asText(head) ?? withoutByteOrderMark(head)).replace(LEADING_COMMENTS, '');
  return /^(VERSION[ \t]+[\d.]+\s|(FIELDS|COLUMNS)[ \t])/i.test(text);
}

/** For a file that could not be read: says what it is instead, if that shows. */
export function lookalikeError(bytes: Uint8Array, context: ReadContext): SolidhitError | undefined {
  const lookalike = firstMatch(LOOKALIKES, headOf(withoutByteOrderMark(bytes)));
  return lookalike ? context.error(`this is ${lookalike}.`) : undefined;
}

function sniff(bytes: Uint8Array): ModelFormat | undefined {
  // A binary STL may begin with anything, so its size decides first.
  if (isWholeBinaryStl(bytes)) return 'stl';
  const binary = firstMatch(BINARY_SIGNATURES, headOf(withoutByteOrderMark(bytes)));
  if (binary) return binary;
  const text = asText(bytes.subarray(0, HEAD_BYTES));
  if (!text) return undefined;
  if (IGES_START.test(headOf(text))) return 'iges';
  return firstMatch(TEXT_SIGNATURES, headOf(text).replace(LEADING_COMMENTS, ''));
}

const headOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, HEAD_BYTES));

function firstMatch<Key>(table: [Key, RegExp][], text: string): Key | undefined {
  return table.find(([, pattern]) => pattern.test(text))?.[0];
}

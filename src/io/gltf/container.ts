import { describe } from '../../math/errors.js';
import { CUT_SHORT, type ReadContext } from '../context.js';
import { asText, decodeText, viewOf } from '../encoding.js';
import { Json } from './json.js';

// GLB, little-endian u32: "glTF" | version | file length, then chunks: length | type | data.
const GLB_MAGIC = 0x46546c67;
const JSON_CHUNK = 0x4e4f534a;
const BINARY_CHUNK = 0x004e4942;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

const SUPPORTED_EXTENSIONS = [
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'KHR_draco_mesh_compression',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
];

/** Extensions are named VENDOR_scope_feature, and these scopes move no triangle. */
const APPEARANCE_EXTENSION =
  /_(materials?|textures?|techniques?|lights?|images?|animation|audio|xmp|interactivity|physics|node_(visi|selecta|hovera)bility)(_|$)/i;

export interface Container {
  root: Json;
  /** A GLB's binary chunk. */
  binary?: Uint8Array;
}

/** Opens a .gltf or .glb, whatever its name, and checks that it is one that can be read. */
export function openContainer(bytes: Uint8Array, context: ReadContext): Container {
  const view = viewOf(bytes);
  const isGlb = bytes.length >= 4 && view.getUint32(0, true) === GLB_MAGIC;
  const chunks = isGlb ? readChunks(bytes, view, context) : new Map([[JSON_CHUNK, bytes]]);
  const json = chunks.get(JSON_CHUNK);
  if (!json) throw context.error(`the GLB has no JSON chunk. ${CUT_SHORT}`, `byte ${HEADER_BYTES}`);
  const root = new Json(parseJson(json, context), context);
  checkVersion(root);
  root.get('extensionsRequired').items().forEach(checkExtension);
  return { root, binary: chunks.get(BINARY_CHUNK) };
}

function readChunks(
  bytes: Uint8Array,
  view: DataView,
  context: ReadContext,
): Map<number, Uint8Array> {
  if (bytes.length < HEADER_BYTES) {
    throw context.error(`the file ends inside its header. ${CUT_SHORT}`, `byte ${bytes.length}`);
  }
  const version = view.getUint32(4, true);
  if (version !== 2) {
    throw context.error(
      `this is GLB version ${version}. Export it as glTF 2.0.`,
      'byte 4',
      'UNSUPPORTED',
    );
  }
  const length = view.getUint32(8, true);
  if (length > bytes.length) {
    throw context.error(
      `the header gives ${length} bytes, but the file has ${bytes.length}. ${CUT_SHORT}`,
      'byte 8',
    );
  }
  const chunks = new Map<number, Uint8Array>();
  for (let at = HEADER_BYTES; at + CHUNK_HEADER_BYTES <= length;) {
    const start = at + CHUNK_HEADER_BYTES;
    const end = start + view.getUint32(at, true);
    if (end > bytes.length) {
      throw context.error(`a chunk runs past the end of the file. ${CUT_SHORT}`, `byte ${at}`);
    }
    const type = view.getUint32(at + 4, true);
    if ((type === JSON_CHUNK || type === BINARY_CHUNK) && !chunks.has(type)) {
      chunks.set(type, bytes.subarray(start, end));
    }
    at = end;
  }
  return chunks;
}

function parseJson(bytes: Uint8Array, context: ReadContext): unknown {
  // Some writers pad the chunk with zeros in place of spaces. One may be half a UTF-16 character.
  let end = bytes.length;
  while (end > 1 && bytes[end - 1] === 0 && bytes[1] !== 0 && bytes[0] !== 0xff) end--;
  const encoded = asText(bytes.subarray(0, end));
  const text = encoded ? decodeText(encoded) : '';
  if (!/^\s*\{/.test(text)) {
    throw context.error(
      'a glTF file holds a JSON object, and this does not. Check the file and its name.',
      'byte 0',
    );
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    // The engine's own message quotes the file, control characters and all.
    const position = /position (\d+)/.exec(String(error))?.[1];
    const ended = !text.trimEnd().endsWith('}');
    const offset = position ? Number(position) : ended ? text.length : null;
    const place = offset === null ? 'the JSON text' : `line ${lineAt(text, offset)}`;
    const hint = /[:,[]\s*-?(NaN|Infinity)\b/.test(text) ? ', as it holds NaN or Infinity' : '';
    throw context.error(`this is not valid JSON${hint}. ${CUT_SHORT}`, place);
  }
}

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) if (text[at] === '\n') line++;
  return line;
}

function checkVersion(root: Json): void {
  const version = root.get('asset').get('version');
  if (!version.exists) {
    throw version.error('this JSON file declares no glTF version.', 'Check the file and its name.');
  }
  const refuse = (field: Json, problem: string): never => {
    const found = describe(field.value);
    throw field.error(`${problem} ${found}.`, 'Export it as glTF 2.0.', 'UNSUPPORTED');
  };
  if (!/^2(\.|$)/.test(versionText(version))) refuse(version, 'this is glTF version');
  // A later minor version can be read, unless the file says that it cannot.
  const least = root.get('asset').get('minVersion');
  if (least.exists && !/^([01](\.\d+)*|2(\.0+)*)$/.test(versionText(least))) {
    refuse(least, 'the file needs a reader of glTF version');
  }
}

const versionText = ({ value }: Json): string =>
  typeof value === 'string' || typeof value === 'number' ? String(value) : '';

function checkExtension(extension: Json): void {
  const name = extension.value;
  if (typeof name !== 'string') throw extension.unexpected("an extension's name");
  if (SUPPORTED_EXTENSIONS.includes(name) || APPEARANCE_EXTENSION.test(name)) return;
  throw extension.error(
    `the file requires the extension ${describe(name)}, which may change its geometry and is not supported.`,
    'Export it without.',
    'UNSUPPORTED',
  );
}

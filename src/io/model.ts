import { ReadContext, type Scene } from './context.js';
import { fileError } from './file-error.js';
import { readObj } from './obj.js';
import type { Part } from './part.js';
import { readStl } from './stl.js';

type Reader = (bytes: Uint8Array, context: ReadContext) => Scene;

const READERS = new Map<string, Reader>([
  ['stl', readStl],
  ['obj', readObj],
]);

/** What tends to be saved under a model's name by mistake, and how each begins. */
const LOOKALIKES: [RegExp, string][] = [
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer. Run "git lfs pull" to fetch the model'],
  [/^\s*<(!doctype html|html)/i, 'a web page. Download the model itself'],
  // eslint-disable-next-line no-control-regex -- these formats are marked by control characters
  [/^(PK\x03\x04|\x1f\x8b)/, 'a compressed archive. Unpack it, or export as STL or OBJ'],
  [/^glTF/, 'a GLB file. Export it as STL or OBJ'],
  [/^ply\s/, 'a PLY file. Export it as STL or OBJ'],
  [/^ISO-10303-21/, 'a STEP or IFC file. Export it as STL or OBJ'],
];
const LOOKALIKE_BYTES = 64;

/**
 * The parts of a model, in the file's order, each with at least one triangle.
 * `fileName` gives the format by its extension, and is quoted in errors.
 */
export function readModel(bytes: Uint8Array, fileName: string): Part[] {
  const read = readerFor(fileName);
  if (bytes.length === 0) throw fileError(fileName, 'the file is empty. Copy or export it again.');
  try {
    const parts = read(bytes, new ReadContext({ name: fileName }))
      .parts.map(({ name, mesh }) => ({ name, ...mesh }))
      .filter((part) => part.indices.length > 0);
    if (parts.length > 0) return parts;
    throw fileError(fileName, 'the file has no faces. Check that it is a whole mesh export.');
  } catch (error) {
    if (error instanceof RangeError) {
      throw fileError(fileName, 'the model does not fit in memory. Split it.', 'OUT_OF_MEMORY');
    }
    // Only a file that failed is judged by its start, as a binary STL may begin with anything.
    const start = String.fromCharCode(...bytes.subarray(0, LOOKALIKE_BYTES));
    const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(start));
    throw lookalike ? fileError(fileName, `despite its name, this is ${lookalike[1]}.`) : error;
  }
}

/** Throws if the name is not that of a readable format, which saves loading such a file. */
export function checkFormat(fileName: string): void {
  readerFor(fileName);
}

function readerFor(fileName: string): Reader {
  const extension = /\.(\w+)$/.exec(fileName)?.[1] ?? '';
  const reader = READERS.get(extension.toLowerCase());
  if (reader) return reader;
  throw fileError(
    fileName,
    'only files named .stl or .obj can be read. Export the model in one of those formats.',
    'UNSUPPORTED',
  );
}

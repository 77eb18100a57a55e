import { hasCode } from '../math/errors.js';
import { badOption, readOptions } from '../math/options.js';
import { ReadContext, type Reader } from './context.js';
import { asBytes } from './encoding.js';
import { detectFormat, lookalikeError, unpacked } from './format.js';
import { readObj } from './obj.js';
import { readOff } from './off.js';
import { readPly } from './ply/read.js';
import { readStl } from './stl.js';
import type { LoadOptions, Model, ModelFormat } from './types.js';

/** Readers that bring a library with them are imported on first use. */
const READERS: Record<ModelFormat, Reader> = {
  stl: readStl,
  obj: readObj,
  ply: readPly,
  off: readOff,
  '3mf': async (bytes, context) => (await import('./3mf/read.js')).read3mf(bytes, context),
  gltf: async (bytes, context) => (await import('./gltf/read.js')).readGltf(bytes, context),
  ifc: async (bytes, context) => (await import('./ifc/read.js')).readIfc(bytes, context),
  step: async (bytes, context) => (await import('./step/read.js')).readStep(bytes, context),
};

/** Reads the parts of a model file. Rejects with a `SolidhitError` that names the file and place. */
export async function loadModel(
  bytes: Uint8Array | ArrayBuffer,
  options?: LoadOptions,
): Promise<Model> {
  const given = readOptions(options, 'loadModel', [
    'name',
    'format',
    'readFile',
    'limits',
    'peers',
  ]);
  const context = new ReadContext(given);
  if (given.format !== undefined && !Object.hasOwn(READERS, given.format)) {
    throw badOption('format', given.format, `one of ${Object.keys(READERS).join(', ')}`);
  }
  const data = asBytes(bytes);
  if (!data)
    throw badOption('bytes', bytes, "the file's content, as a Uint8Array or an ArrayBuffer");
  if (data.length === 0) throw context.error('the file is empty. Copy or export it again.');
  context.checkBytes(data.length);
  let content: Uint8Array | undefined;
  try {
    const file = await unpacked({ name: context.name, bytes: data }, context);
    content = file.bytes;
    return await readAs(given.format ?? detectFormat(file, context), content, context);
  } catch (error) {
    if (error instanceof RangeError) {
      throw context.error(
        'the model does not fit in memory. Split it.',
        undefined,
        'OUT_OF_MEMORY',
      );
    }
    // Only a file that failed is judged by its start, as a binary STL may begin with anything.
    throw (content && hasCode(error, 'INVALID_FILE') && lookalikeError(content, context)) || error;
  }
}

async function readAs(
  format: ModelFormat,
  bytes: Uint8Array,
  context: ReadContext,
): Promise<Model> {
  const scene = await READERS[format](bytes, context);
  const parts = scene.parts.filter(({ mesh }) => mesh.indices.length > 0);
  if (parts.length === 0) {
    const cause = context.omitted[0]?.reason ?? 'Check that it is a whole mesh export.';
    throw context.error(`the file has no faces. ${cause}`);
  }
  context.checkParts(parts.length);
  context.checkTriangles(parts.reduce((sum, { mesh }) => sum + mesh.indices.length / 3, 0));
  const { metersPerUnit, up, mapConversion } = scene;
  if (metersPerUnit !== null) for (const part of parts) part.metersPerUnit = metersPerUnit;
  const { warnings, omitted } = context;
  return {
    format,
    parts,
    metersPerUnit,
    up,
    ...(mapConversion && { mapConversion }),
    warnings,
    omitted,
  };
}

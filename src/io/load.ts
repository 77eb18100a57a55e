import { badOption, readOptions } from '../math/options.js';
import { ReadContext, type Reader } from './context.js';
import { detectFormat } from './format.js';
import { readObj } from './obj.js';
import { readOff } from './off.js';
import { openFile } from './open.js';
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
  collada: async (bytes, context) =>
    (await import('./collada/read.js')).readCollada(bytes, context),
  ifc: async (bytes, context) => (await import('./ifc/read.js')).readIfc(bytes, context),
  step: async (bytes, context) => (await import('./step/read.js')).readStep(bytes, context),
  iges: async (bytes, context) => (await import('./iges/read.js')).readIges(bytes, context),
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
  return openFile(bytes, context, (file) =>
    readAs(given.format ?? detectFormat(file, context), file.bytes, context),
  );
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

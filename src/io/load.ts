import { badOption, readOptions } from '../math/options.js';
import { ReadContext, type Reader } from './context.js';
import { readObj } from './obj.js';
import { readStl } from './stl.js';
import type { LoadOptions, Model, ModelFormat } from './types.js';

/** Readers that bring a library with them are imported on first use. */
const READERS: Partial<Record<ModelFormat, Reader>> = {
  stl: readStl,
  obj: readObj,
  gltf: async (bytes, context) => (await import('./gltf/read.js')).readGltf(bytes, context),
  ifc: async (bytes, context) => (await import('./cad/ifc.js')).readIfc(bytes, context),
  step: async (bytes, context) => (await import('./cad/step.js')).readStep(bytes, context),
};

const EXTENSIONS: Record<string, ModelFormat> = { glb: 'gltf', stp: 'step' };

/** Reads the parts of a model file. Rejects with a `SolidhitError` that names the file and place. */
export async function loadModel(
  bytes: Uint8Array | ArrayBuffer,
  options?: LoadOptions,
): Promise<Model> {
  const given = readOptions(options);
  const context = new ReadContext(given);
  const extension = /\.(\w+)$/.exec(context.name)?.[1].toLowerCase() ?? '';
  const format = given.format ?? EXTENSIONS[extension] ?? (extension as ModelFormat);
  const read = READERS[format];
  if (!read) throw badOption('format', format, `one of ${Object.keys(READERS).join(', ')}`);
  const scene = await read(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes), context);
  const parts = scene.parts.filter((part) => part.mesh.indices.length > 0);
  if (parts.length === 0) {
    throw context.error('the file has no faces. Check that it is a whole mesh export.');
  }
  return { ...scene, format, parts, warnings: context.warnings };
}

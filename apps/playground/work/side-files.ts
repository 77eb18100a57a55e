import { loadModel } from 'solidhit/io';

/** What comes with a model and is not one. Any other file is judged by its content. */
const SIDE_FILE = /\.(bin|mtl|png|jpe?g|webp|avif|ktx2)$/i;
const STEP_FILE = /\.(ste?p|stpz|p21)(\.gz)?$/i;

export const bytesOf = async (file: File): Promise<Uint8Array> =>
  new Uint8Array(await file.arrayBuffer());

/** A browser tells a file's name but not its folder. */
export function findSideFile(path: string, files: File[]): File {
  const wanted = path.slice(path.lastIndexOf('/') + 1);
  const found =
    files.find(({ name }) => name === wanted) ??
    files.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (!found) throw new Error(`Choose or drop ${wanted} together with the model.`);
  return found;
}

/** The reader gathers an assembly's files before it tessellates any, so it needs no peer for this. */
async function partsOf(assembly: File, files: File[]): Promise<File[]> {
  const parts: File[] = [];
  const readFile = (path: string): Promise<Uint8Array> => {
    const part = findSideFile(path, files);
    if (part !== assembly) parts.push(part);
    return bytesOf(part);
  };
  const peers = { step: { load: () => Promise.reject(new Error('No shape is needed.')) } };
  // A fault of the file's own is told when it is read in earnest.
  await bytesOf(assembly)
    .then((bytes) => loadModel(bytes, { name: assembly.name, readFile, peers }))
    .catch(() => null);
  return parts;
}

/** Leaves out side files, and the parts of a STEP assembly. */
export async function findModels(files: File[]): Promise<File[]> {
  const models = new Set(files.filter(({ name }) => !SIDE_FILE.test(name)));
  const stepFiles = files.filter(({ name }) => STEP_FILE.test(name));
  if (stepFiles.length < 2) return [...models];
  for (const file of stepFiles) {
    if (models.has(file)) for (const part of await partsOf(file, files)) models.delete(part);
  }
  return [...models];
}

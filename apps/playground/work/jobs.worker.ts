import { deserialize, type Hierarchy, type TriangleMesh } from 'solidhit';
import type { SavedShapes } from '../model.js';
import { buildModel, type Source } from './build-model.js';
import { coolDown, QUERIES, type Shapes } from './queries.js';
import { readModel } from './read-file.js';
import { makeSample } from './samples.js';
import { findModels } from './side-files.js';
import { drawLevel, drawPatches, drawPieces, type Triangles } from './structure.js';

export interface Request {
  job: keyof Jobs;
  input: unknown;
  /** The job's shapes. Null stands for those that the last job had in that place. */
  shapes: (SavedShapes | null)[];
}

export type Reply = { progress: number } | { output: unknown } | { error: string };

const reply = (message: Reply): void => postMessage(message);

const JOBS = {
  ...QUERIES,
  sample: makeSample,
  models: findModels,
  read: ({ file, sideFiles }: { file: File; sideFiles: File[] }) => readModel(file, sideFiles),
  rebuild: ({ source, solid }: { source: Source; solid: boolean }) => buildModel(source, { solid }),
  level: (level: { hierarchy: Hierarchy; depth: number }, [{ mesh }]: Shapes[]) =>
    drawLevel(mesh, level),
  patches: (triangles: Triangles, [{ mesh }]: Shapes[]) => drawPatches(mesh, triangles),
  pieces: (maxPieces: number, [{ mesh }]: Shapes[]) =>
    drawPieces(mesh, {
      maxPieces,
      onProgress: ({ done, total }) => reply({ progress: done / total }),
    }),
};
export type Jobs = typeof JOBS;

const held: Shapes[] = [];

function hold(saved: SavedShapes | null, place: number): void {
  if (!saved) return;
  coolDown();
  held[place]?.mesh.dispose();
  held[place]?.exact.dispose();
  const mesh = deserialize(saved.mesh) as TriangleMesh;
  held[place] = { mesh, exact: saved.primitive ? deserialize(saved.primitive) : mesh };
}

addEventListener('message', async ({ data: { job, input, shapes } }: MessageEvent<Request>) => {
  try {
    shapes.forEach(hold);
    reply({ output: await JOBS[job](input as never, held) });
  } catch (error) {
    reply({ error: error instanceof Error ? error.message : String(error) });
  }
});

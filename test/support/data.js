import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { checkout } from './node-process.js';

const configured = process.env.SOLIDHIT_DATA;

/** The folder of cases, meshes and models that the corpus tests read. */
export const dataFolder = configured ? resolve(configured) : resolve(checkout, '../shared/data');

/** Corpus tests run under `describe.skipIf(!hasData)`. */
export const hasData = existsSync(dataFolder);

if (!hasData) {
  if (configured) throw new Error(`SOLIDHIT_DATA names ${dataFolder}, which does not exist.`);
  console.warn(`Skipping corpus tests: no data in ${dataFolder}. Set SOLIDHIT_DATA to its folder.`);
}

import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkout } from './node-process.js';

const configured = process.env.SOLIDHIT_DATA;

/** The folder of cases, meshes and models that the corpus tests read. */
export const dataFolder = configured ? resolve(configured) : resolve(checkout, '../shared/data');

/** Corpus tests run under `describe.skipIf(!hasData)`. */
export const hasData = existsSync(dataFolder);

if (!hasData) {
  if (configured) throw new Error(`SOLIDHIT_DATA names ${dataFolder}, which does not exist.`);
  // Where the data should be, a run that skips it must not pass for a whole one.
  if (process.env.CI && existsSync(dirname(dataFolder))) {
    throw new Error(`CI is set, but ${dataFolder} is missing.`);
  }
  console.warn(`Skipping corpus tests: no data in ${dataFolder}. Set SOLIDHIT_DATA to its folder.`);
}

import { describe } from '../../math/errors.js';
import type { ReadContext } from '../context.js';
import type { IgesFile } from './file.js';
import type { Header } from './peer-file.js';

/** Each unit's flag, its names, and the millimetres in it. Flag 3 leaves it to the name. */
const UNITS: [number, string[], number][] = [
  [1, ['INCH', 'IN'], 25.4],
  [2, ['MM'], 1],
  [4, ['FT'], 304.8],
  [5, ['MI'], 1_609_344],
  [6, ['M'], 1000],
  [7, ['KM'], 1e6],
  [8, ['MIL'], 0.0254],
  [9, ['UM'], 0.001],
  [10, ['CM'], 10],
  [11, ['UIN'], 0.0000254],
];
/** Places in the global section. */
const [SCALE, UNIT_FLAG, UNIT_NAME, RESOLUTION] = [13, 14, 15, 19];
/** In millimetres, for a file that gives none. */
const USUAL_RESOLUTION = 1e-4;

export interface Units extends Header {
  /** Millimetres in the file's unit. */
  unit: number;
  /** Lengths in the file over those of the real thing. */
  scale: number;
}

export function readUnits({ globals }: IgesFile, context: ReadContext): Units {
  const flag = globals[UNIT_FLAG] || undefined;
  const name = String(globals[UNIT_NAME] ?? '').trim();
  const named = UNITS.find(([, names]) => names.includes(name.toUpperCase()));
  const found = UNITS.find(([own]) => own === flag) ?? named ?? (!flag && !name && UNITS[0]);
  if (!found) {
    throw context.error(
      `the unit ${describe(name || flag)} is not known. Export the model in millimetres.`,
      'global section',
    );
  }
  const [unitFlag, [unitName], unit] = found;
  if (named !== found && (named || !flag)) {
    const doubt = named ? 'names two units' : 'names no unit';
    context.warn(`The file ${doubt}, and was read in ${unitName}, as the standard has it.`);
  }
  const positive = (place: number): number => Math.max(Number(globals[place]) || 0, 0);
  const scale = positive(SCALE) || 1;
  if (scale !== 1)
    context.warn(`The model is at a scale of ${scale}, and was brought to full size.`);
  const resolution = positive(RESOLUTION) || USUAL_RESOLUTION / unit;
  return { unitFlag, unitName, unit, scale, resolution };
}

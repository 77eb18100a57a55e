import type { FileFacts } from './model.js';

export interface Unit {
  name: string;
  metres: number;
}

const METRE: Unit = { name: 'm', metres: 1 };

export const UNITS: Unit[] = [
  { name: 'µm', metres: 1e-6 },
  { name: 'mm', metres: 0.001 },
  { name: 'cm', metres: 0.01 },
  METRE,
  { name: 'in', metres: 0.0254 },
  { name: 'ft', metres: 0.3048 },
];

/** A file may give its unit in float32, or as the US survey foot. */
const UNIT_ROUNDING = 1e-5;

export const namedUnit = (metersPerUnit: number): Unit | undefined =>
  UNITS.find(({ metres }) => Math.abs(metersPerUnit / metres - 1) < UNIT_ROUNDING);

/** What the files on show declare between them. A file that declares nothing is taken to agree. */
export interface Conventions {
  /** That of every position and answer. */
  unit: Unit | null;
  up: FileFacts['up'];
}

/** As in `solidhit clash`, the first file to declare a unit or an up axis sets it. */
export function conventionsOf(files: FileFacts[]): Conventions {
  const metersPerUnit = files.find((file) => file.metersPerUnit)?.metersPerUnit;
  return {
    unit: metersPerUnit ? (namedUnit(metersPerUnit) ?? METRE) : null,
    up: files.find((file) => file.up)?.up ?? null,
  };
}

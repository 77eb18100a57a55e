import type { Entity, ExchangeFile } from '../cad/exchange-file.js';
import { textOf } from '../cad/parameters.js';

// prettier-ignore
const PREFIX_POWERS = new Map(Object.entries({
  '.EXA.': 18, '.PETA.': 15, '.TERA.': 12, '.GIGA.': 9, '.MEGA.': 6, '.KILO.': 3, '.HECTO.': 2,
  '.DECA.': 1, '': 0, '.DECI.': -1, '.CENTI.': -2, '.MILLI.': -3, '.MICRO.': -6, '.NANO.': -9,
  '.PICO.': -12, '.FEMTO.': -15, '.ATTO.': -18,
}));

/** A yard may be defined by feet and those by inches, but a longer chain is a cycle. */
const MOST_CONVERSIONS = 8;

/** The project's length unit in metres, or null if it declares none that can be worked out. */
export const readLengthUnit = (file: ExchangeFile): number | null =>
  sizeOfUnit(projectUnit('.LENGTHUNIT.', file), file);

/** The project's unit of plane angle in radians. */
export const readAngleUnit = (file: ExchangeFile): number =>
  sizeOfUnit(projectUnit('.PLANEANGLEUNIT.', file), file) ?? 1;

function projectUnit(kind: string, file: ExchangeFile): Entity | undefined {
  const assignment = file.follow(file.ofType('IFCPROJECT')[0]?.parameters[8]);
  return file.followAll(assignment?.parameters[0]).find(({ parameters }) => parameters[1] === kind);
}

/** An IfcNamedUnit in the SI unit of its kind, or null if that cannot be worked out. */
export function sizeOfUnit(named: Entity | undefined, file: ExchangeFile): number | null {
  let unit = named;
  let size = 1;
  for (let step = 0; unit && step < MOST_CONVERSIONS; step++) {
    if (unit.type === 'IFCSIUNIT') {
      size *= Number(`1e${PREFIX_POWERS.get(textOf(unit.parameters[2]))}`);
      return size > 0 && size < Infinity ? size : null;
    }
    const [factor, base] = file.follow(unit.parameters[3])?.parameters ?? [];
    size *= Number(Array.isArray(factor) ? factor[0] : factor);
    unit = file.follow(base);
  }
  return null;
}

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
export function readLengthUnit(file: ExchangeFile): number | null {
  const assignment = file.follow(file.ofType('IFCPROJECT')[0]?.parameters[8]);
  let unit: Entity | undefined = file
    .followAll(assignment?.parameters[0])
    .find(({ parameters }) => parameters[1] === '.LENGTHUNIT.');
  let metres = 1;
  for (let step = 0; unit && step < MOST_CONVERSIONS; step++) {
    if (unit.type === 'IFCSIUNIT') {
      metres *= Number(`1e${PREFIX_POWERS.get(textOf(unit.parameters[2]))}`);
      return metres > 0 && metres < Infinity ? metres : null;
    }
    const [factor, base] = file.follow(unit.parameters[3])?.parameters ?? [];
    metres *= Number(Array.isArray(factor) ? factor[0] : factor);
    unit = file.follow(base);
  }
  return null;
}

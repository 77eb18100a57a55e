// Lengths and volumes, written so that their unit cannot be mistaken.
import { describe } from '../../math/errors.js';
import { MAX_MAGNITUDE } from '../../math/vectors.js';
import { type Path, RulesError } from './error.js';
import { isText, unexpected } from './values.js';

export interface Dimension {
  name: string;
  power: number;
  /** The size of each unit, in metres to that power. */
  units: ReadonlyMap<string, number>;
  example: string;
}

export interface Quantity {
  dimension: Dimension;
  value: number;
  /** Null for a bare number. */
  unit: number | null;
  path: Path;
}

const METERS = Object.entries({
  um: 1e-6,
  mm: 0.001,
  cm: 0.01,
  dm: 0.1,
  m: 1,
  km: 1000,
  in: 0.0254,
  ft: 0.3048,
  yd: 0.9144,
});

export const LENGTH: Dimension = {
  name: 'length',
  power: 1,
  units: new Map(METERS),
  example: '5 mm',
};

export const VOLUME: Dimension = {
  name: 'volume',
  power: 3,
  units: new Map([
    ...METERS.map(([name, size]) => [`${name}3`, size ** 3] as const),
    ['ml', 1e-6],
    ['l', 1e-3],
  ]),
  example: '100 cm3',
};

const QUANTITY = /^(\+?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\s*(\p{L}.*)?$/u;

/** Converting a unit leaves a rounding error in the last digits. */
export const withoutRounding = (value: number): number => Number(value.toPrecision(12));

export function readQuantity(given: unknown, path: Path, dimension: Dimension): Quantity | null {
  if (given === undefined) return null;
  const expected = `a ${dimension.name} from 0 up, such as "${dimension.example}"`;
  const text = isText(given) ? String(given).trim().toLowerCase() : '';
  if (/\d,\d/.test(text)) {
    throw new RulesError(
      path,
      `the comma in ${describe(given)} could mark decimals or thousands. Use a point for decimals.`,
    );
  }
  const [, digits, suffix] = QUANTITY.exec(text) ?? [];
  const value = Number(digits);
  if (!(value <= MAX_MAGNITUDE)) throw unexpected(given, path, expected);
  // The micro sign and the Greek letter look the same.
  const name = suffix?.replace(/^[\u00b5\u03bc]/, 'u').replace(/(\^3|³)$/, '3');
  const unit = name ? dimension.units.get(name) : null;
  if (unit !== undefined) return { dimension, value, unit, path };
  const units = [...dimension.units.keys()].join(', ');
  throw new RulesError(
    path,
    `${describe(suffix)} is not a unit of ${dimension.name}. Use one of ${units}.`,
  );
}

/**
 * `declared` holds the distinct units of the parts. A bare number is refused where a unit would do,
 * since it would change its meaning with the order of the files.
 */
export function inWorldUnits(quantity: Quantity, declared: readonly number[]): number {
  const { dimension, value, unit, path } = quantity;
  if (value === 0) return 0;
  if (declared.length === 1) {
    if (unit === null) {
      throw new RulesError(path, `${value} needs a unit, as in "${dimension.example}".`);
    }
    const converted = withoutRounding((value * unit) / declared[0] ** dimension.power);
    return Math.min(converted, MAX_MAGNITUDE);
  }
  if (unit === null) return value;
  const reason = declared.length === 0 ? 'declare no unit' : 'declare different units';
  throw new RulesError(
    path,
    `the parts ${reason}, so this ${dimension.name} cannot be converted. ` +
      'Give a bare number, in the units of their coordinates.',
  );
}

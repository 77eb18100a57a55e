/** Metres in each unit that a length may be given in. */
export const UNITS: ReadonlyMap<string, number> = new Map([
  ['um', 1e-6],
  ['mm', 0.001],
  ['cm', 0.01],
  ['dm', 0.1],
  ['m', 1],
  ['km', 1000],
  ['in', 0.0254],
  ['ft', 0.3048],
  ['yd', 0.9144],
]);

/** A file may derive its unit by arithmetic, which leaves a rounding error in the last digits. */
const UNIT_DIGITS = 12;

export const withoutRounding = (value: number): number => Number(value.toPrecision(UNIT_DIGITS));

/** Such as "mm", or "(0.5 m)" for a unit without a name. */
export function unitName(metersPerUnit: number | null): string | null {
  if (metersPerUnit === null) return null;
  const metres = withoutRounding(metersPerUnit);
  return [...UNITS].find(([, size]) => size === metres)?.[0] ?? `(${metres} m)`;
}

export const withUnit = (number: string, unit: string | null): string =>
  unit === null ? number : `${number} ${unit}`;

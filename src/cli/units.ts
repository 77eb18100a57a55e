import { rounded } from './wording.js';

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

/** Cubic metres in each unit that a volume is shown in, greatest first. */
const METRIC_VOLUMES = [
  ['m³', 1],
  ['L', 1e-3],
  ['cm³', 1e-6],
  ['mm³', 1e-9],
] as const;
const IMPERIAL_VOLUMES = [
  ['ft³', 0.3048 ** 3],
  ['in³', 0.0254 ** 3],
] as const;
const VOLUME_DIGITS = 3;

/** A volume in the model's units cubed, in the greatest unit of which it has at least one. */
export function volumeText(volume: number, metersPerUnit: number | null): string {
  if (metersPerUnit === null) return rounded(volume, VOLUME_DIGITS);
  const isImperial = ['in', 'ft', 'yd'].includes(unitName(metersPerUnit) ?? '');
  const units = isImperial ? IMPERIAL_VOLUMES : METRIC_VOLUMES;
  const texts = units.map(([name, size]) => {
    const value = Number(rounded((volume * metersPerUnit ** 3) / size, VOLUME_DIGITS));
    return { value, text: `${value} ${name}` };
  });
  return (texts.find(({ value }) => value >= 1) ?? texts[texts.length - 1]).text;
}

import type { Unit } from './units.js';

export const formatCount = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** To four digits, or more where they stand before the point. */
export function formatNumber(value: number): string {
  const rounded = value >= 1e4 ? Math.round(value) : Number(value.toPrecision(4));
  return rounded !== 0 && rounded < 1e-4 ? value.toExponential(1) : String(rounded);
}

export const unitLabel = (unit: Unit | null | undefined): string => unit?.name ?? 'units';

export function formatLength(length: number, unit: Unit | null): string {
  const number = formatNumber(length);
  return `${number} ${!unit && number === '1' ? 'unit' : unitLabel(unit)}`;
}

export function formatTime(milliseconds: number): string {
  const short = (value: number): number => Number(value.toPrecision(2));
  if (milliseconds < 1) return `${short(1000 * milliseconds)} µs`;
  return milliseconds < 1000 ? `${short(milliseconds)} ms` : `${short(milliseconds / 1000)} s`;
}

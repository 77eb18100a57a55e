import type { Findings, Kind, Pair } from './findings.js';

export const KIND_LABELS: Record<Kind, string> = {
  overlapping: 'Overlapping',
  inside: 'Inside',
  duplicate: 'Duplicate',
  close: 'Too close',
  touching: 'Touching',
};

/** What the first part does to the second. */
export const KIND_VERBS: Record<Kind, string> = {
  overlapping: 'overlaps',
  inside: 'lies inside',
  duplicate: 'duplicates',
  close: 'is too close to',
  touching: 'touches',
};

export const formatCount = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

const withUnit = (text: string, unit: string | null): string => (unit ? `${text} ${unit}` : text);

export const formatLength = (length: number, unit: string | null): string =>
  withUnit(String(Number(length.toPrecision(3))), unit);

/** Enough decimals to find the place within the tolerance, however far it is from the origin. */
export function formatPoint({ point }: Pair, { tolerance, unit }: Findings): string {
  const decimals = Math.min(Math.max(Math.ceil(-Math.log10(tolerance)), 0), 9);
  return withUnit(point.map((value) => Number(value.toFixed(decimals))).join(', '), unit);
}

/** How bad a pair is, or '' where a length says nothing. */
export function formatMeasure({ kind, depth, distance }: Pair, unit: string | null): string {
  if (kind === 'close') return `${formatLength(distance, unit)} gap`;
  return kind === 'touching' || depth === 0 ? '' : `${formatLength(depth, unit)} deep`;
}

import { withUnit } from '../../src/cli/units.js';
import { coordinates, rounded } from '../../src/cli/wording.js';
import type { Kind, Pair } from './findings.js';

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

export const formatLength = (length: number, unit: string | null): string =>
  withUnit(rounded(length, 3), unit);

export const formatPoint = ({ point, tolerance }: Pair, unit: string | null): string =>
  withUnit(coordinates(point, tolerance).join(', '), unit);

/** How bad a pair is, or '' where a length says nothing. */
export function formatMeasure({ kind, depth, distance }: Pair, unit: string | null): string {
  if (kind === 'close') return `${formatLength(distance, unit)} gap`;
  return kind === 'touching' || depth === 0 ? '' : `${formatLength(depth, unit)} deep`;
}

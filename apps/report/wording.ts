import type { ClashJson } from '../../src/cli/clash-json-format.js';
import { volumeText, withUnit } from '../../src/cli/units.js';
import { coordinates, grouped, rounded } from '../../src/cli/wording.js';
import { type Kind, type Pair, type Status, STATUSES, totalVolume } from './findings.js';

type Units = Pick<ClashJson, 'unit' | 'metersPerUnit'>;

export const KIND_LABELS: Record<Kind, string> = {
  overlapping: 'Overlapping',
  inside: 'Inside',
  duplicate: 'Duplicate',
  close: 'Too close',
  touching: 'Touching',
};

export const STATUS_LABELS: Record<Status, string> = {
  new: 'New',
  active: 'Active',
  accepted: 'Accepted',
  resolved: 'Resolved',
};

/** What the first part does to the second. */
export const KIND_VERBS: Record<Kind, string> = {
  overlapping: 'overlaps',
  inside: 'lies inside',
  duplicate: 'duplicates',
  close: 'is too close to',
  touching: 'touches',
};

export const reasonOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The phrases that are not empty, on one line. */
export const dotted = (...phrases: (string | false | undefined)[]): string =>
  phrases.filter(Boolean).join(' · ');

export const formatLength = (length: number, { unit }: Units): string =>
  withUnit(rounded(length, 3), unit);

export const formatPoint = ({ point, tolerance }: Pair, { unit }: Units): string =>
  withUnit(coordinates(point, tolerance).join(', '), unit);

/** How deep or how near a pair is, or '' where a length says nothing. */
export function formatMeasure({ kind, depth, distance }: Pair, units: Units): string {
  if (kind === 'close') return `${formatLength(distance, units)} gap`;
  return kind === 'touching' || depth === 0 ? '' : `${formatLength(depth, units)} deep`;
}

/** The volume that these pairs share, or '' if there is none. */
export function formatVolume(pairs: Pair[], { metersPerUnit }: Units): string {
  const volume = totalVolume(pairs);
  if (volume === 0) return '';
  return volumeText(volume, metersPerUnit) + (metersPerUnit === null ? ' units³' : '');
}

/** Each status that some of the pairs have, with a phrase such as "3 new". */
export function tallyStatuses(pairs: Pair[]): [Status, string][] {
  return STATUSES.flatMap((status): [Status, string][] => {
    const count = pairs.reduce((sum, pair) => sum + Number(pair.status === status), 0);
    return count > 0 ? [[status, `${grouped(count)} ${status}`]] : [];
  });
}

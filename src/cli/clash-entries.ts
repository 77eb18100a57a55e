import type { ClashGroup, ClashPair, ClashReport, ClashStatus } from '../clash/index.js';

/** A group, as the table ranks it. */
export interface Entry {
  group: ClashGroup;
  /** The most urgent first, and among those the greatest volume. */
  pairs: ClashPair[];
}

export const STATUSES: readonly ClashStatus[] = ['new', 'active', 'accepted'];

const urgencyOf = ({ status = 'new' }: ClashPair): number => STATUSES.indexOf(status);

/**
 * Groups with a new fault come first, and those that are wholly accepted last. Then they go by the
 * volume of the faults that put them there, and, where there is none, by the report's order.
 */
export function rankGroups({ groups, pairs }: ClashReport): Entry[] {
  return groups
    .map((group) => {
      const members = group.pairs.map((i) => pairs[i]).sort((p, q) => urgencyOf(p) - urgencyOf(q));
      const urgency = urgencyOf(members[0]);
      const volume = members
        .filter((pair) => urgencyOf(pair) === urgency)
        .reduce((sum, pair) => sum + (pair.volume ?? 0), 0);
      const first = group.pairs.reduce((least, i) => Math.min(least, i));
      return { group, pairs: members, urgency, volume, first };
    })
    .sort((p, q) => p.urgency - q.urgency || q.volume - p.volume || p.first - q.first);
}

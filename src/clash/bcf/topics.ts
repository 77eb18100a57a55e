import { addToGroup } from '../../math/grouping.js';
import { badOption } from '../../math/options.js';
import type { ClashPair, ClashStatus, NamedPart } from '../types.js';
import type { BcfReport } from './types.js';

/** A pair or a resolved clash, with its parts at hand. */
export interface Clash extends Omit<ClashPair, 'a' | 'b' | 'group' | 'status' | 'tolerance'> {
  a: NamedPart;
  b: NamedPart;
  status?: ClashStatus | 'resolved';
  tolerance?: number;
}

export interface Topic {
  /** Its group's. */
  key: string;
  /** Absent for a group that is gone. */
  title?: string;
  /** The greatest first, and the resolved last. Never empty. */
  clashes: Clash[];
  /** For a group that is gone, the topics that have taken over its clashes. */
  heirs: { key: string; title: string }[];
  isClosed: boolean;
}

/** One for each group, and then one for each of the baseline's groups whose clashes are resolved or in other groups. */
export function topicsOf(report: BcfReport): Topic[] {
  const { parts, pairs, groups, resolved = [], unchecked = [] }: Partial<BcfReport> = report ?? {};
  if (
    !parts ||
    !pairs ||
    !groups ||
    ![parts, pairs, groups, resolved, unchecked].every(Array.isArray)
  ) {
    throw notReport('report', report);
  }
  const clashes = new Map<string, Clash[]>();
  const titles = new Map<string, string>();
  const moved: [former: string, heir: string, clash: Clash][] = [];
  for (const [i, group] of groups.entries()) {
    if (typeof group?.key !== 'string' || titles.has(group.key) || !(group.pairs?.length > 0)) {
      throw notReport(`report.groups[${i}]`, group);
    }
    titles.set(group.key, group.title);
    for (const index of group.pairs) {
      const pair = pairs[index];
      const clash = { ...pair, a: parts[pair?.a], b: parts[pair?.b] };
      addToGroup(clashes, group.key, checked(clash, `report.pairs[${index}]`));
      if (pair.formerGroup) moved.push([pair.formerGroup, group.key, clash]);
    }
  }
  const heirKeys = new Map<string, string[]>();
  for (const [former, heir, clash] of moved) {
    if (titles.has(former)) continue;
    addToGroup(clashes, former, clash);
    addToGroup(heirKeys, former, heir);
  }
  for (const [i, gone] of resolved.entries()) {
    const clash = checked({ ...gone, status: 'resolved' }, `report.resolved[${i}]`);
    // A baseline without groups was never written as BCF, so it has no topic to close.
    if (gone.group) addToGroup(clashes, gone.group, clash);
  }
  const inDoubt = new Set(unchecked.filter((clash) => !isSettled(clash)).map(({ group }) => group));
  return [...clashes].map(([key, clashes]) => {
    const heirs = [...new Set(heirKeys.get(key))].map((heir) => ({
      key: heir,
      title: titles.get(heir) ?? '',
    }));
    const isClosed = !inDoubt.has(key) && (heirs.length > 0 || clashes.every(isSettled));
    return { key, title: titles.get(key), clashes, heirs, isClosed };
  });
}

export const isSettled = ({ status }: Pick<Clash, 'status'>): boolean =>
  status === 'accepted' || status === 'resolved';

/** What a topic is about: its present clashes, or the resolved ones if it has no others. */
export function subjectOf({ clashes }: Topic): Clash[] {
  const present = clashes.filter(({ status }) => status !== 'resolved');
  return present.length > 0 ? present : clashes;
}

const notReport = (name: string, value: unknown): Error =>
  badOption(name, value, 'a report as findClashes gives it');

function checked(clash: Clash, name: string): Clash {
  const { a, b, point, box } = clash;
  for (const [side, part] of Object.entries({ a, b })) {
    if (typeof part?.name !== 'string') throw notReport(`The part ${side} of ${name}`, part);
  }
  for (const place of box ? [point, box.min, box.max] : [point]) {
    if (![place?.x, place?.y, place?.z].every(Number.isFinite)) {
      throw notReport(`A point of ${name}`, place);
    }
  }
  return clash;
}

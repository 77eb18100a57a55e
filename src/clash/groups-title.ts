import { addToGroup } from '../math/grouping.js';
import { sizeStep } from './groups-faults.js';
import { byText } from './keys.js';
import { elementOf, shownName } from './keys-identity.js';
import type { NamedPart } from './types.js';

const LONGEST_NAME = 60;

/** "Rafter-12" and "Slab [3]" without their numbers. "M12" keeps its own. */
const SERIAL_NUMBER = /(?:(?: \/ |[\s\-_.:#[(]{1,3})\d{1,12}[\])]?){1,3}$/;

/** The middle goes, since names of one family differ at their ends. */
function shortened(name: string): string {
  const characters = Array.from(name);
  if (characters.length <= LONGEST_NAME) return name;
  const half = LONGEST_NAME / 2;
  return `${characters.slice(0, half).join('')}…${characters.slice(1 - half).join('')}`;
}

const nameOf = (part: NamedPart): string => shownName(part) || (part.type ?? 'Unnamed part');

function shared(words: readonly (string | undefined)[]): string | undefined {
  return words.every((word) => word === words[0]) ? words[0] : undefined;
}

/** Parts, and the volume that each shares in a group's faults, in cubic metres. */
export type Shares = ReadonlyMap<NamedPart, number>;

/** Leads with the name that shares most, and of those that share about as much, the commonest. */
function summaryOf(shares: Shares): string {
  const parts = [...shares.keys()];
  const names = parts.map(nameOf).sort(byText);
  if (names.length === 1) return shortened(names[0]);
  const same = shared(names);
  const stemOf = (name: string): string => same ?? (name.replace(SERIAL_NUMBER, '') || name);
  const stems = new Map<string, string[]>();
  for (const name of names) addToGroup(stems, stemOf(name), name);
  const volumes = new Map<string, number>();
  for (const [part, volume] of shares) {
    const own = stemOf(nameOf(part));
    volumes.set(own, (volumes.get(own) ?? 0) + volume);
  }
  const stepFor = (own: string): number => sizeStep(Math.cbrt(volumes.get(own) ?? 0));
  const [stem, alike] = [...stems].reduce((most, next) => {
    const [held, offered] = [stepFor(most[0]), stepFor(next[0])];
    return offered > held || (offered === held && next[1].length > most[1].length) ? next : most;
  });
  const leading = alike.length > 1 ? `${alike.length} × ${shortened(stem)}` : shortened(alike[0]);
  if (stems.size === 1) return leading;
  if (names.length === 2) return names.map(shortened).join(' and ');
  const element = shared(parts.map(elementOf)) && parts[0].parentName;
  if (element) return `${names.length} parts of ${shortened(element)}`;
  return `${leading} and ${names.length - alike.length} more`;
}

/** Such as "Drain vs Brick and 4 more", or "12 × Rafter vs Purlin". */
export function titleOf(movers: Shares, obstacles: Shares): string {
  return `${summaryOf(movers)} vs ${summaryOf(obstacles)}`;
}

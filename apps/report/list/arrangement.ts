import { byId } from '../../shared/dom.js';
import {
  type Entry,
  type Findings,
  isGroup,
  KINDS,
  type Pair,
  pairsOf,
  STATUSES,
  totalVolume,
} from '../findings.js';

const DEFAULT_ORDER = 'worst';

const urgencyOf = ({ status }: Pair): number =>
  status === null ? STATUSES.length : STATUSES.indexOf(status);

/** As in the command's table: by the most urgent status, and the volume of the pairs that have it. */
function worstFirst(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => {
      const pairs = pairsOf(entry);
      const { status } = pairs[0];
      const volume = totalVolume(pairs.filter((pair) => pair.status === status));
      return { entry, urgency: urgencyOf(pairs[0]), volume };
    })
    .sort((p, q) => p.urgency - q.urgency || q.volume - p.volume)
    .map(({ entry }) => entry);
}

/** The controls that say how the listed pairs are sorted and grouped. */
export class Arrangement {
  private readonly order = byId<HTMLSelectElement>('order');
  private readonly grouped = byId<HTMLInputElement>('grouped');
  private alphabet: Uint32Array | undefined;

  constructor(
    private readonly findings: Findings,
    onChange: () => void,
  ) {
    this.order.addEventListener('change', onChange);
    this.grouped.addEventListener('change', onChange);
  }

  /** The rows of the top level, for pairs that come by rank. Fills each group's `listed`. */
  apply(pairs: Pair[]): Entry[] {
    const entries = this.gather(this.sort([...pairs]));
    const { value } = this.order;
    if (value === 'worst') return worstFirst(entries);
    if (value !== 'mildest') return entries;
    const reversed = worstFirst(entries).reverse();
    for (const group of reversed.filter(isGroup)) group.listed.reverse();
    return reversed;
  }

  read(link: URLSearchParams): void {
    this.order.value = link.get('order') ?? '';
    this.order.value ||= DEFAULT_ORDER;
    this.grouped.checked = link.get('groups') !== 'off';
  }

  write(link: URLSearchParams): void {
    if (this.order.value !== DEFAULT_ORDER) link.set('order', this.order.value);
    if (!this.grouped.checked) link.set('groups', 'off');
  }

  /** A group stands where its first pair would. With one pair listed, it is just that pair. */
  private gather(pairs: Pair[]): Entry[] {
    for (const group of this.findings.groupsByKey.values()) group.listed = [];
    if (!this.grouped.checked) return pairs;
    for (const pair of pairs) pair.group?.listed.push(pair);
    return pairs.flatMap((pair): Entry | Entry[] => {
      const { group } = pair;
      if (!group || group.listed.length === 1) return pair;
      return group.listed[0] === pair ? group : [];
    });
  }

  private sort(pairs: Pair[]): Pair[] {
    switch (this.order.value) {
      case 'deepest':
        return pairs.sort((p, q) => q.depth - p.depth);
      case 'relation':
        return pairs.sort((p, q) => KINDS.indexOf(p.kind) - KINDS.indexOf(q.kind));
      case 'name': {
        const places = (this.alphabet ??= this.alphabeticalPlaces());
        return pairs.sort((p, q) => places[p.a] - places[q.a] || places[p.b] - places[q.b]);
      }
      default:
        return pairs.sort((p, q) => urgencyOf(p) - urgencyOf(q));
    }
  }

  /** Collating is slow, and there are fewer parts than pairs. */
  private alphabeticalPlaces(): Uint32Array {
    const { parts } = this.findings;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const places = new Uint32Array(parts.length);
    [...parts.keys()]
      .sort((i, j) => compare(parts[i].label, parts[j].label))
      .forEach((part, place) => (places[part] = place));
    return places;
  }
}

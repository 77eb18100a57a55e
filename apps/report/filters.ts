import { grouped } from '../../src/cli/wording.js';
import { byId, element } from '../shared/dom.js';
import { type Findings, type Kind, KINDS, type Pair } from './findings.js';
import { KIND_LABELS } from './wording.js';

const searchable = (text: string): string => text.normalize('NFKC').toLowerCase();

/** The controls above the list, and the pairs that they let through. */
export class Filters {
  private readonly search = byId<HTMLInputElement>('search');
  private readonly order = byId<HTMLSelectElement>('order');
  private readonly toggles = new Map<Kind, HTMLButtonElement>();
  private readonly texts: string[];

  constructor(
    private readonly findings: Findings,
    private readonly onChange: () => void,
  ) {
    const { parts, pairs, touchingFails } = findings;
    // The name of the only file would match every part.
    const severalFiles = parts.some(({ file }) => file !== parts[0].file);
    this.texts = parts.map(({ name, file }) => searchable(severalFiles ? `${name} ${file}` : name));
    for (const kind of KINDS) {
      const count = pairs.filter((pair) => pair.kind === kind).length;
      const isShown = kind !== 'touching' || touchingFails || count === pairs.length;
      if (count > 0) this.addToggle(kind, count, isShown);
    }
    this.search.addEventListener('input', onChange);
    this.order.addEventListener('change', onChange);
  }

  /** Each word of the search must be in the name or file of one part or the other. */
  apply(): Pair[] {
    const { texts } = this;
    const words = searchable(this.search.value).split(/\s+/).filter(Boolean);
    const kinds = KINDS.filter((kind) => this.toggles.get(kind)?.ariaPressed === 'true');
    const matches = ({ kind, a, b }: Pair): boolean =>
      kinds.includes(kind) &&
      words.every((word) => texts[a].includes(word) || texts[b].includes(word));
    return this.sort(this.findings.pairs.filter(matches));
  }

  /** Lifts whatever hides a pair. */
  reveal(pair: Pair): void {
    if (this.apply().includes(pair)) return;
    this.toggles.get(pair.kind)?.setAttribute('aria-pressed', 'true');
    this.search.value = '';
    this.onChange();
  }

  private sort(pairs: Pair[]): Pair[] {
    switch (this.order.value) {
      case 'mildest':
        return pairs.reverse();
      case 'relation':
        return pairs.sort((p, q) => KINDS.indexOf(p.kind) - KINDS.indexOf(q.kind));
      case 'name': {
        const places = this.alphabeticalPlaces();
        return pairs.sort((p, q) => places[p.a] - places[q.a] || places[p.b] - places[q.b]);
      }
      default:
        return pairs;
    }
  }

  /** Collating is slow, and there are fewer parts than pairs. */
  private alphabeticalPlaces(): Uint32Array {
    const { parts } = this.findings;
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    const places = new Uint32Array(parts.length);
    [...parts.keys()]
      .sort((i, j) => compare(parts[i].name, parts[j].name))
      .forEach((part, place) => (places[part] = place));
    return places;
  }

  private addToggle(kind: Kind, count: number, pressed: boolean): void {
    const label = element('span', 'kind', KIND_LABELS[kind]);
    const toggle = element('button', kind, label, ' ', element('b', '', grouped(count)));
    toggle.setAttribute('aria-pressed', String(pressed));
    toggle.addEventListener('click', () => {
      toggle.setAttribute('aria-pressed', String(toggle.ariaPressed !== 'true'));
      this.onChange();
    });
    this.toggles.set(kind, toggle);
    byId('kinds').append(toggle);
  }
}

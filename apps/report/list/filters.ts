import { byId, setText } from '../../shared/dom.js';
import type { Findings, Kind, Pair } from '../findings.js';
import { KIND_LABELS, STATUS_LABELS } from '../wording.js';
import { type Facet, Menu, Toggles } from './facets.js';
import { Search } from './search.js';

/** Parts that touch and may not are too close, so that hiding "Touching" never hides a fault. */
const kindOf = (pair: Pair): Kind =>
  pair.kind === 'touching' && pair.status !== null ? 'close' : pair.kind;

const distinct = (first?: string, second?: string): string[] =>
  (first === second ? [first] : [first, second]).filter((value) => value !== undefined);

/** The controls that say which pairs are listed. */
export class Filters {
  private readonly query = byId<HTMLInputElement>('search');
  private readonly search: Search;
  private readonly facets: Facet[];

  constructor(
    private readonly findings: Findings,
    onChange: () => void,
  ) {
    const { parts, pairs } = findings;
    const allTouch = pairs.every(({ status }) => status === null);
    const menu = (id: string, valuesOf: (pair: Pair) => string[]): Facet =>
      new Menu(pairs, id, valuesOf, onChange);
    this.search = new Search(parts);
    this.facets = [
      new Toggles(
        pairs,
        {
          id: 'kinds',
          parameter: 'hide-kind',
          labels: KIND_LABELS,
          hiddenAtFirst: allTouch ? [] : ['touching'],
          valueOf: kindOf,
        },
        onChange,
      ),
      new Toggles(
        pairs,
        {
          id: 'statuses',
          parameter: 'hide-status',
          labels: STATUS_LABELS,
          hiddenAtFirst: [],
          valueOf: ({ status }) => status,
        },
        onChange,
      ),
      menu('class', ({ a, b }) => distinct(parts[a].type, parts[b].type)),
      menu('storey', ({ a, b }) => distinct(parts[a].storey, parts[b].storey)),
      menu('check', ({ check }) => distinct(check)),
    ];
    this.query.addEventListener('input', onChange);
    byId('clear-filters').addEventListener('click', () => {
      this.read(new URLSearchParams());
      onChange();
      this.query.focus();
    });
  }

  /**
   * The pairs that pass, by rank. Each control is given the counts of what passes the search and all
   * the other controls, which is what choosing a value there would list.
   */
  apply(): Pair[] {
    const { facets } = this;
    const counts = facets.map(() => new Map<string, number>());
    const passed: Pair[] = [];
    for (const pair of this.findings.pairs.filter(this.search.compile(this.query.value))) {
      const refusals = facets.filter((facet) => !facet.admits(pair));
      if (refusals.length === 0) passed.push(pair);
      if (refusals.length > 1) continue;
      facets.forEach((facet, i) => {
        if (refusals.length === 1 && refusals[0] !== facet) return;
        for (const value of facet.valuesOf(pair)) {
          counts[i].set(value, (counts[i].get(value) ?? 0) + 1);
        }
      });
    }
    facets.forEach((facet, i) => facet.showCounts(counts[i]));
    this.showWhetherSet();
    return passed;
  }

  read(link: URLSearchParams): void {
    this.query.value = link.get('search') ?? '';
    for (const facet of this.facets) facet.read(link);
  }

  write(link: URLSearchParams): void {
    if (this.query.value !== '') link.set('search', this.query.value);
    for (const facet of this.facets) facet.write(link);
  }

  /** The controls may be folded away, so what is set must show outside them. */
  private showWhetherSet(): void {
    const settings = new URLSearchParams();
    this.write(settings);
    byId('clear-filters').hidden = settings.size === 0;
    settings.delete('search');
    setText(byId('show-filters'), settings.size > 0 ? `Filters (${settings.size})` : 'Filters');
  }
}

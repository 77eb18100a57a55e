import { printable } from '../../../src/cli/printable.js';
import { grouped } from '../../../src/cli/wording.js';
import { byId, element, setText } from '../../shared/dom.js';
import type { Pair } from '../findings.js';

/** A control that filters the pairs by one property, and counts them by it. */
export interface Facet {
  /** A pair may have one for each part, or none. */
  valuesOf(pair: Pair): string[];
  admits(pair: Pair): boolean;
  showCounts(counts: Map<string, number>): void;
  /** Takes its setting from a link. */
  read(link: URLSearchParams): void;
  /** Adds its setting to a link, unless that is the default. */
  write(link: URLSearchParams): void;
}

export interface TogglesOptions {
  /** Of the element that holds the buttons. */
  id: string;
  /** In a link, lists the values that are hidden. */
  parameter: string;
  labels: Record<string, string>;
  hiddenAtFirst: string[];
  valueOf: (pair: Pair) => string | null;
}

/** A button for each value that some pair has. */
export class Toggles implements Facet {
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private hidden = new Set<string | null>();

  constructor(
    private readonly pairs: Pair[],
    private readonly options: TogglesOptions,
    onChange: () => void,
  ) {
    for (const [value, label] of Object.entries(options.labels)) {
      const button = element(
        'button',
        value,
        element('span', 'kind', label),
        ' ',
        element('b', ''),
      );
      button.addEventListener('click', () => {
        if (!this.hidden.delete(value)) this.hidden.add(value);
        onChange();
      });
      this.buttons.set(value, button);
    }
    byId(options.id).append(...this.buttons.values());
  }

  valuesOf(pair: Pair): string[] {
    const value = this.options.valueOf(pair);
    return value === null ? [] : [value];
  }

  admits(pair: Pair): boolean {
    return !this.hidden.has(this.options.valueOf(pair));
  }

  showCounts(counts: Map<string, number>): void {
    const present = new Set(this.pairs.map(this.options.valueOf));
    for (const [value, button] of this.buttons) {
      button.hidden = !present.has(value);
      button.setAttribute('aria-pressed', String(!this.hidden.has(value)));
      setText(button.lastElementChild, grouped(counts.get(value) ?? 0));
    }
  }

  read(link: URLSearchParams): void {
    const { parameter, hiddenAtFirst } = this.options;
    this.hidden = new Set(link.get(parameter)?.split('.') ?? hiddenAtFirst);
  }

  write(link: URLSearchParams): void {
    const { parameter, hiddenAtFirst } = this.options;
    const hidden = [...this.buttons.keys()].filter((value) => this.hidden.has(value)).join('.');
    if (hidden !== hiddenAtFirst.join('.')) link.set(parameter, hidden);
  }
}

/** A menu of the values that the pairs have. `id` names both its element and its parameter. */
export class Menu implements Facet {
  private readonly select: HTMLSelectElement;
  private readonly options = new Map<string, HTMLOptionElement>();
  private wanted = '';

  constructor(
    pairs: Pair[],
    private readonly id: string,
    readonly valuesOf: (pair: Pair) => string[],
    onChange: () => void,
  ) {
    this.select = byId(id);
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    for (const value of [...new Set(pairs.flatMap(valuesOf))].sort(compare)) this.offer(value);
    this.select.addEventListener('change', () => {
      this.wanted = this.select.value;
      onChange();
    });
  }

  admits(pair: Pair): boolean {
    return this.wanted === '' || this.valuesOf(pair).includes(this.wanted);
  }

  showCounts(counts: Map<string, number>): void {
    for (const [value, option] of this.options) {
      setText(option, `${printable(value)} (${grouped(counts.get(value) ?? 0)})`);
    }
  }

  read(link: URLSearchParams): void {
    this.wanted = link.get(this.id) ?? '';
    // An older link may name a value that is gone. It is shown, to say why nothing is listed.
    if (this.wanted !== '' && !this.options.has(this.wanted)) this.offer(this.wanted);
    this.select.value = this.wanted;
  }

  write(link: URLSearchParams): void {
    if (this.wanted !== '') link.set(this.id, this.wanted);
  }

  private offer(value: string): void {
    const option = new Option('', value);
    this.options.set(value, option);
    this.select.append(option);
    this.select.hidden = false;
  }
}

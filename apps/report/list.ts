import { counted, grouped } from '../../src/cli/wording.js';
import { byId, element } from '../shared/dom.js';
import type { Findings, Pair } from './findings.js';
import { formatMeasure, KIND_LABELS, KIND_VERBS } from './wording.js';

const ROW_HEIGHT = 56;

/** Browsers cap an element's height, Firefox near 17 million pixels. A longer list scrolls faster. */
const MOST_HEIGHT = 8_000_000;

/** Rows kept beyond each end of the window, so that quick scrolling shows no gap. */
const SPARE_ROWS = 8;

/** Names often differ only in a final number. Other scripts than ASCII may not survive a cut. */
const NAME_ENDING = /[ -~]{0,8}$/;

/** A name that is too long loses its middle. */
function nameCell(side: 'a' | 'b', name: string): HTMLElement {
  const cut = name.search(NAME_ENDING);
  return element(
    'span',
    `name part-${side}`,
    element('span', '', name.slice(0, cut)),
    name.slice(cut),
  );
}

/** The list of pairs. Only the rows in sight exist. */
export class PairList {
  private readonly box = byId('list');
  private readonly track = element('div', 'track');
  private rows = new Map<number, HTMLElement>();
  private pairs: Pair[] = [];
  private chosenAt = -1;

  constructor(
    private readonly findings: Findings,
    private readonly onChoose: (pair: Pair) => void,
  ) {
    this.box.append(this.track);
    this.box.addEventListener('scroll', () => this.draw());
    this.box.addEventListener('keydown', (event) => this.step(event));
    new ResizeObserver(() => this.draw()).observe(this.box);
  }

  show(pairs: Pair[], chosen: Pair | null): void {
    const total = this.findings.pairs.length;
    this.pairs = pairs;
    this.rows.clear();
    this.track.replaceChildren();
    this.track.style.height = `${Math.min(pairs.length * ROW_HEIGHT, MOST_HEIGHT)}px`;
    this.box.dataset.empty =
      total > 0 ? 'No pair matches the filters.' : 'There are no pairs to list.';
    this.box.scrollTop = 0;
    byId('count').textContent = `Showing ${grouped(pairs.length)} of ${counted(total, 'pair')}`;
    this.chosenAt = chosen ? pairs.indexOf(chosen) : -1;
    this.draw();
  }

  /** Marks a pair's row, and scrolls to it. */
  mark(chosen: Pair | null): void {
    this.chosenAt = chosen ? this.pairs.indexOf(chosen) : -1;
    if (this.chosenAt >= 0) {
      const top = this.chosenAt * ROW_HEIGHT;
      const least = top + ROW_HEIGHT - this.box.clientHeight;
      const { pace } = this;
      this.box.scrollTop = Math.min(Math.max(this.box.scrollTop * pace, least), top) / pace;
    }
    this.draw();
  }

  /** Pixels of rows that pass for each pixel scrolled. */
  private get pace(): number {
    const height = this.pairs.length * ROW_HEIGHT;
    const { clientHeight } = this.box;
    return height > MOST_HEIGHT ? (height - clientHeight) / (MOST_HEIGHT - clientHeight) : 1;
  }

  private step(event: KeyboardEvent): void {
    const at = this.chosenAt;
    const last = this.pairs.length - 1;
    const page = Math.max(Math.floor(this.box.clientHeight / ROW_HEIGHT), 1);
    const targets: Partial<Record<string, number>> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      PageDown: at + page,
      PageUp: at - page,
      Home: 0,
      End: last,
      Enter: at,
    };
    const target = targets[event.key];
    if (target === undefined || last < 0) return;
    event.preventDefault();
    this.onChoose(this.pairs[Math.min(Math.max(target, 0), last)]);
  }

  private draw(): void {
    const { scrollTop, clientHeight } = this.box;
    const offset = scrollTop * this.pace;
    const first = Math.max(Math.floor(offset / ROW_HEIGHT) - SPARE_ROWS, 0);
    const end = Math.ceil((offset + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;

    const rows = new Map<number, HTMLElement>();
    for (let at = first; at < Math.min(end, this.pairs.length); at++) {
      const row = this.rows.get(at) ?? this.createRow(at);
      row.style.top = `${at * ROW_HEIGHT - offset + scrollTop}px`;
      row.setAttribute('aria-selected', String(at === this.chosenAt));
      rows.set(at, row);
    }
    // Moving a row between a press and its release would lose the click.
    const isSame =
      rows.size === this.rows.size && [...rows.keys()].every((at) => this.rows.has(at));
    if (!isSame) this.track.replaceChildren(...rows.values());
    this.rows = rows;

    const active = rows.get(this.chosenAt);
    if (active) this.box.setAttribute('aria-activedescendant', active.id);
    else this.box.removeAttribute('aria-activedescendant');
  }

  private createRow(at: number): HTMLElement {
    const pair = this.pairs[at];
    const { parts, unit } = this.findings;
    const [a, b] = [parts[pair.a].name, parts[pair.b].name];
    const row = element(
      'div',
      `row ${pair.kind}`,
      element('span', 'rank', String(pair.rank)),
      nameCell('a', a),
      nameCell('b', b),
      element('span', 'kind', KIND_LABELS[pair.kind]),
      element('span', 'measure', formatMeasure(pair, unit)),
    );
    row.id = `row-${pair.rank}`;
    row.title = `${a} ${KIND_VERBS[pair.kind]} ${b}`;
    row.style.height = `${ROW_HEIGHT}px`;
    row.setAttribute('role', 'option');
    row.setAttribute('aria-posinset', String(at + 1));
    row.setAttribute('aria-setsize', String(this.pairs.length));
    row.addEventListener('click', () => this.onChoose(pair));
    return row;
  }
}

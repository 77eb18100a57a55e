import { byId } from '../../shared/dom.js';
import { type Entry, type Findings, type Group, isGroup } from '../findings.js';
import { groupRow, pairRow } from './rows.js';
import { VirtualList } from './virtual-list.js';

/** A link names no more open groups than this, the latest ones, to stay short. */
const MOST_LINKED_GROUPS = 10;

/** The list of pairs, in groups that open. The choice follows the keyboard's focus. */
export class PairTree {
  private readonly box = byId('list');
  private readonly list = new VirtualList<Entry>(
    this.box,
    (entry) => this.createRow(entry),
    () => this.markChosen(),
  );
  /** The entries of the top level, and the place of each. */
  private places = new Map<Entry, number>();
  /** Those, each open group followed by its pairs. */
  private rows: Entry[] = [];
  private open = new Set<string>();
  private chosen: Entry | null = null;

  constructor(
    private readonly findings: Findings,
    private readonly onChoose: (entry: Entry) => void,
    private readonly onToggle: () => void,
  ) {
    this.box.addEventListener('keydown', (event) => this.step(event));
    this.box.dataset.empty =
      findings.pairs.length > 0 ? 'No pair matches the filters.' : 'There are no pairs to list.';
  }

  /** Lists these entries from the top. */
  show(entries: Entry[]): void {
    this.places = new Map(entries.map((entry, place) => [entry, place]));
    this.box.scrollTop = 0;
    this.redraw();
  }

  /** Shows the same entries as they now are. */
  redraw(): void {
    this.rows = [...this.places.keys()].flatMap((entry) =>
      isGroup(entry) && this.open.has(entry.key) ? [entry, ...entry.listed] : entry,
    );
    this.list.show(this.rows);
  }

  /** Marks an entry's row, opens its group, and scrolls to it. */
  mark(chosen: Entry | null): void {
    this.chosen = chosen;
    const parent = chosen && this.parentOf(chosen);
    if (parent && !this.open.has(parent.key)) this.toggle(parent);
    const at = chosen ? this.rows.indexOf(chosen) : -1;
    if (at >= 0) this.list.reveal(at);
    else this.markChosen();
  }

  read(link: URLSearchParams): void {
    this.open = new Set(link.getAll('open'));
  }

  write(link: URLSearchParams): void {
    for (const key of [...this.open].slice(-MOST_LINKED_GROUPS)) link.append('open', key);
  }

  private parentOf(entry: Entry): Group | null {
    if (isGroup(entry) || !entry.group || !this.places.has(entry.group)) return null;
    return entry.group.listed.includes(entry) ? entry.group : null;
  }

  private toggle({ key }: Group): void {
    if (!this.open.delete(key)) this.open.add(key);
    this.redraw();
    this.onToggle();
  }

  private step(event: KeyboardEvent): void {
    const { chosen, rows } = this;
    if (event.altKey || event.ctrlKey || event.metaKey || rows.length === 0) return;
    const at = chosen ? rows.indexOf(chosen) : -1;
    const group = chosen && at >= 0 && isGroup(chosen) ? chosen : null;
    const parent = chosen && this.parentOf(chosen);
    const targets: Partial<Record<string, number>> = {
      ArrowDown: at + 1,
      ArrowUp: at - 1,
      ArrowRight: group ? at + 1 : at,
      ArrowLeft: parent ? rows.indexOf(parent) : at,
      PageDown: at + this.list.pageLength,
      PageUp: at - this.list.pageLength,
      Home: 0,
      End: rows.length - 1,
      Enter: at,
      ' ': at,
    };
    const target = targets[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const toggleKeys = [
      'Enter',
      ' ',
      group && this.open.has(group.key) ? 'ArrowLeft' : 'ArrowRight',
    ];
    if (group && toggleKeys.includes(event.key)) this.toggle(group);
    else this.onChoose(rows[Math.min(Math.max(target, 0), rows.length - 1)]);
  }

  private markChosen(): void {
    const { drawn } = this.list;
    for (const [entry, row] of drawn) row.ariaSelected = String(entry === this.chosen);
    const active = this.chosen && drawn.get(this.chosen);
    if (active) this.box.setAttribute('aria-activedescendant', active.id);
    else this.box.removeAttribute('aria-activedescendant');
  }

  private createRow(entry: Entry): HTMLElement {
    const row = isGroup(entry) ? groupRow(entry, this.findings) : pairRow(entry, this.findings);
    const siblings: Entry[] | undefined = this.parentOf(entry)?.listed;
    row.role = 'treeitem';
    row.ariaLevel = siblings ? '2' : '1';
    row.ariaPosInSet = String(1 + (this.places.get(entry) ?? siblings?.indexOf(entry) ?? 0));
    row.ariaSetSize = String(siblings?.length ?? this.places.size);
    if (isGroup(entry)) row.ariaExpanded = String(this.open.has(entry.key));
    row.addEventListener('click', () => {
      if (isGroup(entry)) this.toggle(entry);
      this.onChoose(entry);
    });
    return row;
  }
}

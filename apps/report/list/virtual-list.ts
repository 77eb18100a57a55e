import { element } from '../../shared/dom.js';

/** What a row counts for until it has been drawn, in CSS pixels. */
const USUAL_HEIGHT = 70;

/** Browsers cap an element's height, Firefox near 17 million pixels. A longer list scrolls faster. */
const MOST_HEIGHT = 8_000_000;

/** Rows kept beyond each end of the window, so that quick scrolling shows no gap. */
const SPARE_ROWS = 8;

/** A scrolling list in which only the rows in sight exist. Each is as tall as its text needs. */
export class VirtualList<Item extends object> {
  private readonly track = element('div', 'track');
  private readonly sheet = element('div', 'sheet');
  private readonly heights = new WeakMap<Item, number>();
  private items: Item[] = [];
  /** Where each row begins, and then where the last ends. */
  private tops = new Float64Array(1);
  private rows = new Map<Item, HTMLElement>();

  constructor(
    private readonly box: HTMLElement,
    private readonly createRow: (item: Item) => HTMLElement,
    private readonly onDraw: () => void,
  ) {
    this.track.append(this.sheet);
    box.append(this.track);
    box.addEventListener('scroll', () => this.draw());
    // Drawing may resize the box, which an observer's own callback must not do.
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(box);
  }

  /** The rows that exist. */
  get drawn(): ReadonlyMap<Item, HTMLElement> {
    return this.rows;
  }

  /** How many rows make about one windowful. */
  get pageLength(): number {
    return Math.max(Math.floor(this.box.clientHeight / USUAL_HEIGHT), 1);
  }

  /** Makes every row anew, and stays scrolled as far as it was. */
  show(items: Item[]): void {
    this.items = items;
    this.rows.clear();
    this.sheet.replaceChildren();
    this.layOut();
    this.draw();
  }

  /** Scrolls as little as brings a row into sight. */
  reveal(at: number): void {
    // The first round measures the rows about it, which the second then goes by.
    for (let round = 0; round < 2; round++) {
      const least = this.tops[at + 1] - this.box.clientHeight;
      this.offset = Math.min(Math.max(this.offset, least), this.tops[at]);
      this.draw();
    }
  }

  /** Pixels of rows that pass for each pixel scrolled. */
  private get pace(): number {
    const height = this.tops[this.items.length];
    const { clientHeight } = this.box;
    return height > MOST_HEIGHT ? (height - clientHeight) / (MOST_HEIGHT - clientHeight) : 1;
  }

  /** Pixels of rows above the window. */
  private get offset(): number {
    return this.box.scrollTop * this.pace;
  }

  private set offset(offset: number) {
    if (offset !== this.offset) this.box.scrollTop = offset / this.pace;
  }

  private layOut(): void {
    const { items, heights } = this;
    const tops = (this.tops = new Float64Array(items.length + 1));
    items.forEach((item, at) => (tops[at + 1] = tops[at] + (heights.get(item) ?? USUAL_HEIGHT)));
    this.track.style.height = `${Math.min(tops[items.length], MOST_HEIGHT)}px`;
  }

  private rowAt(offset: number): number {
    let [low, high] = [0, this.items.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.tops[middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  private draw(): void {
    const { offset, box } = this;
    const [top, bottom] = [this.rowAt(offset), this.rowAt(offset + box.clientHeight)];
    const first = Math.max(top - SPARE_ROWS, 0);
    this.fill(this.items.slice(first, bottom + 1 + SPARE_ROWS));

    if (this.measure()) {
      // What the reader looks at stays put, be that the top row or the list's end.
      const isAtEnd = offset > 0 && box.scrollTop + box.clientHeight >= box.scrollHeight - 1;
      const within = offset - this.tops[top];
      this.layOut();
      this.offset = isAtEnd ? this.tops[this.items.length] : this.tops[top] + within;
    }
    this.sheet.style.top = `${this.tops[first] - this.offset + box.scrollTop}px`;
    this.onDraw();
  }

  private fill(items: Item[]): void {
    // Moving a row between a press and its release would lose the click.
    if (items.length === this.rows.size && items.every((item) => this.rows.has(item))) return;
    this.rows = new Map(items.map((item) => [item, this.rows.get(item) ?? this.createRow(item)]));
    this.sheet.replaceChildren(...this.rows.values());
  }

  /** Whether any row is of another height than it was thought to be. */
  private measure(): boolean {
    let hasChanged = false;
    for (const [item, { offsetHeight }] of this.rows) {
      hasChanged ||= offsetHeight !== (this.heights.get(item) ?? USUAL_HEIGHT);
      this.heights.set(item, offsetHeight);
    }
    return hasChanged;
  }
}

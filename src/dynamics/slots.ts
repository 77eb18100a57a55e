/** In a renumbering, the new slot of one that was empty. */
const GONE = -1;

/**
 * Items by their place in an array of the kernel's. They stay in the order in which they were added,
 * which is the order of solving, so what else comes and goes cannot change how their sums round.
 */
export class Slots<Item extends { slot: number }> {
  readonly items: (Item | null)[];
  private gaps = 0;

  /** The first `reserved` slots stay empty. `renumber` is given the new slot of each, or -1. */
  constructor(
    private readonly reserved: number,
    private readonly renumber: (slots: readonly number[]) => void,
  ) {
    this.items = new Array<null>(reserved).fill(null);
  }

  get present(): Item[] {
    return this.items.filter((item) => item !== null);
  }

  /** Nothing is added if `create` throws. */
  add(create: (slot: number) => Item): Item {
    if (2 * this.gaps > this.items.length) this.closeGaps();
    const item = create(this.items.length);
    this.items.push(item);
    return item;
  }

  remove({ slot }: Item): void {
    this.items[slot] = null;
    this.gaps++;
  }

  /** `items` stays the same array. */
  assign(items: readonly (Item | null)[]): void {
    this.items.length = this.gaps = 0;
    items.forEach((item, slot) => {
      this.items.push(item);
      if (item) item.slot = slot;
      else if (slot >= this.reserved) this.gaps++;
    });
  }

  private closeGaps(): void {
    const isKept = (item: Item | null, slot: number): boolean => !!item || slot < this.reserved;
    let count = 0;
    this.renumber(this.items.map((item, slot) => (isKept(item, slot) ? count++ : GONE)));
    this.assign(this.items.filter(isKept));
  }
}

const INITIAL_CAPACITY = 48;

/** A typed array that grows. Plain arrays abort the process at about 100 million numbers. */
export class NumberList<Items extends Float64Array | Uint32Array> {
  length = 0;
  /** Valid up to `length`, and replaced when the list grows. */
  items: Items;

  constructor(
    private readonly Storage: new (length: number) => Items,
    capacity = 0,
  ) {
    this.items = new Storage(Math.max(capacity, INITIAL_CAPACITY));
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new this.Storage(2 * this.length);
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  /** The numbers with no spare room behind them. The list must not be used again. */
  finish(): Items {
    return this.length === this.items.length ? this.items : (this.view().slice() as Items);
  }

  /** Shares the list's memory. */
  view(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}

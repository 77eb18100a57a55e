/** Items by their place in an array of the kernel's. The place that was freed last is used first. */
export class Slots<Item> {
  constructor(
    readonly items: (Item | null)[] = [],
    private free: number[] = [],
  ) {}

  get present(): Item[] {
    return this.items.filter((item) => item !== null);
  }

  /** Nothing changes if `create` throws. */
  add(create: (slot: number) => Item): Item {
    const slot = this.free.at(-1) ?? this.items.length;
    const item = create(slot);
    this.free.pop();
    return (this.items[slot] = item);
  }

  remove(slot: number): void {
    this.items[slot] = null;
    this.free.push(slot);
  }

  copy(): Slots<Item> {
    return new Slots([...this.items], [...this.free]);
  }

  /** `items` stays the same array. */
  assign(other: Slots<Item>): void {
    this.items.length = 0;
    for (const item of other.items) this.items.push(item);
    this.free = [...other.free];
  }
}

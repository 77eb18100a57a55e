/** Writing waits this long, so that typing a note for a large group is not held up. */
const WRITE_DELAY_MS = 100;

/** The longest that writing keeps the page from answering. */
const SLICE_MS = 15;

/** Why changes are not being saved. */
export type StoreFault = 'refused' | 'full';

export interface StoreListener {
  /** Another tab has changed an entry. */
  onChange(name: string): void;
  /** Called once every change has been written, or has failed to be. */
  onWrite(fault: StoreFault | null): void;
}

/**
 * The entries of the browser's local storage that have a prefix. Each is written on its own, so two
 * tabs never undo each other's work. What cannot be written is kept, and tried again.
 */
export class Store {
  private readonly entries = new Map<string, string>();
  private readonly unwritten = new Set<string>();
  private readonly failed = new Set<string>();
  private fault: StoreFault = 'refused';
  private timer = 0;

  constructor(
    private readonly prefix: string,
    private readonly listener: StoreListener,
  ) {
    this.load();
    addEventListener('storage', ({ key }) => this.receive(key));
    // A phone may end a hidden page without another word.
    document.addEventListener('visibilitychange', () => this.flush());
    addEventListener('pagehide', () => this.flush());
  }

  names(): string[] {
    return [...this.entries.keys()];
  }

  get(name: string): string | undefined {
    return this.entries.get(name);
  }

  /** Undefined removes the entry. */
  set(name: string, value: string | undefined): void {
    if (value === this.entries.get(name)) return;
    this.remember(name, value);
    this.unwritten.add(name);
    this.retry();
    this.timer ||= window.setTimeout(() => this.write(SLICE_MS), WRITE_DELAY_MS);
  }

  /** Writes all that has changed, and returns whether it is saved. */
  flush(): boolean {
    this.retry();
    if (this.unwritten.size > 0) this.write(Infinity);
    return this.failed.size === 0;
  }

  private retry(): void {
    for (const name of this.failed) this.unwritten.add(name);
    this.failed.clear();
  }

  /** Writes for this many milliseconds, and goes on later. */
  private write(duration: number): void {
    const end = performance.now() + duration;
    clearTimeout(this.timer);
    this.timer = 0;
    for (const name of this.unwritten) {
      if (performance.now() > end) {
        this.timer = window.setTimeout(() => this.write(duration));
        return;
      }
      this.unwritten.delete(name);
      const value = this.entries.get(name);
      try {
        if (value === undefined) localStorage.removeItem(this.prefix + name);
        else localStorage.setItem(this.prefix + name, value);
      } catch (error) {
        this.failed.add(name);
        this.fault = (error as Error).name === 'QuotaExceededError' ? 'full' : 'refused';
      }
    }
    this.listener.onWrite(this.failed.size > 0 ? this.fault : null);
  }

  private remember(name: string, value: string | null | undefined): void {
    if (typeof value === 'string') this.entries.set(name, value);
    else this.entries.delete(name);
  }

  private load(): void {
    try {
      for (const key of Object.keys(localStorage)) {
        if (!key.startsWith(this.prefix)) continue;
        this.remember(key.slice(this.prefix.length), localStorage.getItem(key));
      }
    } catch {
      // There is nothing to lose yet. The first write fails too, and is reported.
    }
  }

  private receive(key: string | null): void {
    if (key === null) {
      // The whole storage was cleared, and this tab has the only copy.
      for (const name of this.entries.keys()) this.unwritten.add(name);
      return;
    }
    const name = key.slice(this.prefix.length);
    if (!key.startsWith(this.prefix) || this.unwritten.has(name) || this.failed.has(name)) return;
    this.remember(name, localStorage.getItem(key));
    this.listener.onChange(name);
  }
}

/** Writing waits this long, so that typing a note for a large group is not held up. */
const WRITE_DELAY_MS = 100;

/** Why changes are not being saved. */
export type StoreFault = 'refused' | 'full';

export interface StoreListener {
  /** Another tab has changed an entry. */
  onChange(name: string): void;
  /** Called after each attempt to write. */
  onWrite(fault: StoreFault | null): void;
}

/**
 * The entries of the browser's local storage that have a prefix. Each is written on its own, so two
 * tabs never undo each other's work. What cannot be written is kept, and tried again.
 */
export class Store {
  private readonly entries = new Map<string, string>();
  private readonly unwritten = new Set<string>();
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
    this.timer ||= window.setTimeout(() => this.flush(), WRITE_DELAY_MS);
  }

  /** Writes what has changed, and returns whether all is saved. */
  flush(): boolean {
    clearTimeout(this.timer);
    this.timer = 0;
    if (this.unwritten.size === 0) return true;
    let fault: StoreFault | null = null;
    for (const name of this.unwritten) {
      const value = this.entries.get(name);
      try {
        if (value === undefined) localStorage.removeItem(this.prefix + name);
        else localStorage.setItem(this.prefix + name, value);
        this.unwritten.delete(name);
      } catch (error) {
        fault = (error as Error).name === 'QuotaExceededError' ? 'full' : 'refused';
      }
    }
    this.listener.onWrite(fault);
    return fault === null;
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
    if (!key.startsWith(this.prefix) || this.unwritten.has(name)) return;
    this.remember(name, localStorage.getItem(key));
    this.listener.onChange(name);
  }
}

import { ifcGuidOf } from '../../../src/clash/bcf/components.js';
import { hashOf } from '../../../src/clash/keys.js';
import type { Findings, Marks, Pair } from '../findings.js';
import { KIND_VERBS } from '../wording.js';
import { Store, type StoreFault } from './store.js';

type Field = keyof Marks;
const FIELDS: readonly Field[] = ['status', 'note'];

/** One status or note, as it is stored. */
interface Mark {
  value: string;
  /** A baseline has had this value, so one that differs is the later word. */
  isHandedOn?: boolean;
  /** For a note, which is still shown once its clash is gone: the clash in words, and its files. */
  about?: string;
  sources?: string[];
}

export interface ReviewListener {
  /** Some pairs have another status or note. */
  onChange(): void;
  onWrite(fault: StoreFault | null): void;
}

/** Any page of the same origin can write to the storage, so nothing in it is taken on trust. */
function parseMark(text: string | undefined, field: string): Mark | null {
  if (text === undefined) return null;
  try {
    const mark = JSON.parse(text) as Mark;
    const isValid =
      field === 'note'
        ? typeof mark.value === 'string'
        : ['active', 'accepted'].includes(mark.value);
    return isValid ? mark : null;
  } catch {
    return null;
  }
}

/**
 * The reader's statuses and notes, which it keeps on the pairs and in the browser. They belong to
 * the page's address, so a re-run that is written there finds them. Another project may be written
 * there too, with parts of the same names, so they also belong to the files of their two parts,
 * unless GlobalIds identify those.
 */
export class Review {
  private readonly store: Store;
  private isChangeDue = false;

  constructor(
    private readonly findings: Findings,
    private readonly listener: ReviewListener,
  ) {
    this.store = new Store(`solidhit ${hashOf(location.pathname)} `, {
      onChange: (name) => this.receive(name),
      onWrite: (fault) => listener.onWrite(fault),
    });
    for (const { pair, field } of this.stored()) if (pair) this.restore(pair, field);
  }

  /** Marks these faults. */
  set(pairs: Pair[], field: Field, value: string): void {
    for (const pair of pairs) this.mark(pair, field, value);
    this.listener.onChange();
  }

  /** Writes what has changed, and returns whether all is saved. */
  flush(): boolean {
    return this.store.flush();
  }

  /** The marks that were made here on pairs of the same keys in other files, and the answers. */
  fromOtherFiles(): { count: number; adopt: () => void; decline: () => void } {
    const declined = `declined ${hashOf(...Object.values(this.findings.sources).sort())}`;
    const found = this.stored().flatMap(({ name, pair, field, mark }) => {
      if (!pair?.group || pair[field] === mark.value) return [];
      const own = this.nameOf(pair, field);
      return name === own || this.store.get(own) !== undefined ? [] : { name, pair, field, mark };
    });
    const adopt = (): void => {
      for (const { pair, field, mark } of found) {
        const isUnmarked = this.store.get(this.nameOf(pair, field)) === undefined;
        if (isUnmarked) this.mark(pair, field, mark.value);
      }
      this.listener.onChange();
    };
    const offer = hashOf(...found.map(({ name }) => name).sort());
    return {
      count: this.store.get(declined) === offer ? 0 : new Set(found.map(({ pair }) => pair)).size,
      adopt,
      decline: () => this.store.set(declined, offer),
    };
  }

  /** The notes on clashes of these files that this report does not have. */
  orphanedNotes(): string[] {
    const present = new Set(Object.values(this.findings.sources));
    return this.stored()
      .filter(({ pair, mark: { value, sources } }) => {
        const isOurs = Array.isArray(sources) && sources.some((source) => present.has(source));
        return isOurs && value !== '' && (!pair || pair.status === null);
      })
      .map(({ mark }) => `${mark.about}: ${mark.value}`);
  }

  private stored(): { name: string; pair?: Pair; field: Field; mark: Mark }[] {
    return this.store.names().flatMap((name) => {
      const [key, field] = name.split(' ') as [string, Field];
      const mark = FIELDS.includes(field) && parseMark(this.store.get(name), field);
      return mark ? { name, pair: this.findings.pairsByKey.get(key), field, mark } : [];
    });
  }

  private sourcesOf({ a, b }: Pair): string[] {
    const { parts, sources } = this.findings;
    return [a, b].map((part) => sources[parts[part].file ?? '']).sort();
  }

  private nameOf(pair: Pair, field: Field): string {
    const isGlobal = [pair.a, pair.b].every((part) => ifcGuidOf(this.findings.parts[part]));
    return `${pair.key} ${field} ${isGlobal ? '' : this.sourcesOf(pair).join('')}`;
  }

  private mark(pair: Pair, field: Field, value: string): void {
    const mark: Mark = { value };
    if (field === 'note') {
      const { parts } = this.findings;
      mark.about = `${parts[pair.a].label} ${KIND_VERBS[pair.kind]} ${parts[pair.b].label}`;
      mark.sources = this.sourcesOf(pair);
    }
    const isAsGiven = value === pair.given[field];
    this.store.set(this.nameOf(pair, field), isAsGiven ? undefined : JSON.stringify(mark));
    Object.assign(pair, { [field]: value });
  }

  private restore(pair: Pair, field: Field): void {
    const { given } = pair;
    if (given.status === null || (given.status === 'resolved' && field === 'status')) return;
    const name = this.nameOf(pair, field);
    const mark = parseMark(this.store.get(name), field);
    if (mark?.value === given[field]) {
      this.store.set(name, JSON.stringify({ ...mark, isHandedOn: true }));
    }
    const isOutdated = mark?.isHandedOn && given.status !== 'new';
    Object.assign(pair, { [field]: mark && !isOutdated ? mark.value : given[field] });
  }

  /** Another tab's change to a group comes pair by pair, and is shown once. */
  private receive(name: string): void {
    const [key, field] = name.split(' ') as [string, Field];
    const pair = this.findings.pairsByKey.get(key);
    if (!pair || !FIELDS.includes(field)) return;
    // A tab with a later run may only have found the mark in its baseline.
    if (parseMark(this.store.get(name), field)?.value === pair[field]) return;
    this.restore(pair, field);
    if (this.isChangeDue) return;
    this.isChangeDue = true;
    requestAnimationFrame(() => {
      this.isChangeDue = false;
      this.listener.onChange();
    });
  }
}

import { counted, grouped } from '../../src/cli/wording.js';
import { byId, setText } from '../shared/dom.js';
import { Address } from './address.js';
import { showCard } from './card.js';
import { type Entry, type Findings, isGroup, type Pair, pairsOf } from './findings.js';
import { Arrangement } from './list/arrangement.js';
import { Filters } from './list/filters.js';
import { PairTree } from './list/tree.js';
import { notify, withdraw } from './notices.js';
import { ReviewForm } from './review/form.js';
import type { Review } from './review/review.js';
import { showVerdict } from './summary.js';
import type { Viewer } from './view/viewer.js';

/** Why a link chooses nothing, if it was meant to. */
function excuseFor(link: URLSearchParams): string | undefined {
  if (link.has('pair')) {
    return 'The linked pair is not in this report. It was resolved, or its parts were not checked.';
  }
  if (link.has('group')) {
    return 'The linked group is not in this report. Its clashes were resolved, or are in other groups.';
  }
  const [first = ''] = link.keys();
  if (!/^\d+$/.test(first)) return undefined;
  return `This link has only a row number, ${first}, which means another pair in each run. Find the pair by name, and copy a new link.`;
}

/** What is listed and what is chosen, kept the same in the list, the card, the view and the address. */
export class Session {
  /** The pairs that pass the filters. */
  listed: Pair[] = [];
  private chosen: Entry | null = null;
  private viewer: Viewer | null = null;
  /** What the last link said of the camera, until there is a viewer to tell. */
  private link = new URLSearchParams();
  private readonly address = new Address(
    () => this.describe(),
    () => this.followLink(),
  );
  private readonly filters: Filters;
  private readonly arrangement: Arrangement;
  private readonly tree: PairTree;
  private readonly form: ReviewForm;

  constructor(
    private readonly findings: Findings,
    review: Review,
  ) {
    this.filters = new Filters(findings, () => this.refilter());
    this.arrangement = new Arrangement(findings, () => this.relist(this.listed));
    this.tree = new PairTree(
      findings,
      (entry) => this.choose(entry),
      () => this.address.update(),
    );
    this.form = new ReviewForm(review);
    this.followLink();
  }

  attach(viewer: Viewer): void {
    this.viewer = viewer;
    viewer.onRest = () => this.address.update();
    viewer.showPairs(this.listed);
    viewer.choose(this.chosen);
    viewer.read(this.link);
  }

  choose(entry: Entry | null): void {
    withdraw('link');
    this.link.delete('camera');
    this.show(entry);
    this.address.update();
  }

  /** Rows stay where they are until the filters next change, so the reader keeps their place. */
  showMarks(): void {
    this.filters.apply();
    this.tree.redraw();
    showVerdict(this.findings);
    if (this.chosen) this.form.show(pairsOf(this.chosen));
  }

  private show(entry: Entry | null): void {
    this.chosen = entry;
    showCard(this.findings, entry);
    if (entry) this.form.show(pairsOf(entry));
    this.tree.mark(entry);
    this.viewer?.choose(entry);
  }

  private refilter(): void {
    this.relist(this.filters.apply());
  }

  private relist(pairs: Pair[]): void {
    this.list(pairs);
    const { chosen } = this;
    // A group is only those of its pairs that are listed.
    if (chosen && isGroup(chosen)) {
      this.show(chosen.listed.length > 1 ? chosen : (chosen.listed[0] ?? null));
    } else this.tree.mark(chosen);
    this.address.update();
  }

  private list(pairs: Pair[]): void {
    this.listed = pairs.toSorted((p, q) => p.rank - q.rank);
    this.tree.show(this.arrangement.apply(this.listed));
    this.viewer?.showPairs(this.listed);
    const groups = new Set(pairs.flatMap(({ group }) => group ?? [])).size;
    const total = counted(this.findings.pairs.length, 'pair');
    const ending = groups > 0 ? `, in ${counted(groups, 'group')}` : '';
    setText(byId('count'), `${grouped(pairs.length)} of ${total}${ending}`);
  }

  private followLink(): void {
    const { pairs, pairsByKey, groupsByKey } = this.findings;
    const link = (this.link = this.address.link);
    for (const control of [this.filters, this.arrangement, this.tree]) control.read(link);
    const pair = pairsByKey.get(link.get('pair') ?? '');
    const group = groupsByKey.get(link.get('group') ?? '');

    // What is linked is listed, even if it no longer passes the link's own filters.
    const passed = this.filters.apply();
    const isLinked = (other: Pair): boolean => (pair ? other === pair : other.group === group);
    this.list(passed.some(isLinked) ? passed : [...passed, ...pairs.filter(isLinked)]);
    const entry = pair ?? (group && group.listed.length > 1 ? group : this.listed.find(isLinked));

    const excuse = entry ? undefined : excuseFor(link);
    withdraw('link');
    if (excuse) {
      notify('link', excuse);
      link.delete('camera');
    } else if (pair?.status === 'resolved') {
      notify('link', 'The linked clash is resolved. The view shows where it was.');
    }
    this.show(entry ?? null);
    this.viewer?.read(link);
    // On a phone the list is below the view, and may be below the screen's edge.
    if (entry)
      byId('list').querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' });
  }

  private describe(): URLSearchParams {
    const link = new URLSearchParams();
    const { chosen } = this;
    if (chosen) link.set(isGroup(chosen) ? 'group' : 'pair', chosen.key);
    for (const control of [this.filters, this.arrangement, this.tree]) control.write(link);
    if (this.viewer) this.viewer.write(link);
    else {
      for (const [name, value] of this.link)
        if (['up', 'camera'].includes(name)) link.set(name, value);
    }
    return link;
  }
}

import { grouped } from '../../../src/cli/wording.js';
import { byId, setText } from '../../shared/dom.js';
import type { Pair } from '../findings.js';
import { STATUS_LABELS } from '../wording.js';
import type { Review } from './review.js';

/** Undefined if they differ. */
function shared<Value>(values: Value[]): Value | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}

/** The status and the note of the chosen pair, or of all that are listed in the chosen group. */
export class ReviewForm {
  private readonly status = byId<HTMLSelectElement>('status');
  private readonly note = byId<HTMLTextAreaElement>('note');
  private pairs: Pair[] = [];

  constructor(review: Review) {
    const { status, note } = this;
    status.addEventListener('change', () => review.set(this.pairs, 'status', status.value));
    note.addEventListener('input', () => review.set(this.pairs, 'note', note.value));
  }

  show(pairs: Pair[]): void {
    this.pairs = pairs;
    const status = shared(pairs.map((pair) => pair.status));
    const note = shared(pairs.map((pair) => pair.note));
    byId('review').hidden = status === null;
    const suffix = pairs.length > 1 ? ` of all ${grouped(pairs.length)}` : '';
    setText(byId('status-label'), `Status${suffix}`);
    this.note.ariaLabel = `Note${suffix}`;

    // Only a run can call a clash new or resolved.
    const given = shared(pairs.map((pair) => pair.given.status));
    for (const option of this.status.options) {
      const isOffered = ['active', 'accepted', given].includes(option.value);
      option.disabled = !isOffered;
      option.hidden = !isOffered && option.value !== (status ?? '');
    }
    this.status.value = status ?? '';
    this.status.disabled = status === 'resolved';

    // One note for a whole group would overwrite those of its pairs.
    this.note.readOnly = note === undefined || status === 'resolved';
    this.note.placeholder = this.note.readOnly ? 'No note' : 'Add a note';
    if (note === undefined)
      this.note.placeholder = 'The notes differ. Choose a pair to edit its own.';
    if (this.note.value !== (note ?? '')) this.note.value = note ?? '';
    this.showBaseline(pairs);
  }

  /** What the reader has overruled stays in sight. */
  private showBaseline(pairs: Pair[]): void {
    const [{ status, note, given }] = pairs;
    const overruled = [
      given.status === 'accepted' && status !== 'accepted' && STATUS_LABELS.accepted,
      given.note !== note && given.note,
    ].filter((text) => text && pairs.length === 1);
    setText(
      byId('overruled'),
      overruled.length > 0 ? `In the baseline: ${overruled.join('. ')}` : '',
    );
  }
}

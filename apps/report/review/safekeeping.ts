// Tells the reader whenever statuses and notes are not where they would expect them.
import { counted } from '../../../src/cli/wording.js';
import { saveBaseline } from '../export/baseline.js';
import type { Findings } from '../findings.js';
import { notify, withdraw } from '../notices.js';
import { showFolded } from '../summary.js';
import { Review } from './review.js';
import type { StoreFault } from './store.js';

const CAUSES: Record<StoreFault, string> = {
  refused: 'This browser does not let the page store anything',
  full: "This browser's storage is full",
};

/** Restores the marks that the browser has, and keeps watch over new ones. */
export function openReview(
  findings: Findings,
  onChange: () => void,
): { review: Review; exportBaseline: () => void } {
  let isExported = true;
  const exportBaseline = (): void => {
    saveBaseline(findings);
    isExported = true;
  };
  const review = new Review(findings, {
    onChange() {
      isExported = false;
      onChange();
    },
    onWrite(fault) {
      if (!fault) withdraw('storage');
      else if (!isExported) {
        const text = `${CAUSES[fault]}, so your changes are not saved. Export a baseline to keep them.`;
        notify('storage', text, { 'Export baseline': exportBaseline });
      }
    },
  });
  addEventListener('beforeunload', (event) => {
    if (!review.flush() && !isExported) event.preventDefault();
  });

  const { count, adopt, decline } = review.fromOtherFiles();
  if (count > 0) {
    const pairs = counted(count, 'pair');
    const text = `An earlier report at this address, of other files, had a status or note for ${pairs} of the same names.`;
    notify('other-files', text, { 'Use them here': adopt, Ignore: decline });
  }
  const notes = review.orphanedNotes();
  const heading = counted(
    notes.length,
    'note on a clash that is gone',
    'notes on clashes that are gone',
  );
  showFolded('orphans', heading, notes);
  return { review, exportBaseline };
}

import { byId } from '../shared/dom.js';
import { offerThemes } from '../shared/theme.js';
import { BcfDialog } from './export/bcf-dialog.js';
import { type Findings, type Pair, readFindings } from './findings.js';
import { openReview } from './review/safekeeping.js';
import { Session } from './session.js';
import { showSummary } from './summary.js';
import { readModel } from './view/model.js';
import { Viewer } from './view/viewer.js';
import { reasonOf } from './wording.js';

let viewer: Viewer | null = null;

/** Null, with the reason on the page, where the model cannot be shown. */
async function openViewer(
  findings: Findings,
  onPick: (pair: Pair) => void,
): Promise<Viewer | null> {
  const message = byId('stage-message');
  try {
    const gl = byId<HTMLCanvasElement>('canvas').getContext('webgl2', { antialias: true });
    if (!gl) throw new Error('This browser has no WebGL 2.');
    const opened = new Viewer(gl, await readModel(), findings, onPick);
    message.hidden = true;
    return opened;
  } catch (error) {
    message.textContent = `The 3D view is not available. ${reasonOf(error)} The list still works.`;
    byId('stage').classList.add('unavailable');
    return null;
  }
}

/** They are folded away at first where the screen is small. */
function offerFilters(): void {
  const button = byId('show-filters');
  const unfold = (isOpen: boolean): void => {
    button.ariaExpanded = String(isOpen);
    byId('filters').hidden = !isOpen;
  };
  button.addEventListener('click', () => unfold(button.ariaExpanded !== 'true'));
  unfold(!matchMedia('(max-width: 760px), (max-height: 700px)').matches);
}

async function start(): Promise<void> {
  const findings = await readFindings();
  const { review, exportBaseline } = openReview(findings, () => session.showMarks());
  showSummary(findings);
  const session = new Session(findings, review);

  byId('overview').addEventListener('click', () => session.choose(null));
  addEventListener('keydown', ({ key, target }) => {
    if (key !== 'Escape' || !(target instanceof Element) || target.closest('input, dialog')) return;
    if (target.closest('#card')) byId('list').focus();
    else session.choose(null);
  });

  const opening = openViewer(findings, (pair) => {
    session.choose(pair);
    byId('list').focus({ preventScroll: true });
  });
  const dialog = new BcfDialog(findings, opening);
  byId('export-baseline').addEventListener('click', exportBaseline);
  byId('export-bcf').addEventListener('click', () => dialog.open(session.listed));
  viewer = await opening;
  if (viewer) session.attach(viewer);
}

// A reload scrolls to the linked row instead.
history.scrollRestoration = 'manual';
offerThemes(() => viewer?.applyTheme());
offerFilters();
start().catch((error: unknown) => {
  byId('verdict').textContent = 'This report cannot be read';
  byId('stage-message').textContent = reasonOf(error);
});

import { byId } from '../shared/dom.js';
import { offerThemes } from '../shared/theme.js';
import { Filters } from './filters.js';
import { type Findings, type Pair, readFindings } from './findings.js';
import { PairList } from './list.js';
import { showCard, showSummary } from './summary.js';
import { readModel } from './view/model.js';
import { Viewer } from './view/viewer.js';

let viewer: Viewer | null = null;

const reason = (error: unknown): string => (error instanceof Error ? error.message : String(error));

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
    message.textContent = `The 3D view is not available. ${reason(error)} The list still works.`;
    byId('stage').classList.add('unavailable');
    return null;
  }
}

async function start(): Promise<void> {
  const findings = await readFindings();
  const list = new PairList(findings, choose);
  const filters = new Filters(findings, refilter);
  let chosen: Pair | null = null;

  function refilter(): void {
    const pairs = filters.apply();
    list.show(pairs, chosen);
    viewer?.showPairs(pairs);
  }

  function choose(pair: Pair | null): void {
    chosen = pair;
    list.mark(pair);
    showCard(findings, pair);
    viewer?.choose(pair);
    // The address names the pair, so that a link can.
    if (pair !== linkedPair()) location.replace(pair ? `#${pair.rank}` : '#');
  }

  function linkedPair(): Pair | null {
    return findings.pairs[Number(location.hash.slice(1)) - 1] ?? null;
  }

  function followLink(): void {
    const pair = linkedPair();
    if (pair === chosen) return;
    if (pair) filters.reveal(pair);
    choose(pair);
  }

  showSummary(findings);
  showCard(findings, null);
  refilter();
  followLink();
  addEventListener('hashchange', followLink);
  byId('overview').addEventListener('click', () => choose(null));
  addEventListener('keydown', ({ key, target }) => {
    if (key === 'Escape' && !(target instanceof HTMLInputElement)) choose(null);
  });

  viewer = await openViewer(findings, (pair) => {
    choose(pair);
    byId('list').focus({ preventScroll: true });
  });
  viewer?.showPairs(filters.apply());
  if (chosen) viewer?.choose(chosen);
}

offerThemes(() => viewer?.applyTheme());
start().catch((error: unknown) => {
  byId('verdict').textContent = 'This report cannot be read';
  byId('stage-message').textContent = reason(error);
});

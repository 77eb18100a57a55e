import type { Hierarchy } from 'solidhit';
import { byId, setText } from '../../shared/dom.js';
import type { Body } from '../body.js';
import type { Drawing, Model } from '../model.js';
import { counted, formatCount, formatLength } from '../wording.js';
import type { Jobs } from '../work/jobs.worker.js';
import { Lane, type Outcome, type Output } from '../work/lane.js';
import type { Selection } from './selection.js';

type Status = string | (() => string);

const valueIn = (id: string): string => byId<HTMLSelectElement>(id).value;

/** Looks inside the selected body: a level of a hierarchy, its patches or its convex pieces. */
export class Inspector {
  private readonly lane = new Lane();
  private readonly root = byId<HTMLFormElement>('inspector');
  private readonly progress = byId<HTMLProgressElement>('progress');
  /** A decomposition takes seconds, so each model's last is kept. */
  private readonly pieces = new WeakMap<Model, { maxPieces: number; found: Output<'pieces'> }>();
  private depth = 2;
  /** A function, since a length in it follows the body's scale and unit. */
  private status = (): string => '';

  constructor(
    private readonly selection: Selection,
    private readonly onDrawing: (on: Body, drawing: Drawing | null) => void,
  ) {
    const restart = (): void => {
      onDrawing(selection.body, null);
      void this.refresh();
    };
    this.root.addEventListener('change', restart);
    byId('selection').addEventListener('change', restart);
    for (const body of selection.bodies) {
      body.on('model', () => body === selection.body && restart());
      body.on('pose', () => setText(byId('structure'), this.status()));
    }
    for (const [id, step] of Object.entries({ coarser: -1, finer: 1 })) {
      byId(id).addEventListener('click', () => {
        if (byId(id).ariaDisabled === 'true') return;
        this.depth = Math.max(0, this.depth + step);
        void this.refresh();
      });
    }
    byId('decompose').addEventListener('click', () => {
      if (this.progress.hidden) return restart();
      this.lane.interrupt();
      this.setStatus('Cancelled.');
    });
  }

  private async refresh(): Promise<void> {
    const { body } = this.selection;
    const { model } = body;
    const mode = new FormData(this.root).get('mode');
    byId('inspected').textContent = body.label;
    byId('level-controls').hidden = mode !== 'level';
    byId('piece-controls').hidden = mode !== 'pieces';
    this.lane.interrupt();
    this.setStatus('');
    if (!model) return;
    if (mode === 'level') await this.showLevel(model);
    if (mode === 'patches') await this.showPatches(model);
    if (mode === 'pieces') await this.showPieces(model);
  }

  private async showLevel(model: Model): Promise<void> {
    const level = { hierarchy: valueIn('hierarchy') as Hierarchy, depth: this.depth };
    const found = await this.waitFor<'level'>(this.lane.run('level', level, { models: [model] }));
    if (!found) return;
    const { drawing, depth, count, drawn, last } = found;
    this.depth = depth;
    byId('level').textContent = `Level ${depth}`;
    byId('coarser').ariaDisabled = String(depth === 0);
    byId('finer').ariaDisabled = String(last);
    const some = drawn < count ? `, of which ${formatCount(drawn)} are drawn` : '';
    this.show(drawing, `${counted(count, 'volume')}${some}${last ? ': the leaves' : ''}.`);
  }

  private async showPatches(model: Model): Promise<void> {
    const { positions, indices } = model;
    const job = this.lane.run('patches', { positions, indices }, { models: [model] });
    const found = await this.waitFor<'patches'>(job);
    if (!found) return;
    const patches = counted(found.count, 'convex patch', 'convex patches');
    this.show(found.drawing, `${patches} of up to four triangles: the leaves of the CD hierarchy.`);
  }

  private async showPieces(model: Model): Promise<void> {
    if (!model.solid) {
      return this.setStatus('This is a surface, and only a solid can be decomposed.');
    }
    const maxPieces = Number(valueIn('max-pieces'));
    const kept = this.pieces.get(model);
    let found = kept?.maxPieces === maxPieces ? kept.found : null;
    if (!found) {
      const onProgress = (share: number): void => void (this.progress.value = share);
      const job = this.lane.run('pieces', maxPieces, { models: [model], onProgress });
      found = await this.waitFor<'pieces'>(job, { cancellable: true });
      if (!found) return;
      this.pieces.set(model, { maxPieces, found });
    }
    const { drawing, count, concavity } = found;
    const { body } = this.selection;
    this.show(drawing, () => {
      const reach = formatLength(concavity * body.object.scale.x, body.conventions.unit);
      return `${counted(count, 'convex piece')}, within ${reach} of the solid.`;
    });
    byId('decompose').ariaDisabled = 'true';
  }

  private async waitFor<Job extends keyof Jobs>(
    job: Promise<Outcome<Job>>,
    { cancellable = false } = {},
  ): Promise<Output<Job> | null> {
    this.setStatus(cancellable ? 'Decomposing…' : 'Building…', cancellable);
    this.root.ariaBusy = 'true';
    const outcome = await job;
    if (outcome && 'error' in outcome) this.setStatus(outcome.error);
    return outcome && 'output' in outcome ? outcome.output : null;
  }

  private show(drawing: Drawing, status: Status): void {
    this.onDrawing(this.selection.body, drawing);
    this.setStatus(status);
  }

  private setStatus(status: Status, cancellable = false): void {
    this.status = typeof status === 'string' ? () => status : status;
    byId('structure').textContent = this.status();
    byId('decompose').textContent = cancellable ? 'Cancel' : 'Decompose';
    byId('decompose').ariaDisabled = 'false';
    this.progress.hidden = !cancellable;
    this.progress.value = 0;
    this.root.ariaBusy = 'false';
  }
}

import { byId, element } from '../../shared/dom.js';
import type { Body } from '../body.js';
import { MESH_LABELS, PRIMITIVE_LABELS, type SampleName } from '../catalogue.js';
import type { Model } from '../model.js';
import { counted } from '../wording.js';
import type { Jobs } from '../work/jobs.worker.js';
import { Lane, type Outcome, type Output } from '../work/lane.js';
import { poseFields } from './pose-fields.js';
import { unitFields } from './unit-fields.js';

/** The value of the list's entry for a loaded file. */
const FILE = 'file';

function optionGroup(label: string, labels: Record<string, string>): HTMLElement {
  const options = Object.entries(labels).map(([name, text]) => new Option(text, name));
  return Object.assign(element('optgroup', '', ...options), { label });
}

function describe({ indices, solid, saved, file }: Model): string {
  const triangles = counted(indices.length / 3, 'triangle');
  if (saved.primitive) return `Exact primitive, drawn and cut as ${triangles}`;
  const parts = file && file.partCount > 1 ? ` in ${counted(file.partCount, 'part')}` : '';
  return `${solid ? 'Solid' : 'Surface'} of ${triangles}${parts}`;
}

interface Actions {
  onFiles: (files: File[]) => void;
  /** For a model that cannot simply take the last one's pose. */
  onModel: (model: Model) => void;
  onPlaced: () => void;
}

/** Chooses and loads a body's model, and shows its pose. */
export class BodyCard {
  readonly root: HTMLElement;
  private readonly lane = new Lane();
  private readonly samples = new Map<SampleName, Model>();
  private readonly list: HTMLSelectElement;
  private fileModel: Model | null = null;

  constructor(
    readonly body: Body,
    private readonly actions: Actions,
  ) {
    this.root = byId(`body-${body.label}`);
    this.root.append(byId<HTMLTemplateElement>('body-card').content.cloneNode(true));
    this.part('.badge').textContent = body.label;
    this.part('.facts').after(unitFields(body, actions.onModel), poseFields(body));
    this.list = this.part('select');
    this.list.ariaLabel = `Shape ${body.label}`;
    this.list.append(
      optionGroup('Meshes', MESH_LABELS),
      optionGroup('Primitives', PRIMITIVE_LABELS),
    );
    this.list.addEventListener('change', async () => {
      const { value } = this.list;
      const model = await (value === FILE
        ? this.lastFile()
        : this.fetchSample(value as SampleName));
      if (!model) return;
      // One sample takes another's place, but a file's pose suits nothing else.
      if (model.file || body.model?.file) actions.onModel(model);
      else body.setModel(model);
    });

    const picker = this.part<HTMLInputElement>('[type=file]');
    this.part('.open').ariaLabel = `Open files for ${body.label}`;
    this.part('.open').addEventListener('click', () => picker.click());
    picker.addEventListener('change', () => {
      actions.onFiles([...(picker.files ?? [])]);
      picker.value = '';
    });
    this.part('.stop').addEventListener('click', () => this.stop());
    this.part('.solid input').addEventListener('change', () => void this.toggleSolid());
    this.part('.as-saved').addEventListener('click', () => {
      body.placeAsSaved();
      actions.onPlaced();
    });
    body.on('model', () => this.show());
  }

  /** Null if it failed, or if something else was chosen meanwhile. */
  async fetchSample(name: SampleName): Promise<Model | null> {
    const made = this.samples.get(name);
    if (made) return this.reuse(made);
    const model = await this.waitFor<'sample'>('Generating…', this.lane.run('sample', name));
    if (model) this.samples.set(name, model);
    return model;
  }

  /** Those of the files that are models of their own. Null if the search was stopped. */
  findModels(files: File[]): Promise<File[] | null> {
    return this.waitFor<'models'>('Reading…', this.lane.run('models', files));
  }

  async open(file: File, sideFiles: File[]): Promise<void> {
    const reading = this.lane.run('read', { file, sideFiles });
    const model = await this.waitFor<'read'>(`Reading ${file.name}…`, reading);
    if (!model) return;
    // A reader's memory never shrinks.
    this.lane.close();
    this.actions.onModel(model);
  }

  showError(message: string): void {
    this.part('.error').textContent = message;
    if (message) this.part('.error').scrollIntoView({ block: 'nearest' });
  }

  private lastFile(): Model | null {
    return this.fileModel && this.reuse(this.fileModel);
  }

  private reuse(model: Model): Model {
    this.lane.interrupt();
    this.setBusy('');
    return model;
  }

  private stop(): void {
    this.lane.interrupt();
    this.setBusy('');
    this.show();
  }

  private async toggleSolid(): Promise<void> {
    if (!this.body.model) return;
    const { name, positions, indices, file } = this.body.model;
    const { checked: solid } = this.part<HTMLInputElement>('.solid input');
    const job = this.lane.run('rebuild', { source: { name, positions, indices, file }, solid });
    const model = await this.waitFor<'rebuild'>('Rebuilding…', job);
    if (model) this.body.setModel(model);
  }

  private async waitFor<Job extends keyof Jobs>(
    activity: string,
    job: Promise<Outcome<Job>>,
  ): Promise<Output<Job> | null> {
    this.setBusy(activity);
    const outcome = await job;
    if (!outcome) return null;
    this.setBusy('');
    if ('output' in outcome) return outcome.output;
    this.show();
    this.showError(outcome.error);
    return null;
  }

  private setBusy(activity: string): void {
    this.root.ariaBusy = String(activity !== '');
    this.part('.activity span').textContent = activity;
    this.showError('');
  }

  private show(): void {
    const { model } = this.body;
    if (!model) return;
    if (model.file) {
      this.fileModel = model;
      this.list.querySelector(`[value=${FILE}]`)?.remove();
      this.list.prepend(new Option(model.name, FILE));
    }
    this.list.value = [...this.samples].find(([, sample]) => sample === model)?.[0] ?? FILE;
    this.part('.facts').textContent = describe(model);
    this.part('.warnings').textContent = model.file?.warnings.join('\n') ?? '';
    this.part('.file-options').hidden = !model.file;
    this.part<HTMLInputElement>('.solid input').checked = model.solid;
  }

  private part<T extends HTMLElement = HTMLElement>(selector: string): T {
    return this.root.querySelector(selector) as T;
  }
}

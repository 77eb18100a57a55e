import { byId, setText } from '../../../shared/dom.js';
import { acceptDrops } from '../../panels/files.js';
import { counted } from '../../wording.js';
import { heronWorkcell } from '../arm/heron.js';
import { findDescriptions, type GivenFile, readRobot } from '../rules/files.js';
import { Workcell } from '../rules/workcell.js';
import type { Display, Store } from '../store.js';
import { droppedFiles, pickedFiles } from './folders.js';

/** Opens robots, and tells of the one that is open. */
export class SourcePanel implements Display {
  private readonly choice = byId<HTMLSelectElement>('descriptions');
  private files: GivenFile[] = [];
  private loads = 0;

  constructor(private readonly store: Store) {
    acceptDrops((dropped) => void this.load(async () => this.take(await droppedFiles(dropped))));
    for (const id of ['files', 'folder']) {
      const input = byId<HTMLInputElement>(id);
      byId(`open-${id}`).addEventListener('click', () => input.click());
      input.addEventListener('change', () => {
        const files = pickedFiles(input.files ?? []);
        // Or else the same files could not be picked again.
        input.value = '';
        if (files.length > 0) void this.load(() => this.take(files));
      });
    }
    this.choice.addEventListener('change', () => void this.load(() => this.readChosen()));
    byId('restart').addEventListener('click', () => {
      this.setFiles([]);
      void this.load(heronWorkcell);
    });
    byId('source').ariaBusy = 'false';
  }

  setWorkcell({ robot }: Workcell): void {
    const facts = [counted(robot.joints.length, 'joint'), counted(robot.links.length, 'link')];
    setText(byId('robot-name'), robot.name);
    setText(byId('robot-facts'), `${facts.join(', ')}, ${counted(robot.pairs.length, 'pair')}`);
    setText(byId('warnings'), robot.warnings.join('\n'));
  }

  private setFiles(files: GivenFile[]): void {
    this.files = files;
    this.choice.replaceChildren(
      ...findDescriptions(files).map(({ path }) => new Option(path, path)),
    );
    this.choice.hidden = this.choice.length < 2;
  }

  /** Files that come without a URDF join the last one, so its meshes and SRDF may follow it. */
  private take(given: GivenFile[]): Promise<Workcell> {
    if (findDescriptions(given).length > 0) this.setFiles(given);
    else
      this.files = [...new Map([...this.files, ...given].map((one) => [one.path, one])).values()];
    return this.readChosen();
  }

  private async readChosen(): Promise<Workcell> {
    const urdf = this.files.find(({ path }) => path === this.choice.value);
    if (!urdf) throw new Error('There is no .urdf file among those. Give it with its meshes.');
    return new Workcell(await readRobot(urdf, this.files));
  }

  /** The present robot stays if this fails, or is overtaken by a later load. */
  private async load(read: () => Promise<Workcell>): Promise<void> {
    const load = ++this.loads;
    byId('source').ariaBusy = 'true';
    setText(byId('load-error'), '');
    try {
      const cell = await read();
      if (load === this.loads) this.store.replace(cell);
      else cell.dispose();
    } catch (error) {
      if (load !== this.loads) return;
      setText(byId('load-error'), error instanceof Error ? error.message : String(error));
      byId('load-error').scrollIntoView({ block: 'nearest' });
    }
    if (load === this.loads) byId('source').ariaBusy = 'false';
  }
}

import { type BcfReport, type BcfVersion, writeBcf } from '../../../src/clash/bcf/index.js';
import { counted, grouped } from '../../../src/cli/wording.js';
import { byId } from '../../shared/dom.js';
import type { Findings, Pair } from '../findings.js';
import type { Viewer } from '../view/viewer.js';
import { reasonOf } from '../wording.js';
import { bcfReportOf, countTopics } from './bcf-report.js';
import { download } from './download.js';

/** At some 250 kB each, more would make a file that BCF viewers struggle with. */
const MOST_PICTURES = 1000;

/** Asks how to write the listed clashes as BCF, takes their pictures, and saves the file. */
export class BcfDialog {
  private readonly dialog = byId<HTMLDialogElement>('bcf');
  private readonly pictures = byId<HTMLInputElement>('bcf-pictures');
  private readonly save = byId<HTMLButtonElement>('bcf-save');
  private readonly progress = byId<HTMLProgressElement>('bcf-progress');
  private readonly message = byId('bcf-message');
  private report: BcfReport = { parts: [], pairs: [], groups: [] };
  private job: AbortController | null = null;

  /** `viewer` settles once the model is read, as null if it cannot be shown. */
  constructor(
    private readonly findings: Findings,
    private readonly viewer: Promise<Viewer | null>,
  ) {
    this.save.addEventListener('click', () => void this.run());
    byId('bcf-cancel').addEventListener('click', () => this.dialog.close());
    this.dialog.addEventListener('close', () => this.job?.abort());
    void viewer.then((opened) => {
      if (opened) return;
      this.pictures.checked = false;
      this.pictures.disabled = true;
    });
  }

  open(listed: Pair[]): void {
    this.report = bcfReportOf(this.findings, listed);
    const topics = countTopics(this.report);
    const sentences = [
      topics > 0
        ? `${counted(topics, 'topic')}: one for each group that has a pair in the list.`
        : 'The list has no clash to make a topic of.',
      this.report.groups.length > MOST_PICTURES &&
        `Only the ${grouped(MOST_PICTURES)} of greatest volume can have pictures. Filter the list to choose others.`,
    ];
    this.message.textContent = sentences.filter(Boolean).join(' ');
    this.save.disabled = topics === 0;
    this.dialog.showModal();
  }

  private async run(): Promise<void> {
    if (this.job) return;
    const { signal } = (this.job = new AbortController());
    this.save.ariaDisabled = 'true';
    try {
      const snapshots = this.pictures.checked ? await this.takePictures(signal) : undefined;
      if (signal.aborted) return;
      const { metersPerUnit, up } = this.findings.json;
      const version = byId<HTMLSelectElement>('bcf-version').value as BcfVersion;
      const options = { metersPerUnit, up, files: this.findings.bcfFiles, version, snapshots };
      download('.bcf', 'application/octet-stream', [writeBcf(this.report, options)]);
      this.dialog.close();
    } catch (error) {
      this.message.textContent = `The file could not be made. ${reasonOf(error)}`;
    } finally {
      this.job = this.save.ariaDisabled = null;
      this.progress.hidden = true;
    }
  }

  /** Of each group's greatest clash, which is where its topic's camera looks. */
  private async takePictures(signal: AbortSignal): Promise<Map<string, Uint8Array>> {
    const { progress, report, findings } = this;
    const groups = report.groups.slice(0, MOST_PICTURES);
    const subjects = groups.flatMap(
      ({ pairs: [first] }) => findings.pairsByKey.get(report.pairs[first].key) ?? [],
    );
    Object.assign(progress, { hidden: false, max: groups.length || 1, value: 0 });
    const snapshots = new Map<string, Uint8Array>();
    for await (const png of (await this.viewer)?.photograph(subjects) ?? []) {
      if (signal.aborted) break;
      progress.value = snapshots.set(groups[snapshots.size].key, png).size;
    }
    return snapshots;
  }
}

import { type Entry, zip } from './archive.js';
import { referencePartOf } from './components.js';
import { topicGuidOf } from './guid.js';
import { extensionsXml, markupXml, SNAPSHOT_FILE } from './markup.js';
import { readSettings, type Settings } from './settings.js';
import { subjectOf, type Topic, topicsOf } from './topics.js';
import type { BcfOptions, BcfReport } from './types.js';
import { viewpointsOf } from './viewpoints.js';
import { element, leaf, xmlFile } from './xml.js';

/**
 * A `.bcf` file with a topic for each group: its parts selected and coloured, a camera on its
 * greatest clash, and its notes as comments. A group's topic has the same GUID in every run.
 */
export function writeBcf(report: BcfReport, options?: BcfOptions): Uint8Array<ArrayBuffer> {
  const topics = topicsOf(report);
  const settings = readSettings(options, report);
  return zip([...rootEntries(settings), ...topics.flatMap((t) => topicEntries(t, settings))]);
}

function* rootEntries(settings: Settings): Generator<Entry> {
  const { version } = settings;
  const detail = version === '2.1' && leaf('DetailedVersion', version);
  yield ['bcf.version', xmlFile(element('Version', [detail], { VersionId: version }))];
  if (version === '3.0') yield ['extensions.xml', xmlFile(extensionsXml(settings))];
}

function topicEntries(topic: Topic, settings: Settings): Entry[] {
  const folder = `${topicGuidOf(topic)}/`;
  const frame = settings.frameOf(referencePartOf(subjectOf(topic)).file);
  const viewpoints = viewpointsOf(topic, frame, settings.version);
  const snapshot = settings.snapshots.get(topic.key);
  const entries: Entry[] = [
    // The specification asks for an entry for the folder itself.
    [folder, new Uint8Array()],
    [`${folder}markup.bcf`, xmlFile(markupXml(topic, viewpoints, frame, settings))],
    ...viewpoints.map(({ file, xml }): Entry => [folder + file, xmlFile(xml)]),
  ];
  if (snapshot) entries.push([folder + SNAPSHOT_FILE, snapshot]);
  return entries;
}

import { fileName } from '../keys-identity.js';
import { guidOf, topicGuidOf } from './guid.js';
import type { Settings } from './settings.js';
import { isSettled, type Topic } from './topics.js';
import type { Viewpoint } from './viewpoints.js';
import { commentOn, descriptionOf, STATUS_NAMES, titleOf } from './wording.js';
import { element, isBlank, leaf, list, type Xml } from './xml.js';

export const SNAPSHOT_FILE = 'snapshot.png';

const TOPIC_TYPE = 'Clash';
/** Trackers have these two, whatever else. Labels say the rest. */
const [OPEN, CLOSED] = ['Open', 'Closed'];

export function markupXml(
  topic: Topic,
  viewpoints: readonly Viewpoint[],
  frame: Float64Array,
  settings: Settings,
): Xml {
  const { version, author, date } = settings;
  const statuses = new Set(topic.clashes.map(({ status }) => status));
  const labels = [...statuses].flatMap((status) => (status ? STATUS_NAMES[status] : [])).sort();
  const attributes = {
    Guid: topicGuidOf(topic),
    TopicType: TOPIC_TYPE,
    TopicStatus: topic.isClosed ? CLOSED : OPEN,
  };
  const title = leaf('Title', titleOf(topic));
  // A tracker takes a topic that it has already only if it was modified since.
  const isKnown =
    topic.heirs.length > 0 || [...statuses].some((status) => status && status !== 'new');
  const details = [
    leaf('CreationDate', date),
    leaf('CreationAuthor', author),
    isKnown && leaf('ModifiedDate', date),
    isKnown && leaf('ModifiedAuthor', author),
    leaf('Description', descriptionOf(topic, frame, settings)),
  ];
  const files = filesXml(topic);
  const comments = commentsXml(topic, settings);
  const hasSnapshot = settings.snapshots.has(topic.key);
  const views = viewpoints.map(({ guid, file }, i) =>
    element(
      version === '2.1' ? 'Viewpoints' : 'ViewPoint',
      [leaf('Viewpoint', file), hasSnapshot && i === 0 && leaf('Snapshot', SNAPSHOT_FILE)],
      { Guid: guid },
    ),
  );

  if (version === '2.1') {
    const tags = labels.map((label) => leaf('Labels', label));
    const body = element('Topic', [title, ...tags, ...details], attributes);
    return element('Markup', [list('Header', files), body, ...comments, ...views]);
  }
  const tags = labels.map((label) => leaf('Label', label));
  const lists = [list('Comments', comments), list('Viewpoints', views)];
  const body = element('Topic', [title, list('Labels', tags), ...details, ...lists], attributes);
  return element('Markup', [list('Header', [list('Files', files)]), body]);
}

function filesXml({ clashes }: Topic): Xml[] {
  const names = new Set(clashes.flatMap(({ a, b }) => [fileName(a), fileName(b)]));
  return [...names]
    .filter((name) => !isBlank(name))
    .sort()
    .map((name) => element('File', [leaf('Filename', name)]));
}

function commentsXml({ key, clashes }: Topic, { author, date }: Settings): Xml[] {
  return clashes.flatMap((clash) => {
    const text = commentOn(clash);
    if (text === undefined) return [];
    // What was said before keeps its GUID, so that a tracker does not add it again.
    const status = isSettled(clash) ? clash.status : '';
    const Guid = guidOf([key, clash.key, status, clash.note].join('\n'), 'comment');
    const children = [leaf('Date', date), leaf('Author', author), leaf('Comment', text)];
    return element('Comment', children, { Guid });
  });
}

/** BCF 3.0 has a project list the values that its topics may use. */
export function extensionsXml({ author }: Settings): Xml {
  const values = (name: string, texts: string[]): (Xml | undefined)[] =>
    texts.map((text) => leaf(name, text));
  return element('Extensions', [
    list('TopicTypes', values('TopicType', [TOPIC_TYPE])),
    list('TopicStatuses', values('TopicStatus', [OPEN, CLOSED])),
    list('TopicLabels', values('TopicLabel', Object.values(STATUS_NAMES))),
    list('Users', values('User', [author])),
  ]);
}

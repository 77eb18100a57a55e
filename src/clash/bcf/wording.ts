import { mapPoint, stretchOf } from '../../math/affine.js';
import { fileName, shownName } from '../keys-identity.js';
import type { NamedPart } from '../types.js';
import { referencePartOf } from './components.js';
import { topicGuidOf } from './guid.js';
import type { Settings } from './settings.js';
import { type Clash, isSettled, subjectOf, type Topic } from './topics.js';
import { isBlank } from './xml.js';

export const STATUS_NAMES = {
  new: 'New',
  active: 'Active',
  accepted: 'Accepted',
  resolved: 'Resolved',
} as const;

/** A description lists this many clashes, and counts the rest. */
const MOST_LISTED = 100;

const VERBS = {
  overlapping: 'overlaps',
  'a-inside-b': 'is inside',
  'b-inside-a': 'holds',
  duplicate: 'duplicates',
  touching: 'touches',
  apart: 'is too near',
} as const;

const isGiven = (text: string | undefined | false): boolean => !!text && !isBlank(text);
const figure = (value: number): number => Number(value.toPrecision(3));

const nameOf = (part: NamedPart): string =>
  [shownName(part), part.type, part.id].find(isGiven) ?? 'An unnamed part';

function fullNameOf(part: NamedPart): string {
  const name = nameOf(part);
  const facts = [part.type, part.id, part.storey, fileName(part)].filter(
    (fact) => isGiven(fact) && fact !== name,
  );
  return facts.length > 0 ? `${name} (${facts.join(', ')})` : name;
}

const sentenceOf = ({ a, b, relation }: Clash, name = nameOf): string =>
  `${name(a)} ${VERBS[relation]} ${name(b)}`;

export function titleOf({ title, clashes }: Topic): string {
  if (title && !isBlank(title)) return title;
  return sentenceOf(clashes[0]) + (clashes.length > 1 ? `, and ${clashes.length - 1} more` : '');
}

/** Undefined for a clash that nobody has said or done anything about. */
export function commentOn(clash: Clash): string | undefined {
  const { status, note } = clash;
  if (!isSettled(clash) && isBlank(note)) return undefined;
  const heading = `${status && isSettled(clash) ? `${STATUS_NAMES[status]}: ` : ''}${sentenceOf(clash)}.`;
  return [heading, note].filter(isGiven).join('\n');
}

export function descriptionOf(topic: Topic, frame: Float64Array, settings: Settings): string {
  const clashes = subjectOf(topic);
  const paragraphs = clashes.slice(0, MOST_LISTED).map((clash) => {
    const status = clash.status ? `${STATUS_NAMES[clash.status]}: ` : '';
    const figures = figuresOf(clash, frame, settings.hasUnit);
    return `${status}${sentenceOf(clash, fullNameOf)}.\n${figures}.`;
  });
  if (clashes.length > MOST_LISTED) paragraphs.push(`And ${clashes.length - MOST_LISTED} more.`);
  for (const heir of topic.heirs) {
    paragraphs.unshift(`Merged into the topic "${heir.title}" (${topicGuidOf(heir)}).`);
  }
  const reference = referencePartOf(clashes);
  const isOwn = ({ file }: NamedPart): boolean =>
    settings.frameOf(file).every((value, i) => value === frame[i]);
  if (!clashes.every(({ a, b }) => isOwn(a) && isOwn(b))) {
    paragraphs.push(`The coordinates and the camera are those of ${fileName(reference)}.`);
  }
  return paragraphs.join('\n\n');
}

function figuresOf(clash: Clash, frame: Float64Array, hasUnit: boolean): string {
  const { depth, distance, volume, check, key } = clash;
  const metres = stretchOf(frame);
  const length = (value: number): string =>
    hasUnit ? `${figure(1e3 * metres * value)} mm` : `${figure(value)}`;
  const size = (value: number): string => {
    const cubic = metres ** 3 * value;
    if (!hasUnit) return `${figure(value)}`;
    return cubic < 1e-3 ? `${figure(1e6 * cubic)} cm³` : `${figure(cubic)} m³`;
  };
  const { x, y, z } = mapPoint(frame, clash.point);
  return [
    `At ${[x, y, z].map((value) => Number(value.toFixed(4))).join(', ')}${hasUnit ? ' m' : ''}`,
    depth > 0 && `depth ${length(depth)}`,
    distance > 0 && `gap ${length(distance)}`,
    volume && `shared volume ${size(volume)}`,
    check && `check ${check}`,
    `key ${key}`,
  ]
    .filter(Boolean)
    .join('; ');
}

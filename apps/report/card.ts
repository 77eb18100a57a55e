import { printable } from '../../src/cli/printable.js';
import { counted, listed } from '../../src/cli/wording.js';
import { byId, element, fact } from '../shared/dom.js';
import {
  type Entry,
  type Findings,
  type Group,
  isGroup,
  type Pair,
  type Part,
} from './findings.js';
import {
  dotted,
  formatLength,
  formatMeasure,
  formatPoint,
  formatVolume,
  KIND_LABELS,
} from './wording.js';

/** Those that have a value. */
function factList(facts: Record<string, string | undefined>): HTMLElement {
  const known = Object.entries(facts).flatMap(([term, value]) =>
    value ? fact(term, printable(value)) : [],
  );
  return element('dl', '', ...known);
}

function describePart(part: Part, side: 'a' | 'b'): HTMLElement {
  const { label, id, type, storey, systems, parent, parentName, file, triangles, solid } = part;
  const facts = factList({
    Id: id === label ? undefined : id,
    Class: type,
    Storey: storey,
    System: systems?.join(', '),
    'Part of': parentName ?? parent,
    File: dotted(
      file,
      triangles !== undefined && counted(triangles, 'triangle'),
      solid === false && 'surface',
    ),
  });
  return element('div', `part part-${side}`, element('b', '', label), facts);
}

function describePair(pair: Pair, { parts, json }: Findings): HTMLElement[] {
  const measures = dotted(formatVolume([pair], json), formatMeasure(pair, json));
  const place = dotted(
    `${pair.status === 'resolved' ? 'Was at' : 'At'} ${formatPoint(pair, json)}`,
    pair.status !== 'resolved' && `tolerance ${formatLength(pair.tolerance, json)}`,
    pair.check && `check: ${printable(pair.check)}`,
  );
  return [
    element('h2', pair.kind, element('span', 'kind', KIND_LABELS[pair.kind]), ' ', measures),
    element('p', 'place', place),
    describePart(parts[pair.a], 'a'),
    describePart(parts[pair.b], 'b'),
  ];
}

function describeGroup({ title, listed: pairs }: Group, { parts, json }: Findings): HTMLElement[] {
  const members = [...new Set(pairs.flatMap(({ a, b }) => [parts[a], parts[b]]))];
  const all = (valuesOf: (part: Part) => string | readonly string[] | undefined): string =>
    listed([...new Set(members.flatMap((part) => valuesOf(part) ?? []))]);
  const size = dotted(
    counted(pairs.length, 'pair'),
    counted(members.length, 'part'),
    formatVolume(pairs, json),
  );
  const facts = factList({
    Parts: all(({ label }) => label),
    Class: all(({ type }) => type),
    Storey: all(({ storey }) => storey),
    System: all(({ systems }) => systems),
    File: all(({ file }) => file),
  });
  return [element('h2', '', title), element('p', 'place', size), element('div', 'members', facts)];
}

/** Describes the chosen pair or group. */
export function showCard(findings: Findings, entry: Entry | null): void {
  byId('card').hidden = !entry;
  byId('hint').hidden = entry !== null || findings.pairs.length === 0;
  if (!entry) return;
  byId('card').ariaLabel = isGroup(entry) ? 'The chosen group' : 'The chosen pair';
  byId('description').replaceChildren(
    ...(isGroup(entry) ? describeGroup(entry, findings) : describePair(entry, findings)),
  );
}

import { counted, grouped } from '../../src/cli/wording.js';
import { byId, element, fact } from '../shared/dom.js';
import { type Findings, isClash, type Pair } from './findings.js';
import { formatLength, formatMeasure, formatPoint, KIND_LABELS } from './wording.js';

/** Entries added to a folded list at a time. */
const PAGE_LENGTH = 200;

function showVerdict({ pairs, untested }: Findings): void {
  const clashes = pairs.filter(isClash).length;
  const close = pairs.filter(({ kind }) => kind === 'close').length;
  const doubts: string[] = [];
  if (close > 0) doubts.push(`${counted(close, 'pair')} too close`);
  if (untested.length > 0) doubts.push(`${counted(untested.length, 'pair')} not tested`);

  const verdict = byId('verdict');
  verdict.className = clashes > 0 ? 'overlapping' : doubts.length > 0 ? 'close' : 'clear';
  verdict.replaceChildren(
    clashes > 0 ? counted(clashes, 'clash', 'clashes') : 'No clashes',
    ...doubts.flatMap((doubt) => [' ', element('small', 'close', doubt)]),
  );
}

function appendEntries(list: Element, entries: string[], from: number): void {
  const to = from + PAGE_LENGTH;
  list.append(...entries.slice(from, to).map((entry) => element('li', '', entry)));
  if (to >= entries.length) return;
  const more = element('button', '', `Show more (${grouped(entries.length - to)} left)`);
  list.after(more);
  more.addEventListener('click', () => {
    more.remove();
    appendEntries(list, entries, to);
  });
}

function showFolded(id: string, heading: string, entries: string[]): void {
  const details = byId(id);
  details.hidden = entries.length === 0;
  details.getElementsByTagName('summary')[0].textContent = heading;
  appendEntries(details.getElementsByTagName('ul')[0], entries, 0);
}

export function showSummary(findings: Findings): void {
  const { title, parts, tolerance, clearance, unit, notes, untested } = findings;
  document.title = `${title} · clash report`;
  byId('title').textContent = byId('title').title = title;
  showVerdict(findings);
  byId('facts').append(
    fact('Parts', grouped(parts.length)),
    fact('Triangles', grouped(parts.reduce((sum, part) => sum + part.triangles, 0))),
    fact('Tolerance', formatLength(tolerance, unit)),
    clearance > 0 ? fact('Clearance', formatLength(clearance, unit)) : '',
  );

  const surfaces = parts.filter((part) => !part.solid).map((part) => part.name);
  const heading = counted(
    surfaces.length,
    'part treated as a surface',
    'parts treated as surfaces',
  );
  showFolded('surfaces', heading, surfaces);
  const reasons = untested.map(
    ({ a, b, reason }) => `${parts[a].name} and ${parts[b].name}: ${reason}`,
  );
  showFolded('untested', `${counted(reasons.length, 'pair')} not tested`, reasons);
  showFolded('notes', counted(notes.length, 'note'), notes);
}

/** Describes the chosen pair, over the 3D view. */
export function showCard(findings: Findings, pair: Pair | null): void {
  const card = byId('card');
  card.hidden = !pair;
  byId('hint').hidden = pair !== null || findings.pairs.length === 0;
  if (!pair) return;

  const describe = (side: 'a' | 'b'): HTMLElement => {
    const { name, file, triangles, solid } = findings.parts[pair[side]];
    const detail = `${file} · ${counted(triangles, 'triangle')}${solid ? '' : ' · surface'}`;
    return element('p', `part part-${side}`, element('b', '', name), element('small', '', detail));
  };
  const measure = formatMeasure(pair, findings.unit);
  card.replaceChildren(
    element('h2', pair.kind, element('span', 'kind', KIND_LABELS[pair.kind]), measure),
    describe('a'),
    describe('b'),
    element('p', 'place', `At ${formatPoint(pair, findings)}`),
  );
}

import { counted, grouped } from '../../src/cli/wording.js';
import { byId, element, fact } from '../shared/dom.js';
import { type Findings, isClash, type Kind, type Pair } from './findings.js';
import { formatLength, formatMeasure, formatPoint, KIND_LABELS } from './wording.js';

/** Entries added to a folded list at a time. */
const PAGE_LENGTH = 200;

function showVerdict({ pairs, touchingFails, omitted, untested }: Findings): void {
  const clashes = pairs.filter(isClash).length;
  const count = (kind: Kind): number => pairs.filter((pair) => pair.kind === kind).length;
  const [close, touching] = [count('close'), touchingFails ? count('touching') : 0];
  const doubts = [
    close > 0 && `${counted(close, 'pair')} too close`,
    touching > 0 && `${counted(touching, 'pair')} with no clearance`,
    omitted.length > 0 && counted(omitted.length, 'omission'),
    untested.length > 0 && `${counted(untested.length, 'pair')} not tested`,
  ].filter((doubt) => doubt !== false);
  const withoutClashes = omitted.length + untested.length > 0 ? 'Incomplete check' : 'No clashes';

  const verdict = byId('verdict');
  verdict.className = clashes > 0 ? 'overlapping' : doubts.length > 0 ? 'close' : 'clear';
  verdict.replaceChildren(
    clashes > 0 ? counted(clashes, 'clash', 'clashes') : withoutClashes,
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
  const { title, parts, tolerance, clearance, unit, notes, warnings, omitted, untested } = findings;
  document.title = `${title} · clash report`;
  byId('title').textContent = byId('title').title = title;
  showVerdict(findings);
  const touchingRule = `touching ${findings.touchingFails ? 'fails' : 'passes'}`;
  byId('facts').append(
    fact('Parts', grouped(parts.length)),
    fact('Triangles', grouped(parts.reduce((sum, part) => sum + part.triangles, 0))),
    fact('Tolerance', (findings.isToleranceFixed ? '' : 'up to ') + formatLength(tolerance, unit)),
    clearance > 0 ? fact('Clearance', `${formatLength(clearance, unit)}, ${touchingRule}`) : '',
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
  const losses = omitted.map(
    ({ file, name, reason }) => `${name ? `${name} (${file})` : file}: ${reason}`,
  );
  showFolded('omitted', counted(losses.length, 'omission'), losses);
  showFolded('warnings', counted(warnings.length, 'warning'), warnings);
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
  const { unit } = findings;
  const measure = formatMeasure(pair, unit);
  card.replaceChildren(
    element('h2', pair.kind, element('span', 'kind', KIND_LABELS[pair.kind]), measure),
    describe('a'),
    describe('b'),
    element(
      'p',
      'place',
      `At ${formatPoint(pair, unit)} · tolerance ${formatLength(pair.tolerance, unit)}`,
    ),
  );
}

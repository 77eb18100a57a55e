import { printable } from '../../src/cli/printable.js';
import { counted, grouped } from '../../src/cli/wording.js';
import { byId, element, fact } from '../shared/dom.js';
import { type Findings, isFault, type Kind } from './findings.js';
import { formatLength, tallyStatuses } from './wording.js';

/** Entries added to a folded list at a time. */
const PAGE_LENGTH = 200;

export function showVerdict({ pairs, json }: Findings): void {
  const { omitted, untested, baseline } = json;
  const faults = pairs.filter(isFault);
  const count = (kind: Kind): number => faults.filter((pair) => pair.kind === kind).length;
  const [close, touching] = [count('close'), count('touching')];
  const clashes = faults.length - close - touching;
  const doubts = [
    close > 0 && `${counted(close, 'pair')} too close`,
    touching > 0 && `${counted(touching, 'pair')} with no clearance`,
    omitted.length > 0 && counted(omitted.length, 'omission'),
    untested.length > 0 && `${counted(untested.length, 'pair')} not tested`,
  ].filter((doubt) => doubt !== false);
  const withoutClashes = omitted.length + untested.length > 0 ? 'Incomplete check' : 'No clashes';
  const statuses = tallyStatuses(pairs).filter(([status]) => status !== 'new' || baseline);

  const headline = clashes > 0 ? counted(clashes, 'clash', 'clashes') : withoutClashes;
  const remarks = [...doubts.map((doubt) => ['close', doubt]), ...statuses];
  const verdict = byId('verdict');
  // Rewriting equal text would have a screen reader say it again.
  if (verdict.textContent === [headline, ...remarks.map(([, text]) => text)].join(' ')) return;
  verdict.className = clashes > 0 ? 'overlapping' : doubts.length > 0 ? 'close' : 'clear';
  verdict.replaceChildren(
    headline,
    ...remarks.flatMap(([tone, text]) => [' ', element('small', tone, text)]),
  );
}

function appendEntries(list: Element, entries: string[], from: number): void {
  const to = from + PAGE_LENGTH;
  list.append(...entries.slice(from, to).map((entry) => element('li', '', printable(entry))));
  if (to >= entries.length) return;
  const more = element('button', '', `Show more (${grouped(entries.length - to)} left)`);
  list.after(more);
  more.addEventListener('click', () => {
    more.remove();
    appendEntries(list, entries, to);
  });
}

/** Fills one of the lists below the pairs. */
export function showFolded(id: string, heading: string, entries: string[]): void {
  const details = byId(id);
  details.hidden = entries.length === 0;
  details.getElementsByTagName('summary')[0].textContent = heading;
  appendEntries(details.getElementsByTagName('ul')[0], entries, 0);
}

export function showSummary(findings: Findings): void {
  const { title, parts, json } = findings;
  const { tolerance, clearance, notes, warnings, omitted, untested, unchecked } = json;
  document.title = `${title} · clash report`;
  byId('title').textContent = byId('title').title = title;
  showVerdict(findings);
  const wholeParts = json.parts.slice(0, findings.partCount);
  const touchingRule = `touching ${json.touchingFails ? 'fails' : 'passes'}`;
  byId('facts').append(
    fact('Parts', grouped(wholeParts.length)),
    fact('Triangles', grouped(wholeParts.reduce((sum, part) => sum + part.triangles, 0))),
    fact('Tolerance', (findings.isToleranceFixed ? '' : 'up to ') + formatLength(tolerance, json)),
    clearance > 0 ? fact('Clearance', `${formatLength(clearance, json)}, ${touchingRule}`) : '',
    json.baseline ? fact('Baseline', printable(json.baseline)) : '',
  );

  const surfaces = parts.filter((part) => part.solid === false).map((part) => part.label);
  const heading = counted(
    surfaces.length,
    'part treated as a surface',
    'parts treated as surfaces',
  );
  showFolded('surfaces', heading, surfaces);
  const reasons = untested.map(
    ({ a, b, reason }) => `${parts[a].label} and ${parts[b].label}: ${reason}`,
  );
  showFolded('untested', `${counted(reasons.length, 'pair')} not tested`, reasons);
  const losses = omitted.map(
    ({ file, name, reason }) => `${name ? `${name} (${file})` : file}: ${reason}`,
  );
  showFolded('omitted', counted(losses.length, 'omission'), losses);
  showFolded(
    'unchecked',
    `${counted(unchecked.length, 'clash', 'clashes')} of the baseline not checked`,
    unchecked.map(({ a, b, note }) => `${a.name} and ${b.name}${note ? `: ${note}` : ''}`),
  );
  showFolded('warnings', counted(warnings.length, 'warning'), warnings);
  showFolded('notes', `${counted(notes.length, 'note')} on the check`, notes);
}

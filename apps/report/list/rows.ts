import { counted } from '../../../src/cli/wording.js';
import { element } from '../../shared/dom.js';
import type { Findings, Group, Pair, Status } from '../findings.js';
import {
  dotted,
  formatMeasure,
  formatVolume,
  KIND_LABELS,
  KIND_VERBS,
  STATUS_LABELS,
  tallyStatuses,
} from '../wording.js';

/** Without a baseline every fault is new, which is not worth saying on each row. */
function badges(statuses: [Status, string][], { json }: Findings): HTMLElement[] {
  return statuses
    .filter(([status]) => status !== 'new' || json.baseline !== undefined)
    .map(([status, text]) => element('span', `badge ${status}`, text));
}

export function pairRow(pair: Pair, findings: Findings): HTMLElement {
  const { parts, json } = findings;
  const { kind, status, note } = pair;
  const [a, b] = [parts[pair.a].label, parts[pair.b].label];
  const measures = dotted(formatVolume([pair], json), formatMeasure(pair, json));
  const marks = badges(status ? [[status, STATUS_LABELS[status]]] : [], findings);
  if (note) marks.unshift(element('span', 'badge', 'Note'));
  const row = element(
    'div',
    `row ${kind}`,
    element('span', 'name part-a', a),
    element('span', 'name part-b', b),
    element(
      'span',
      'figures',
      element('span', 'kind', KIND_LABELS[kind]),
      element('span', 'measure', measures),
      element('span', 'marks', ...marks),
    ),
  );
  row.id = `pair-${pair.key}`;
  row.ariaLabel = dotted(
    `${a} ${KIND_VERBS[kind]} ${b}`,
    measures,
    ...marks.map((mark) => mark.textContent),
  );
  return row;
}

export function groupRow({ key, title, listed }: Group, findings: Findings): HTMLElement {
  const measures = dotted(counted(listed.length, 'pair'), formatVolume(listed, findings.json));
  const marks = badges(tallyStatuses(listed), findings);
  const row = element(
    'div',
    'row group',
    element('span', 'title', title),
    element(
      'span',
      'figures',
      element('span', 'measure', measures),
      element('span', 'marks', ...marks),
    ),
  );
  row.id = `group-${key}`;
  row.ariaLabel = dotted(title, measures, ...marks.map((mark) => mark.textContent));
  return row;
}

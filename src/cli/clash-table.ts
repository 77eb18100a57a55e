import { basename } from 'node:path';
import type { ClashPair, NamedPart, ResolvedClash } from '../clash/index.js';
import { type Entry, rankGroups, STATUSES } from './clash-entries.js';
import { type Findings, isFault } from './findings.js';
import { partLabels } from './labels.js';
import { type Column, table } from './table.js';
import { volumeText, withUnit } from './units.js';
import { coordinates, counted, grouped, listItems, rounded } from './wording.js';
import { type Prose, wrap } from './wrap.js';

/** Each row reads as a sentence. */
const VERBS: Record<ClashPair['relation'], string> = {
  duplicate: 'duplicates',
  'a-inside-b': 'is inside',
  'b-inside-a': 'contains',
  overlapping: 'overlaps',
  apart: 'is near',
  touching: 'touches',
};

/** A depth is a lower bound, so more digits would only look exact. */
export const LENGTH_DIGITS = 3;

/** Up to this many faults are all listed. Of more, the table has the first few groups. */
const MOST_IN_FULL = 20;
const MOST_GROUPS = 10;

const INDENT = '  ';

/** What the table has beyond its first few groups. */
export interface Listing {
  all?: boolean;
  touching?: boolean;
}

const FIELDS = [
  'status',
  'part',
  'verb',
  'other',
  'volume',
  'depth',
  'gap',
  'place',
  'check',
  'key',
] as const;

interface Row extends Record<(typeof FIELDS)[number], string> {
  note?: string;
  /** On the first row of a group of several. */
  heading?: Prose;
  isInGroup?: boolean;
}

/** The faults by group, then any that were resolved, then the pairs that only touch. */
export function clashTable(
  findings: Findings,
  { all, touching }: Listing,
  width: number | undefined,
): string[] {
  const { report } = findings;
  const entries = rankGroups(report);
  const faults = report.pairs.filter(isFault).length;
  const isFull = all || touching || faults <= MOST_IN_FULL;
  const listsResolved = all || touching || faults + report.resolved.length <= MOST_IN_FULL;
  const shown = isFull
    ? entries
    : entries.filter(({ pairs }) => pairs[0].status !== 'accepted').slice(0, MOST_GROUPS);

  const labels = partLabels(findings.parts.map((part) => ({ ...part, name: withId(part) })));
  const pairRow = (pair: ClashPair): Row => rowOf(pair, labels[pair.a], labels[pair.b], findings);
  const entryRows = (entry: Entry): Row[] => {
    const rows = (isFull ? entry.pairs : entry.pairs.slice(0, 1)).map(pairRow);
    if (entry.pairs.length === 1) return rows;
    rows[0].heading = headingOf(entry, isFull, findings);
    return rows.map((row) => ({ ...row, isInGroup: true }));
  };
  const rows = [
    ...shown.flatMap(entryRows),
    ...(listsResolved ? report.resolved.map((clash) => resolvedRow(clash, findings)) : []),
    ...(touching ? report.pairs.filter((pair) => !isFault(pair)).map(pairRow) : []),
  ];
  const lines = layOut(rows, findings.unit, width);
  if (isFull) return lines;
  const extent = `${grouped(shown.length)} of ${counted(entries.length, 'group')}`;
  const hint = wrap([`Shown: ${extent}`, '(--all lists every pair).'], width);
  return lines.length > 0 ? [...lines, '', ...hint] : hint;
}

/** The id is what finds a part in its authoring tool. A path of one step only repeats the name. */
function withId({ name, id, type, parent }: NamedPart): string {
  const addsNothing = !id || name.includes(id) || (!type && !parent);
  return addsNothing ? name : `${name} (${id})`;
}

function headingOf({ group, pairs }: Entry, isFull: boolean, findings: Findings): Prose {
  const statuses = STATUSES.flatMap((status) => {
    const count = pairs.filter((pair) => pair.status === status).length;
    return count > 0 ? `${grouped(count)} ${status}` : [];
  });
  const figures = [
    ...(statuses.length > 0 ? statuses : [counted(pairs.length, 'pair')]),
    ...(group.volume > 0
      ? [`${volumeText(group.volume, findings.assembly.metersPerUnit)} shared`]
      : []),
  ];
  return [`${group.title}:`, listItems(isFull ? figures : [...figures, 'led by'])];
}

type Figures = Omit<ResolvedClash, 'a' | 'b' | 'group'> &
  Partial<Pick<ClashPair, 'status' | 'tolerance' | 'check'>>;

function rowOf(pair: Figures, part: string, other: string, findings: Findings): Row {
  const { relation, depth, distance, point, volume, tolerance = findings.report.tolerance } = pair;
  return {
    status: pair.status ?? '',
    part,
    verb: VERBS[relation],
    other,
    volume: volume ? volumeText(volume, findings.assembly.metersPerUnit) : '',
    depth: relation === 'apart' || relation === 'touching' ? '' : rounded(depth, LENGTH_DIGITS),
    gap: relation === 'apart' ? rounded(distance, LENGTH_DIGITS) : '',
    place: coordinates([point.x, point.y, point.z], tolerance).join(', '),
    check: pair.check ?? '',
    key: findings.baseline === undefined ? '' : pair.key,
    note: pair.note,
  };
}

function resolvedRow(clash: ResolvedClash, findings: Findings): Row {
  const label = (part: NamedPart): string =>
    withId(part) +
    (part.file && findings.assembly.files.length > 1 ? ` (${basename(part.file)})` : '');
  return { ...rowOf(clash, label(clash.a), label(clash.b), findings), status: 'resolved' };
}

function columnsIn(unit: string | null): Column[] {
  const inUnit = (heading: string): string => withUnit(heading, unit && `(${unit})`);
  return [
    { heading: 'Status' },
    { heading: 'Part' },
    { heading: 'Relation' },
    { heading: 'Other part' },
    { heading: 'Volume', align: 'right' },
    { heading: inUnit('Depth'), align: 'right' },
    { heading: inUnit('Gap'), align: 'right' },
    { heading: 'At x, y, z' },
    { heading: 'Check' },
    { heading: 'Key' },
  ];
}

const marginOf = (row: Row): string => (row.isInGroup ? INDENT : '');

function layOut(rows: Row[], unit: string | null, width: number | undefined): string[] {
  const cellsOf = (row: Row): string[] => {
    const first = row.status ? 'status' : 'part';
    return FIELDS.map((field) => (field === first ? marginOf(row) : '') + row[field]);
  };
  const columns = table(columnsIn(unit), rows.map(cellsOf), width);
  const lines = rows.flatMap((row, i) => [
    // Without columns to guide the eye, entries need space between them.
    ...(!columns && i > 0 && (row.heading || !row.isInGroup) ? [''] : []),
    ...(row.heading ? wrap(row.heading, width) : []),
    ...(columns ? [columns[i + 1]] : record(row, unit, width)),
    ...(row.note ? wrap(['Note:', ...row.note.split(/\s+/)], width, marginOf(row) + INDENT) : []),
  ]);
  return [...(columns?.slice(0, 1) ?? []), ...lines];
}

/** A row on lines of its own, for when the columns do not fit. */
function record(row: Row, unit: string | null, width: number | undefined): string[] {
  const { status, part, verb, other, volume, depth, gap, place, check, key } = row;
  const figures = [
    volume && `${volume} shared,`,
    depth && `${withUnit(depth, unit)} deep`,
    gap && `${withUnit(gap, unit)} apart`,
    `at ${place}`,
    check && `in "${check}"`,
    key && `(key ${key})`,
  ];
  const margin = marginOf(row);
  return [
    ...wrap([status ? [`${status}:`, part] : part, [verb, other]], width, margin),
    ...wrap(figures.filter(Boolean), width, margin + INDENT),
  ];
}

import type { ClashPair } from '../clash/index.js';
import { type Findings, isFault } from './findings.js';
import { partLabels } from './labels.js';
import { omissionsText } from './omissions-text.js';
import { totalTriangles } from './part-json.js';
import { type Column, table } from './table.js';
import { withUnit } from './units.js';
import { coordinates, counted, listItems, rounded } from './wording.js';
import { clausesOf, type Prose, wrap } from './wrap.js';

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
const LENGTH_DIGITS = 3;

export function clashText(
  findings: Findings,
  listTouching: boolean,
  width: number | undefined,
): string[] {
  const { parts, report, touchingFails, unit, omitted, notes } = findings;
  const labels = partLabels(parts);
  const rows = report.pairs
    .filter((pair) => listTouching || isFault(pair, touchingFails))
    .map((pair) => rowOf(pair, labels));
  const lines =
    table(columnsIn(unit), rows, width) ?? rows.flatMap((row) => record(row, unit, width));
  const summary = [
    extent(findings),
    ...notes.map(clausesOf),
    ...surfaceNote(labels.filter((_, i) => !report.parts[i].solid)),
    clausesOf(verdict(findings, listTouching)),
    ...touchingNote(findings).map(clausesOf),
  ];
  return [
    ...lines,
    ...(lines.length > 0 ? [''] : []),
    ...omissionsText(omitted, width),
    ...summary.flatMap((sentence) => wrap(sentence, width)),
  ];
}

type Row = [part: string, verb: string, other: string, depth: string, gap: string, place: string];

function columnsIn(unit: string | null): Column[] {
  const inUnit = (heading: string): string => withUnit(heading, unit && `(${unit})`);
  return [
    { heading: 'Part' },
    { heading: 'Relation' },
    { heading: 'Other part' },
    { heading: inUnit('Depth'), align: 'right' },
    { heading: inUnit('Gap'), align: 'right' },
    { heading: 'At x, y, z' },
  ];
}

function rowOf(pair: ClashPair, labels: string[]): Row {
  const { a, b, relation, depth, distance, point, tolerance } = pair;
  return [
    labels[a],
    VERBS[relation],
    labels[b],
    relation === 'apart' || relation === 'touching' ? '' : rounded(depth, LENGTH_DIGITS),
    relation === 'apart' ? rounded(distance, LENGTH_DIGITS) : '',
    coordinates([point.x, point.y, point.z], tolerance).join(', '),
  ];
}

/** A row on lines of its own, for when the columns do not fit. */
function record(row: Row, unit: string | null, width: number | undefined): string[] {
  const [part, verb, other, depth, gap, place] = row;
  const figures = [
    depth && `${withUnit(depth, unit)} deep`,
    gap && `${withUnit(gap, unit)} apart`,
    `at ${place}`,
  ];
  return [...wrap([part, [verb, other]], width), ...wrap(figures.filter(Boolean), width, '  ')];
}

function extent({ parts, report, isToleranceFixed, unit }: Findings): Prose {
  const length = withUnit(rounded(report.tolerance, LENGTH_DIGITS), unit);
  return [
    `Checked ${counted(parts.length, 'part')} (${counted(totalTriangles(parts), 'triangle')})`,
    isToleranceFixed
      ? `with a tolerance of ${length}.`
      : `with each pair's tolerance, up to ${length}.`,
  ];
}

function surfaceNote(surfaces: string[]): Prose[] {
  const opening = `${counted(surfaces.length, 'open part')} had only the surface checked:`;
  return surfaces.length === 0 ? [] : [[opening, ...listItems(surfaces, '.')]];
}

function verdict(findings: Findings, listTouching: boolean): string {
  const { report, clearance, touchingFails, unit, omitted } = findings;
  const count = (relation: string): number =>
    report.pairs.filter((pair) => pair.relation === relation).length;
  const [near, touching] = [count('apart'), count('touching')];
  const clashes = report.pairs.length - near - touching;
  const missing = [
    omitted.length > 0 && counted(omitted.length, 'omission'),
    report.untested.length > 0 && counted(report.untested.length, 'untested pair'),
  ].filter(Boolean);
  const caveat = missing.length > 0 ? `Incomplete check, with ${missing.join(' and ')}: ` : '';

  const tally = [clashes === 0 && !caveat ? 'No clashes' : counted(clashes, 'clash', 'clashes')];
  if (clearance > 0) {
    tally.push(`${counted(near, 'gap')} under ${withUnit(rounded(clearance, 6), unit)}`);
  }
  const hint = touching > 0 && !listTouching && !touchingFails ? ' (--touching lists them)' : '';
  tally.push(counted(touching, 'touching pair') + hint);
  return `${caveat}${tally.join(', ')}.`;
}

function touchingNote({ report, clearance, touchingFails }: Findings): string[] {
  if (clearance === 0 || !report.pairs.some(({ relation }) => relation === 'touching')) return [];
  return touchingFails
    ? ['With --against, parts that touch fail the clearance.']
    : ['Without --against, parts that touch pass the clearance.'];
}

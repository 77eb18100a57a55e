import type { ClashPair } from '../clash/index.js';
import { type Findings, isFault } from './findings.js';
import { partLabels } from './labels.js';
import { totalTriangles } from './part-json.js';
import { type Column, table } from './table.js';
import { withUnit } from './units.js';
import { coordinates, counted, listed, rounded } from './wording.js';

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

export function clashText(findings: Findings, listTouching: boolean): string[] {
  const { parts, report, unit, notes } = findings;
  const labels = partLabels(parts);
  const lines = pairTable(
    findings,
    report.pairs.filter((pair) => listTouching || isFault(pair)),
    labels,
  );
  const surfaces = labels.filter((_, i) => !report.parts[i].solid);
  return [
    ...lines,
    ...(lines.length > 0 ? [''] : []),
    `Checked ${counted(parts.length, 'part')} (${counted(totalTriangles(parts), 'triangle')}) ` +
      `with a tolerance of ${withUnit(rounded(report.tolerance, LENGTH_DIGITS), unit)}.`,
    ...notes,
    ...(surfaces.length === 0
      ? []
      : [
          `${counted(surfaces.length, 'open part')} had only the surface checked: ${listed(surfaces)}.`,
        ]),
    verdict(findings, listTouching),
  ];
}

function pairTable({ report, unit }: Findings, pairs: ClashPair[], labels: string[]): string[] {
  const inUnit = (heading: string): string => withUnit(heading, unit && `(${unit})`);
  const columns: Column[] = [
    { heading: 'Part' },
    { heading: 'Relation' },
    { heading: 'Other part' },
    { heading: inUnit('Depth'), align: 'right' },
    { heading: inUnit('Gap'), align: 'right' },
    { heading: 'At x, y, z' },
  ];
  const rows = pairs.map(({ a, b, relation, depth, distance, point: { x, y, z } }) => [
    labels[a],
    VERBS[relation],
    labels[b],
    relation === 'apart' || relation === 'touching' ? '' : rounded(depth, LENGTH_DIGITS),
    relation === 'apart' ? rounded(distance, LENGTH_DIGITS) : '',
    coordinates([x, y, z], report.tolerance).join(', '),
  ]);
  return table(columns, rows);
}

function verdict({ report, clearance, unit }: Findings, listTouching: boolean): string {
  const count = (relation: string): number =>
    report.pairs.filter((pair) => pair.relation === relation).length;
  const [near, touching] = [count('apart'), count('touching')];
  const clashes = report.pairs.length - near - touching;
  const tally = [clashes === 0 ? 'No clashes' : counted(clashes, 'clash', 'clashes')];
  if (clearance > 0) {
    tally.push(`${counted(near, 'gap')} under ${withUnit(rounded(clearance, 6), unit)}`);
  }
  if (report.untested.length > 0) tally.push(counted(report.untested.length, 'untested pair'));
  const hint = touching > 0 && !listTouching ? ' (--touching lists them)' : '';
  return `${[...tally, counted(touching, 'touching pair')].join(', ')}${hint}.`;
}

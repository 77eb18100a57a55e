import { STATUSES } from './clash-entries.js';
import { clashTable, LENGTH_DIGITS, type Listing } from './clash-table.js';
import { type Findings, isFault } from './findings.js';
import { partLabels } from './labels.js';
import { omissionsText } from './omissions-text.js';
import { totalTriangles } from './part-json.js';
import { withUnit } from './units.js';
import { counted, grouped, listItems, rounded } from './wording.js';
import { clausesOf, type Prose, wrap } from './wrap.js';

export function clashText(
  findings: Findings,
  listing: Listing,
  width: number | undefined,
): string[] {
  const { parts, report, omitted, notes } = findings;
  const lines = clashTable(findings, listing, width);
  const summary = [
    extent(findings),
    ...notes.map(clausesOf),
    ...surfaceNote(partLabels(parts).filter((_, i) => !report.parts[i].solid)),
    clausesOf(verdict(findings, listing)),
    ...touchingNote(findings).map(clausesOf),
    ...changes(findings).map(clausesOf),
  ];
  return [
    ...lines,
    ...(lines.length > 0 ? [''] : []),
    ...omissionsText(omitted, width),
    ...summary.flatMap((sentence) => wrap(sentence, width)),
  ];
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

function verdict(findings: Findings, listing: Listing): string {
  const { report, clearance, unit, omitted } = findings;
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
  if (clearance > 0 || near > 0) {
    const limit = findings.rules ? 'the clearance' : withUnit(rounded(clearance, 6), unit);
    tally.push(`${counted(near, 'gap')} under ${limit}`);
  }
  const hint = listing.touching || report.pairs.every(isFault) ? '' : ' (--touching lists them)';
  tally.push(counted(touching, 'touching pair') + hint);
  return `${caveat}${tally.join(', ')}.`;
}

function touchingNote({ report, clearance, touchingFails, rules }: Findings): string[] {
  // Under rules, that depends on the check.
  if (rules !== undefined) return [];
  if (clearance === 0 || !report.pairs.some(({ relation }) => relation === 'touching')) return [];
  return touchingFails
    ? ['With --against, parts that touch fail the clearance.']
    : ['Without --against, parts that touch pass the clearance.'];
}

function changes({ baseline, report }: Findings): string[] {
  if (baseline === undefined) return [];
  const counts = STATUSES.map(
    (status) =>
      `${grouped(report.pairs.filter((pair) => pair.status === status).length)} ${status}`,
  );
  counts.push(`${grouped(report.resolved.length)} resolved`);
  if (report.unchecked.length > 0) counts.push(`${grouped(report.unchecked.length)} not checked`);
  return [`Since ${baseline}: ${counts.join(', ')}.`];
}

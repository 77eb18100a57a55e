import { stringify } from 'csv-stringify/sync';
import type { NamedPart } from '../clash/index.js';
import type { Findings } from './findings.js';
import { printable } from './printable.js';

const IDENTITY = ['id', 'type', 'storey', 'systems', 'parent', 'parent_name'];

/** Programs count columns, so new ones go last. */
const HEADINGS = [
  ...'a,name_a,file_a,b,name_b,file_b,relation,depth,distance,x,y,z,unit,tolerance'.split(','),
  ...'key,volume,group,group_title,check,status,note'.split(','),
  ...['a', 'b'].flatMap((side) => IDENTITY.map((field) => `${field}_${side}`)),
];

const text = (value: string | null | undefined): string => printable(value ?? '');

const identityOf = ({ id, type, storey, systems, parent, parentName }: NamedPart): string[] =>
  [id, type, storey, systems?.join('; '), parent, parentName].map(text);

export function clashCsv({ parts, report, unit }: Findings): string {
  const named = (i: number): (number | string)[] => [i, text(parts[i].name), text(parts[i].file)];
  const titles = new Map<string | null, string>(
    report.groups.map(({ key, title }) => [key, title]),
  );
  const rows = report.pairs.map((pair) => {
    const { a, b, relation, depth, distance, point, tolerance, group } = pair;
    return [
      ...named(a),
      ...named(b),
      ...[relation, depth, distance, point.x, point.y, point.z, unit, tolerance],
      ...[pair.key, pair.volume, group],
      ...[titles.get(group), pair.check, pair.status, pair.note].map(text),
      ...identityOf(parts[a]),
      ...identityOf(parts[b]),
    ];
  });
  return stringify([HEADINGS, ...rows], {
    // Without the mark, Excel reads names in the system's code page.
    bom: true,
    escape_formulas: true,
    // Spreadsheets in many countries split on semicolons.
    quoted_match: ';',
    record_delimiter: 'windows',
  });
}

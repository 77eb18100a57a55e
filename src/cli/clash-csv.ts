import { stringify } from 'csv-stringify/sync';
import type { Findings } from './findings.js';
import { printable } from './printable.js';

const HEADINGS =
  'a,name_a,file_a,b,name_b,file_b,relation,depth,distance,x,y,z,unit,tolerance'.split(',');

export function clashCsv({ parts, report, unit }: Findings): string {
  const named = (i: number): (number | string)[] => [
    i,
    printable(parts[i].name),
    printable(parts[i].file),
  ];
  const rows = report.pairs.map(({ a, b, relation, depth, distance, point, tolerance }) => [
    ...named(a),
    ...named(b),
    relation,
    depth,
    distance,
    point.x,
    point.y,
    point.z,
    unit,
    tolerance,
  ]);
  return stringify([HEADINGS, ...rows], {
    // Without the mark, Excel reads names in the system's code page.
    bom: true,
    escape_formulas: true,
    // Spreadsheets in many countries split on semicolons.
    quoted_match: ';',
    record_delimiter: 'windows',
  });
}

import { CsvError, type Info, parse } from 'csv-parse/sync';
import { Refusal } from './exit-status.js';
import { DECIMAL, isUnit, type Row, type TrajectoryTable } from './trajectory-table.js';

interface Line {
  place: string;
  cells: string[];
}

/** By precedence: a file with semicolons or tabs may have decimal commas too. */
const DELIMITERS = [';', '\t', ',', ' '];
/** A spreadsheet's error, such as #N/A or #DIV/0!, is a waypoint's value. */
const COMMENT = /^#(?!N\/A$|[A-Z/0]+[!?]$|#+$)/;
const TIMESTAMP = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/;

/** The header is the first row that names a joint. Titles may come before it. */
export function readCsv(
  file: string,
  text: string,
  namesJoint: (cell: string) => boolean,
): TrajectoryTable {
  const lines = linesOf(file, text);
  const isNumeric = ({ cells }: Line): boolean => cells.some((cell) => !isNaN(numberIn(cell)));
  const start = lines.findIndex((line) => line.cells.some(namesJoint));
  const body = lines.slice(start + 1).filter(({ cells }) => !COMMENT.test(cells[0]));
  let header = start < 0 ? null : lines[start].cells;
  if (header && body.length > 0 && !isNumeric(body[0])) {
    const units = body[0].cells.map((cell) => cell.replace(/[()[\]]/g, '').toLowerCase());
    if (units.some(isUnit)) {
      header = header.map((name, i) => (units[i] ? `${name} (${units[i]})` : name));
      body.shift();
    }
  }
  // It names no joint, which the caller will say.
  if (!header && body.length > 0 && !isNumeric(body[0])) header = body.shift()?.cells ?? null;
  refuseMixedMarks(file, body);
  const rows = body.map((line): Row => ({ ...line, values: line.cells.map(numberIn) }));
  return { header, rows };
}

function linesOf(file: string, text: string): Line[] {
  const declared = /^"?sep=(.)/i.exec(text)?.[1];
  // A title or a comment could hold any mark, so the last row with digits decides.
  const last = text.split(/[\r\n]+/).findLast((line) => /^(?!\s*#).*\d/.test(line)) ?? text;
  const unquoted = last.replace(/"[^"]*"/g, '').trim();
  const delimiter = declared ?? DELIMITERS.find((mark) => unquoted.includes(mark)) ?? ',';
  try {
    const records = parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      from_line: declared ? 2 : 1,
      info: true,
      ltrim: delimiter !== ' ' && delimiter !== '\t',
      relax_column_count: true,
      relax_quotes: true,
    }) as unknown as { record: string[]; info: Info }[];
    return records.flatMap(({ record, info }) => {
      let cells = record.map((cell) => cell.trim());
      // Aligned columns have runs of spaces, and NumPy writes "# " before a header.
      if (delimiter === ' ') cells = cells.join(' ').replace(/^# +/, '#').trim().split(/ +/);
      while (cells.at(-1) === '') cells.pop();
      return cells.length > 0 ? { place: `line ${info.lines}`, cells } : [];
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new Refusal(`${file}: this is not valid CSV. ${error.message}.`);
  }
}

/** A timestamp is in seconds. */
function numberIn(cell: string): number {
  if (DECIMAL.test(cell)) return Number(cell);
  if (TIMESTAMP.test(cell)) return Date.parse(cell) / 1000;
  const plain = cell.normalize('NFKC').replace('\u2212', '-').replace(',', '.');
  return DECIMAL.test(plain) ? Number(plain) : NaN;
}

/** With both, one of them groups thousands. */
function refuseMixedMarks(file: string, lines: readonly Line[]): void {
  const [comma, point] = [',', '.'].map((mark) => {
    const has = (cell: string): boolean =>
      cell.includes(mark) && DECIMAL.test(cell.replace(mark, '.'));
    const line = lines.find(({ cells }) => cells.some(has));
    return line && `"${line.cells.find(has)}" on ${line.place}`;
  });
  if (!comma || !point) return;
  throw new Refusal(
    `${file}: ${comma} has a comma, but ${point} has a point. ` +
      'Use one decimal mark, and no thousands separator.',
  );
}

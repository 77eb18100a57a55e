import stringWidth from 'string-width';
import { printable } from './printable.js';
import { USUAL_WIDTH, wrap } from './wrap.js';

export interface Column {
  heading: string;
  align?: 'right';
}

const GUTTER = '  ';

/**
 * Lines up cells by their width on screen. A column with nothing in it is left out. No cell is cut
 * short, so the result is null if the columns do not fit side by side.
 */
export function table(
  columns: readonly Column[],
  rows: readonly string[][],
  width = USUAL_WIDTH,
): string[] | null {
  const measured = columns.flatMap(({ heading, align }, i) => {
    if (rows.every((row) => row[i] === '')) return [];
    const cells = [heading, ...rows.map((row) => printable(row[i]))];
    const widths = cells.map((cell) => stringWidth(cell));
    return [{ align, cells, widths, widest: widths.reduce((most, each) => Math.max(most, each)) }];
  });
  const needed = measured.reduce((sum, { widest }) => sum + GUTTER.length + widest, -GUTTER.length);
  if (needed > width) return null;

  const line = (row: number): string =>
    measured
      .map(({ align, cells, widths, widest }) => {
        const gap = ' '.repeat(widest - widths[row]);
        return align === 'right' ? gap + cells[row] : cells[row] + gap;
      })
      .join(GUTTER)
      .trimEnd();
  return rows.length === 0 ? [] : Array.from({ length: rows.length + 1 }, (_, row) => line(row));
}

/** Where the columns do not fit, each row gets lines of its own, with the headings in them. */
export function tableOrList(
  columns: readonly Column[],
  rows: readonly string[][],
  width: number | undefined,
): string[] {
  const record = (row: string[]): string[] =>
    row
      .flatMap((cell, i) => (cell === '' ? [] : `${columns[i].heading}: ${cell}`))
      .map((field, i, fields) => (i < fields.length - 1 ? `${field},` : field));
  return table(columns, rows, width) ?? rows.flatMap((row) => wrap(record(row), width));
}

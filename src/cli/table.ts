import stringWidth from 'string-width';
import { printable } from './terminal.js';

export interface Column {
  heading: string;
  align?: 'right';
}

/** A longer cell is kept whole, but pushes only its own row out of line. */
const WIDEST_COLUMN = 80;

/** Lines up cells by their width on screen. A column with nothing in it is left out. */
export function table(columns: readonly Column[], rows: readonly string[][]): string[] {
  const padded = columns.flatMap(({ heading, align }, i) => {
    if (rows.every((row) => row[i] === '')) return [];
    const cells = [heading, ...rows.map((row) => printable(row[i]))];
    const widths = cells.map((cell) => stringWidth(cell));
    const widest = widths.reduce((most, width) => Math.max(most, Math.min(width, WIDEST_COLUMN)));
    return [
      cells.map((cell, row) => {
        const gap = ' '.repeat(Math.max(0, widest - widths[row]));
        return align === 'right' ? gap + cell : cell + gap;
      }),
    ];
  });
  const line = (row: number): string =>
    padded
      .map((cells) => cells[row])
      .join('  ')
      .trimEnd();
  return rows.length === 0 ? [] : Array.from({ length: rows.length + 1 }, (_, row) => line(row));
}

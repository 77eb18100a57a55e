import { printable } from './printable.js';

/** Each entry stays one line, whatever names it quotes. */
export function writeLines(stream: NodeJS.WritableStream, lines: readonly string[]): void {
  if (lines.length > 0) stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** The columns that a line must fit: COLUMNS, or else the terminal's. A pipe or a file has none. */
export function widthOf(stream: NodeJS.WriteStream): number | undefined {
  return [Number(process.env.COLUMNS), stream.columns].find(
    (columns) => Number.isInteger(columns) && columns > 0,
  );
}

/** Writes to stderr. In a log, each message is one line. */
export async function tell(kind: 'warning' | 'error', messages: readonly string[]): Promise<void> {
  const lines = messages.map((message) => `${kind}: ${message}`);
  const width = widthOf(process.stderr);
  if (width === undefined || lines.length === 0) return writeLines(process.stderr, lines);
  const { clausesOf, wrap } = await import('./wrap.js');
  writeLines(
    process.stderr,
    lines.flatMap((line) => wrap(clausesOf(line), width)),
  );
}

/** Control characters, line separators, and the marks that reorder text for right-to-left scripts. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text that a terminal shows and does not act on. The escapes are also valid in a JSON string. */
export function printable(text: string): string {
  return text.replace(
    UNSAFE,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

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

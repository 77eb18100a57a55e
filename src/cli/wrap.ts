import stringWidth from 'string-width';
import { printable } from './printable.js';

/** A name or a phrase, or a group of them with spaces between. Each stays on one line if it can. */
export type Prose = string | readonly Prose[];

/** For a pipe or a file, where nothing says how wide a line may be. */
export const USUAL_WIDTH = 120;

const INDENT = '  ';

const textOf = (prose: Prose): string =>
  typeof prose === 'string' ? printable(prose) : prose.map(textOf).join(' ');

/** Cuts the text after each of these marks that is followed by a space and is not within quotes. */
function cutAfter(text: string, marks: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(/"(?:\\.|[^"\\])*"|[.,:;] /g)) {
    if (!marks.includes(found[0])) continue;
    pieces.push(text.slice(start, index + 1));
    start = index + 2;
  }
  return [...pieces, text.slice(start)];
}

/** Sentences, each a group of its clauses. */
export const clausesOf = (text: string): Prose =>
  cutAfter(text, '.').map((sentence) => cutAfter(sentence, ',:;'));

/**
 * Fills lines, and indents all but the first. Only a known `width` splits a name or a phrase that
 * is longer than a line: without one, it stays whole for whoever searches the output.
 */
export function wrap(prose: Prose, width: number | undefined, margin = ''): string[] {
  const limit = width ?? USUAL_WIDTH;
  const indent = margin + INDENT;
  const lines: string[] = [];
  let used = Infinity;

  function place(piece: Prose, gap: string): void {
    const text = textOf(piece);
    const size = stringWidth(text);
    if (used + gap.length + size <= limit) {
      lines[lines.length - 1] += gap + text;
      used += gap.length + size;
      return;
    }
    const start = lines.length === 0 ? margin : indent;
    if (start.length + size > limit) {
      if (typeof piece !== 'string') return piece.forEach((each) => place(each, ' '));
      if (width !== undefined) {
        if (text.includes(' ')) return text.split(' ').forEach((word) => place(word, ' '));
        const letters = Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
        if (letters.length > 1) return letters.forEach((each, i) => place(each, i ? '' : gap));
      }
    }
    lines.push(start + text);
    used = start.length + size;
  }

  place(prose, '');
  return lines;
}

import { Refusal } from './exit-status.js';

/** Whether the text is JSON, or would be with more after it. */
function canGoOn(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as Error;
    const position = / JSON at position (\d+)(?: \(line \d+ column \d+\))?$/.exec(message)?.[1];
    return message === 'Unexpected end of JSON input' || Number(position) >= text.length;
  }
}

/** The parser names no place for many errors, so the first character at fault is found by bisection. */
function faultIn(text: string): number {
  let [good, bad] = [0, text.length];
  while (bad - good > 1) {
    const middle = (good + bad) >>> 1;
    if (canGoOn(text.slice(0, middle))) good = middle;
    else bad = middle;
  }
  return good;
}

/** `JSON.parse`, but a refusal names the file, the line, the column and the cause. */
export function parseJson(file: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const isCut = canGoOn(text);
    const at = isCut ? text.length : faultIn(text);
    const lines = text.slice(0, at).split(/\r\n?|\n/);
    const place = `line ${lines.length}, column ${lines[lines.length - 1].length + 1}`;
    const cause = isCut
      ? 'It ends too soon, as a file does that was cut short'
      : `${JSON.stringify(text.slice(at, at + 20))} cannot stand here`;
    throw new Refusal(`${file}, ${place}: this is not valid JSON. ${cause}.`);
  }
}

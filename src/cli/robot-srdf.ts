import { keyOf } from './robot-pairs.js';
import type { SurveyedPair } from './robot-survey.js';
import { outlineOf, quoted } from './xml.js';

/** An SRDF's text, which is added to and otherwise kept as it is. */
export class Srdf {
  /** The reason that it gives for each pair that it disables by name. */
  private readonly reasons = new Map<string, string>();
  private readonly enabled = new Set<string>();
  /** The links whose pairs are all disabled, but for those that are enabled. */
  private readonly exempt = new Set<string>();
  private readonly text: string;
  private readonly end: number;

  /** The loader has accepted the text. */
  constructor(text: string) {
    this.text = text
      .trimStart()
      .replace(/^(<\?xml[^>]*encoding\s*=\s*["'])(?!utf-8)[^"']*/i, '$1UTF-8');
    const { children, end } = outlineOf(this.text);
    this.end = end;
    for (const { name, attributes } of children) {
      const { link = '', link1 = '', link2 = '', reason = '' } = attributes;
      const key = keyOf(link1.trim(), link2.trim());
      if (name === 'disable_collisions') this.reasons.set(key, reason);
      if (name === 'enable_collisions') this.enabled.add(key);
      if (name === 'disable_default_collisions') this.exempt.add(link.trim());
    }
  }

  static empty(robotName: string): Srdf {
    return new Srdf(
      `<?xml version="1.0" encoding="UTF-8"?>\n<robot name=${quoted(robotName)}>\n</robot>\n`,
    );
  }

  /** Null if it does not disable the pair, and empty if it gives no reason. */
  reasonFor({ a, b }: SurveyedPair): string | null {
    const isExempt = (this.exempt.has(a) || this.exempt.has(b)) && !this.enabled.has(keyOf(a, b));
    return this.reasons.get(keyOf(a, b)) ?? (isExempt ? '' : null);
  }

  /** The pairs to disable, of those on which it is silent. */
  lacking(pairs: readonly SurveyedPair[]): SurveyedPair[] {
    return pairs.filter(
      (pair) =>
        pair.reason && this.reasonFor(pair) === null && !this.enabled.has(keyOf(pair.a, pair.b)),
    );
  }

  with(pairs: readonly SurveyedPair[]): string {
    const { text, end } = this;
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    const lines = pairs.map(
      ({ a, b, reason }) =>
        `  <disable_collisions link1=${quoted(a)} link2=${quoted(b)} reason="${reason}"/>${newline}`,
    );
    const isEmptyTag = text[end - 2] === '/';
    const closing = text.lastIndexOf('</', end - 1);
    const [before, after] = isEmptyTag
      ? [`${text.slice(0, end - 2)}>`, `</robot>${text.slice(end)}`]
      : [text.slice(0, closing), text.slice(closing)];
    return before + (before.endsWith('\n') ? '' : newline) + lines.join('') + after;
  }
}

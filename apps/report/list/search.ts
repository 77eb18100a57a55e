import { isGlobalId } from '../../../src/clash/keys-identity.js';
import type { Pair, Part } from '../findings.js';

/** A minus, and then a word or a phrase in quotes. Phones type curly ones. */
const TERM = /(-?)(?:["“”„]([^"“”]*)(["“”]?)|(\S+))/g;

/** What ends a word. Hyphens and full stops do not, so "Beam-1" is no word of "Beam-1.2". */
const WORD_BREAK = String.raw`\s/\\:;,()[\]`;

const folded = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\S\n]+/g, ' ');

function finderOf(phrase: string, isWhole: boolean): (text: string) => boolean {
  const wanted = folded(phrase);
  if (!isWhole) return (text) => text.includes(wanted);
  const literal = wanted.trim().replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  const pattern = new RegExp(`(?<![^${WORD_BREAK}])${literal}(?![^${WORD_BREAK}])`);
  return (text) => pattern.test(text);
}

/** Finds pairs by what their parts are called and what they are, and by their notes. */
export class Search {
  private readonly texts: string[];
  private readonly ids: Set<string | undefined>;

  constructor(private readonly parts: Part[]) {
    // The name of the only file would match every part.
    const hasSeveralFiles = parts.some(({ file }) => file !== parts[0].file);
    this.texts = parts.map(
      ({ label, file, id, type, storey, systems = [], parent, parentName }) => {
        const fields = [label, hasSeveralFiles ? file : '', type, storey, ...systems, parentName];
        return folded([...fields, id, parent].join('\n'));
      },
    );
    this.ids = new Set(parts.flatMap(({ id, parent }) => [id, parent]));
  }

  /** A pair passes if it has every term of the query, and none of those with a minus. */
  compile(query: string): (pair: Pair) => boolean {
    const tests = Array.from(query.matchAll(TERM), ([, minus, phrase, closingQuote, word]) => {
      const text = phrase ?? word;
      // A term that is still being typed hides nothing.
      if (text.trim() === '' || word === '-') return () => true;
      const has = this.compileTerm(text, Boolean(closingQuote));
      return (pair: Pair) => has(pair) !== Boolean(minus);
    });
    return (pair) => tests.every((test) => test(pair));
  }

  private compileTerm(term: string, isWhole: boolean): (pair: Pair) => boolean {
    const isIn = finderOf(term, isWhole);
    // GlobalIds often differ only in the case of one letter.
    const hits =
      isGlobalId(term) && this.ids.has(term)
        ? this.parts.map(({ id, parent }) => id === term || parent === term)
        : this.texts.map(isIn);
    return ({ a, b, key, note }) =>
      hits[a] || hits[b] || key === term || (note !== '' && isIn(folded(note)));
  }
}

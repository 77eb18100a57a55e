import { describe, type SolidhitError } from '../../math/errors.js';
import { CUT_SHORT, type ReadContext } from '../context.js';
import { decodeText, requireText } from '../encoding.js';
import { type Field, splitFields } from './fields.js';
import { layoutOf, NAME_FORM, TYPE } from './layouts.js';

/** A line ends with its section's letter and its number in that section. */
const LINE_END = /([SGDPTCB]) *(\d+)$/;
const LINE_LENGTH = 80;
/** The columns that the letter and the number take, as a field of the directory does. */
const FIELD_WIDTH = 8;
/** An entity may leave off this many parameters that have their defaults. */
const MOST_DEFAULTS = 8;

export interface Entity {
  /** The number of its first line in the directory, which is how others point to it. */
  id: number;
  type: number;
  form: number;
  /** Points to its transformation matrix, or is 0. */
  matrix: number;
  /** It exists only within another entity. */
  isDependent: boolean;
  /** The directory's use flag, which tells geometry from annotation and the like. */
  use: number;
  label: string;
  /** Numbered from 1, as the standard does, after the type. Only those of a known kind are read. */
  parameters: number[];
  /** The places in `parameters` that point to other entities. */
  pointers: number[];
  /** Its first parameter that is a string. */
  text: string;
  /** The associativities and properties that follow its own parameters. */
  extras: number[];
}

interface Line {
  text: string;
  /** In the file, from 1. */
  number: number;
}

/** An IGES file in its fixed ASCII form. The peer skips what it cannot parse, so it is checked here. */
export class IgesFile {
  /** The global section, numbered from 1 as the standard does. */
  readonly globals: Field[];
  /** In the file's order. */
  readonly entities = new Map<number, Entity>();
  private readonly delimiters: [string, string];

  constructor(
    bytes: Uint8Array,
    private readonly context: ReadContext,
  ) {
    const { G, D, P } = this.readSections(decodeText(requireText(bytes, 'an IGES', context)));
    const header = G.map(({ text }) => text).join('');
    const [start, comma = ',', semicolon = ';'] = /^ *(?:1H(.))?. *(?:1H(.))?/.exec(header) ?? [''];
    this.delimiters = [comma, semicolon];
    this.globals = ['', comma, ...this.fieldsOf(header.slice(start.length), G[0])];
    if (D.length % 2 === 1) throw this.error('an entity has half its entry.', D.at(-1));
    for (let i = 0; i < D.length; i += 2) {
      this.entities.set(i + 1, this.readEntity(i + 1, D[i], D[i + 1], P));
    }
    for (const entity of this.entities.values()) {
      const lost = this.usedBy(entity).find((id) => !this.entities.has(id));
      if (lost === undefined) continue;
      throw this.error(`an entity points to ${lost}, which is no entity.`, D[entity.id - 1]);
    }
  }

  /** The entity that a parameter points to. */
  follow({ parameters }: Entity, place: number): Entity | undefined {
    return this.entities.get(parameters[place]);
  }

  /** All that its parameters point to, in order. */
  members(entity: Entity): Entity[] {
    return entity.pointers.flatMap((place) => this.follow(entity, place) ?? []);
  }

  /** Its members and its matrix. */
  usedBy({ parameters, pointers, matrix }: Entity): number[] {
    return [matrix, ...pointers.map((place) => parameters[place])].filter((id) => id !== 0);
  }

  /** What its name property says. Empty if it has none. */
  nameOf({ extras }: Entity): string {
    const properties = extras.map((id) => this.entities.get(id));
    return properties.find((p) => p?.type === TYPE.property && p.form === NAME_FORM)?.text ?? '';
  }

  private readSections(content: string): Record<string, Line[]> {
    const sections: Record<string, Line[]> = { S: [], G: [], D: [], P: [] };
    // Files from tape have no line ends.
    const lines = /[\r\n]/.test(content.trimEnd())
      ? content.split(/\r*\n|\r/)
      : (content.match(new RegExp(`.{1,${LINE_LENGTH}}`, 'g')) ?? []);
    let line: Line | undefined;
    for (const [i, padded] of lines.entries()) {
      const text = padded.trimEnd();
      if (!text) continue;
      line = { text: text.slice(0, -FIELD_WIDTH), number: i + 1 };
      const [, letter, number] = LINE_END.exec(text.slice(-FIELD_WIDTH)) ?? [];
      if (letter === 'T') {
        if (sections.G.length === 0) throw this.error('the global section is missing.', line);
        return sections;
      }
      if (letter === 'C' || letter === 'B') {
        const problem = 'this is compressed or binary IGES. Export it as plain IGES, or as STEP.';
        throw this.context.error(problem, undefined, 'UNSUPPORTED');
      }
      if (!letter) throw this.error('the line does not end with a section and a number.', line);
      const expected = sections[letter].push(line);
      if (/[DP]/.test(letter) && Number(number) !== expected) {
        throw this.error(`expected ${letter}${expected}, but found ${letter}${number}.`, line);
      }
    }
    throw this.error('the file ends before its terminate section.', line);
  }

  private readEntity(id: number, first: Line, second: Line, data: Line[]): Entity {
    const field = ({ text }: Line, i: number): string =>
      text.slice(i * FIELD_WIDTH, (i + 1) * FIELD_WIDTH);
    const [type, start, matrix] = [0, 1, 6].map((i) => Number(field(first, i)));
    const [repeated, count, form] = [0, 3, 4].map((i) => Number(field(second, i)));
    if (type !== repeated || ![start, matrix, count, form].every(Number.isInteger))
      throw this.error("an entity's entry is not valid.", first);
    const status = field(first, 8).replaceAll(' ', '0');
    const entity: Entity = {
      id,
      type,
      form,
      matrix: 0,
      isDependent: Number(status.slice(2, 4)) % 2 === 1,
      use: Number(status.slice(4, 6)),
      label: field(second, 7).trim(),
      parameters: [],
      pointers: [],
      text: '',
      extras: [],
    };
    const layout = layoutOf(type, form);
    if (!layout) return entity;

    const lines = data.slice(start - 1, start - 1 + count);
    const text = lines.map((line) => line.text.slice(0, -FIELD_WIDTH)).join('');
    const fields = this.fieldsOf(text, lines[0] ?? first);
    const parameters = fields.map((value) => (typeof value === 'number' ? value : 0));
    const { length, pointers } = layout(parameters);
    if (fields[0] !== type || !(length < fields.length + MOST_DEFAULTS))
      throw this.error(`the parameters are not those of an entity of type ${type}.`, lines[0]);
    // Each of the two lists that may follow begins with its length.
    const [associativities = 0, ...rest] = parameters.splice(length + 1);
    while (parameters.length <= length) parameters.push(0);
    const name = fields.find((value) => typeof value === 'string') ?? '';
    const extras = rest.toSpliced(associativities, 1);
    return { ...entity, matrix, parameters, pointers, text: name.trim(), extras };
  }

  private fieldsOf(text: string, line: Line): Field[] {
    return splitFields(text, this.delimiters, (found) =>
      this.error(
        found ? `${describe(found)} is not a number or a string.` : 'a list has no end.',
        line,
      ),
    );
  }

  private error(problem: string, line: Line | undefined): SolidhitError {
    return this.context.error(`${problem} ${CUT_SHORT}`, line && `line ${line.number}`);
  }
}

import { colourOf } from '../step/peer.js';
import type { Entity, IgesFile } from './file.js';
import { TYPE } from './layouts.js';

const COLOUR = 314;
/** The columns of a line that hold data, in the global and the parameter section. */
const [GLOBAL_WIDTH, PARAMETER_WIDTH] = [72, 64];

/** Of the peer's file: the unit's flag and name, and the least distance that matters. */
export interface Header {
  unitFlag: number;
  unitName: string;
  resolution: number;
}

/**
 * A file of one solid or one face. The peer reorders, splits and drops a solid's faces without
 * saying so, so each of `faces` is painted with its number.
 */
export function writePeerFile(
  file: IgesFile,
  root: Entity,
  faces: Entity[],
  { unitFlag, unitName, resolution }: Header,
): Uint8Array {
  const kept = new Set([root.id]);
  const entities: Entity[] = [];
  for (const id of kept) {
    const entity = id === root.id ? root : file.entities.get(id);
    if (!entity) continue;
    entities.push(entity);
    for (const used of file.usedBy(entity)) kept.add(used);
  }
  const pointers = new Map(entities.map(({ id }, i) => [id, 2 * i + 1]));
  const numbers = new Map(faces.map((face, i) => [face, i]));

  const [directory, data]: string[][] = [[], []];
  const write = (fields: string[], head: Record<string, number | string>): void => {
    const { matrix = 0, status, colour = 0, form = 0 } = head;
    const lines = wrapped(fields, PARAMETER_WIDTH);
    const owner = columns([directory.length + 1]);
    directory.push(
      columns([fields[0], data.length + 1, 0, 0, 0, 0, matrix, 0, status]),
      columns([fields[0], 0, colour, lines.length, form]),
    );
    for (const line of lines) data.push(line + owner);
  };
  for (const [i, entity] of entities.entries()) {
    const parameters = entity.parameters.slice();
    for (const place of entity.pointers) parameters[place] = pointers.get(parameters[place]) ?? 0;
    if (entity.type === TYPE.point) parameters.push(0);
    const number = numbers.get(entity);
    write(parameters.map(format), {
      matrix: pointers.get(entity.matrix) ?? 0,
      status: `000${i === 0 ? 0 : 1}0${entity.use === 5 ? 5 : 0}00`,
      form: entity.form,
      ...(number !== undefined && { colour: -2 * (entities.length + number) - 1 }),
    });
  }
  for (const number of faces.keys()) {
    const percentages = colourOf(number).map((channel) => (100 * channel).toFixed(4));
    write([String(COLOUR), ...percentages], { status: '00000200' });
  }

  const unit = `${unitName.length}H${unitName}`;
  const globals = `,,,,,,32,308,15,308,15,,1.,${unitFlag},${unit},1,1.,,${format(resolution)},0.,,,11,0`;
  const sections = { S: [''], G: wrapped(globals.split(','), GLOBAL_WIDTH), D: directory, P: data };
  const totals = Object.entries(sections).map(([letter, { length }]) => numbered(letter, length));
  const lines = Object.entries({ ...sections, T: [totals.join('')] }).flatMap(([letter, texts]) =>
    texts.map((text, i) => `${text.padEnd(GLOBAL_WIDTH)}${numbered(letter, i + 1)}\n`),
  );
  return new TextEncoder().encode(lines.join(''));
}

const numbered = (letter: string, number: number): string => letter + String(number).padStart(7);

const columns = (fields: (number | string)[]): string =>
  fields.map((field) => String(field).padStart(8)).join('');

/** The peer takes an integer for a real, but only one of 32 bits, and an exponent only after a point. */
const format = (value: number): string =>
  (value | 0) === value ? String(value) : value.toExponential(16).toUpperCase();

function wrapped(fields: string[], width: number): string[] {
  const lines = [''];
  for (const [i, field] of fields.entries()) {
    if (lines[lines.length - 1].length + field.length >= width) lines.push('');
    lines[lines.length - 1] += field + (i < fields.length - 1 ? ',' : ';');
  }
  return lines.map((line) => line.padEnd(width));
}

// A height field is saved as its grid and heights. Its quadtree is quick to build again.
import { FieldBody, LEAST_LENGTH, MOST_LENGTH, MOST_SAMPLES, MOST_SIDE } from '../field-body.js';
import { FIELD_TAG } from './format.js';
import type { Section } from './reader.js';
import { encodeSection } from './writer.js';

/** The heights are float32, which changes none of them. */
const NARROW = 1;

export function encodeField(field: FieldBody): Uint8Array {
  const { rows, columns, cellSize, depth } = field.grid;
  const heights = field.viewHeights();
  const isNarrow = heights.every((height) => Object.is(Math.fround(height), height));
  return encodeSection(FIELD_TAG, [
    isNarrow ? NARROW : 0,
    rows,
    columns,
    Float64Array.of(cellSize, depth),
    isNarrow ? new Float32Array(heights) : heights,
  ]);
}

export function decodeField(section: Section): FieldBody {
  const flags = section.word();
  section.check(flags <= NARROW, `has the unknown flags ${flags}`);
  const rows = section.word();
  const columns = section.word();
  const lengths = section.array(Float64Array);
  const heights = flags === NARROW ? section.array(Float32Array) : section.array(Float64Array);
  section.finish();
  section.check(
    [rows, columns].every((side) => side >= 2 && side <= MOST_SIDE) &&
      rows * columns <= MOST_SAMPLES,
    `has ${rows} rows and ${columns} columns`,
  );
  section.check(
    lengths.length === 2 && lengths.every((each) => each >= LEAST_LENGTH && each <= MOST_LENGTH),
    'does not have a positive cell size and depth',
  );
  section.check(heights.length === rows * columns, 'does not have a height for each sample');
  const bad = heights.findIndex((height) => Math.abs(height) > MOST_LENGTH);
  section.check(bad < 0, `has ${heights[bad]} as heights[${bad}]`);
  return FieldBody.create({ rows, columns, cellSize: lengths[0], depth: lengths[1] }, heights);
}

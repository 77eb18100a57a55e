import { findClashes } from 'solidhit/clash';
import { box } from '../support/meshes.js';

const unit = box();

/** A box between two corners, with the corners' own numbers as its coordinates. */
export const block = (low, high) => ({
  positions: unit.positions.map((value, i) => (value < 0 ? low : high)[i % 3]),
  indices: unit.indices,
});

/** What the report says of the first two parts. */
export async function firstPair(parts, options) {
  const { pairs, untested } = await findClashes(parts, options);
  if (untested.length > 0) throw new Error(untested[0].reason);
  return pairs.find(({ a, b }) => a === 0 && b === 1) ?? { relation: 'apart' };
}

export const asParts = (...meshes) => meshes.map((mesh) => ({ mesh }));

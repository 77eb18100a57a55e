import { expect } from 'vitest';
import { ReadContext } from '../../src/io/context.ts';
import { SolidhitError } from '../../src/math/errors.ts';
import { trianglesRead } from './models.js';

/** The parts that one synchronous reader finds, each with its mesh's arrays. */
export const partsFrom = (reader, bytes, name) =>
  reader(bytes, new ReadContext({ name })).parts.map((part) => ({ name: part.name, ...part.mesh }));

export const placed = (m, [x, y, z]) =>
  m ? [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]) : [x, y, z];

/** A part in world space, as three points for each triangle. */
export const worldTriangles = ({ mesh, pose }) =>
  trianglesRead(mesh).map((triangle) => triangle.map((point) => placed(pose, point)));

export async function expectRefusal(loading, message, code = 'INVALID_FILE') {
  await expect(loading).rejects.toThrow(SolidhitError);
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toHaveProperty('code', code);
}

export const isSound = ({ mesh: { positions, indices }, pose }) =>
  positions.every(Number.isFinite) &&
  (pose ?? []).every(Number.isFinite) &&
  indices.length % 3 === 0 &&
  Math.max(...indices) === positions.length / 3 - 1 &&
  new Set(indices).size === positions.length / 3;

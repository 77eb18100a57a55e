// Small building models for the tests of keys, groups and baselines.
import { block } from './blocks.js';

/** A box by its least corner and its sides, in metres. */
export const part = (name, at, sides, more) => ({
  name,
  mesh: block(
    at,
    at.map((value, i) => value + sides[i]),
  ),
  metersPerUnit: 1,
  ...more,
});

/** In the plane x = 0. */
export const wall = (name = 'Wall', more = {}) => part(name, [0, 0, 0], [0.2, 20, 3], more);

/** Through the wall. */
export const pipe = (name, y, more) => part(name, [-1, y, 1], [2, 0.1, 0.1], more);

/** Rounded to float32, with the triangles in another order, and in a unit of this many metres. */
export function exported({ mesh, ...rest }, metersPerUnit = 1) {
  const positions = Float32Array.from(mesh.positions, (value) => value / metersPerUnit);
  const indices = [...mesh.indices.slice(9), ...mesh.indices.slice(0, 9)];
  return { ...rest, metersPerUnit, mesh: { positions, indices } };
}

export const globalId = (n) => String(n).padStart(22, 'G');

export const faultsOf = ({ pairs }) => pairs.filter(({ group }) => group !== null);

/** A field of each fault, in the order of their places along y. */
export const alongY = (report, field) =>
  faultsOf(report)
    .toSorted((p, q) => p.point.y - q.point.y)
    .map((pair) => pair[field]);

import { Random } from './random.js';

/** @typedef {{ heights: Float32Array, rows: number, columns: number, cellSize: number }} Grid */

/**
 * Mountains, hills and bumps on a grid of metres.
 * @param {number} side In samples.
 * @returns {Grid}
 */
export function landscape(side) {
  const random = new Random(1);
  const heights = new Float32Array(side * side);
  for (let i = 0; i < heights.length; i++) {
    const [x, z] = [i % side, Math.floor(i / side)];
    const mountain = 40 * Math.sin(0.011 * x) * Math.cos(0.008 * z);
    const hill = 4 * Math.sin(0.07 * x + 0.04 * z) + 2 * Math.sin(0.13 * z - 0.05 * x);
    heights[i] = mountain + hill + 0.2 * random.next();
  }
  return { heights, rows: side, columns: side, cellSize: 1 };
}

/**
 * Paths that start `above` the ground, and go `along` it in any direction while they `drop`.
 * @param {Grid} grid
 * @param {{ above: number, along: number, drop: number }} kind
 * @param {number} count
 */
export function paths({ heights, columns }, { above, along, drop }, count) {
  const random = new Random(2);
  return Array.from({ length: count }, () => {
    const [x, z] = [0, 1].map(() => 200 + (columns - 400) * random.next());
    const y = heights[Math.round(z) * columns + Math.round(x)] + above;
    const angle = 2 * Math.PI * random.next();
    const travel = { x: along * Math.cos(angle), y: -drop, z: along * Math.sin(angle) };
    return { start: { x, y, z }, travel };
  });
}

/**
 * The field's surface over a square of cells, with its triangles in the same order.
 * @param {Grid} grid
 * @param {number} x The first cell.
 * @param {number} z
 * @param {number} cells Along a side.
 */
export function surfaceOf({ heights, columns }, x, z, cells) {
  const side = cells + 1;
  const positions = new Float32Array(3 * side * side);
  const indices = new Uint32Array(6 * cells * cells);
  for (let i = 0, at = 0; i < side * side; i++) {
    const [column, row] = [i % side, Math.floor(i / side)];
    positions.set([x + column, heights[(z + row) * columns + x + column], z + row], 3 * i);
    if (row === cells || column === cells) continue;
    indices.set([i, i + side, i + 1, i + side, i + side + 1, i + 1], at);
    at += 6;
  }
  return { positions, indices };
}

import { heightField, triangleMesh } from 'solidhit';

/** Hills with some noise, and this share of the samples missing. */
export function hills(random, { rows = 11, columns = 14, cellSize = 0.7, holes = 0 } = {}) {
  const heights = Float64Array.from({ length: rows * columns }, (_, i) => {
    const [x, z] = [i % columns, Math.floor(i / columns)];
    const height = Math.sin(0.6 * x) * Math.cos(0.5 * z) + 0.3 * random.unit();
    return random.unit() < holes ? NaN : height * cellSize;
  });
  return { heights, rows, columns, cellSize };
}

export const level = (side, cellSize = 1, height = 0) => ({
  heights: new Float64Array(side * side).fill(height),
  rows: side,
  columns: side,
  cellSize,
});

/** The closed surface of a field's solid. `parts` has the field's index for each of its triangles. */
export function solidOf({ heights, rows, columns, cellSize }, depth) {
  const count = rows * columns;
  const positions = new Float64Array(6 * count);
  for (let i = 0; i < 2 * count; i++) {
    const [x, z] = [i % columns, Math.floor((i % count) / columns)];
    const y = (heights[i % count] || 0) - (i < count ? 0 : depth);
    positions.set([x * cellSize, y, z * cellSize], 3 * i);
  }
  const tops = [];
  for (let part = 0; part < 2 * (rows - 1) * (columns - 1); part++) {
    const at = (part >> 1) + Math.floor((part >> 1) / (columns - 1));
    const corners =
      part % 2 ? [at + columns, at + columns + 1, at + 1] : [at, at + columns, at + 1];
    if (!corners.some((i) => Number.isNaN(heights[i]))) tops.push({ part, corners });
  }
  const edgesOf = ([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ];
  const edges = new Set(tops.flatMap(({ corners }) => edgesOf(corners).map(String)));
  const [indices, parts] = [[], []];
  for (const { part, corners } of tops) {
    indices.push(...corners, ...corners.map((i) => i + count).reverse());
    for (const [a, b] of edgesOf(corners)) {
      if (!edges.has(`${b},${a}`)) indices.push(b, a, a + count, b, a + count, b + count);
    }
    while (3 * parts.length < indices.length) parts.push(part);
  }
  return { positions, indices, parts };
}

/** A field, and the mesh of the same solid down to `depth`, or as far as anything near its surface can tell. */
export function twins(grid, depth) {
  const { parts, ...surface } = solidOf(grid, depth ?? 100 * grid.cellSize);
  const mesh = triangleMesh({ ...surface, solid: true });
  return { field: heightField({ ...grid, depth }), mesh, parts };
}

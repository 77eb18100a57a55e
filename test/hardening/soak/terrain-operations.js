// Height fields join the population of shapes, and are edited under whatever holds them.
import assert from 'node:assert/strict';
import { bound } from './shape-operations.js';

export function terrainOperations({ api, random, shapes, oddShapes }) {
  const anyHeights = (length) => {
    const [relief, holes] = [random.pick([0, 0.3, 2]), random.pick([0, 0, 0.2, 1])];
    return Array.from({ length }, () =>
      random.unit() < holes ? NaN : random.between(-relief, relief),
    );
  };
  const create = () => {
    const [rows, columns] = [random.integer(2, 7), random.integer(2, 7)];
    const lengths = { cellSize: random.between(0.1, 1), depth: random.pick([undefined, 0.5]) };
    return {
      call: [api.heightField, { heights: anyHeights(rows * columns), rows, columns, ...lengths }],
      after: (made, isSpoilt) => (isSpoilt ? oddShapes : shapes).put(made),
    };
  };
  return {
    heightField: [3, create],
    setHeights: [
      6,
      () => {
        const field = shapes.items.find(
          (shape) => shape.kind === 'heightField' && shape.byteLength,
        );
        if (!field) return create();
        const [row, column] = [field.rows, field.columns].map((side) =>
          random.integer(0, side - 2),
        );
        const heights = anyHeights(4);
        return {
          call: [bound(field, 'setHeights'), { heights, row, column, rows: 2, columns: 2 }],
          // A spoilt call can be valid, and then leaves a peak 1e30 high.
          after: (_, isSpoilt) =>
            isSpoilt && field.setHeights({ heights: anyHeights(field.rows * field.columns) }),
          verify() {
            const [x, z] = [column, row].map((index) => (index + 0.25) * field.cellSize);
            const hit = api.castRay(field, null, { origin: [x, 5, z], direction: [0, -1, 0] });
            const expected = heights[0] / 2 + heights[1] / 4 + heights[2] / 4;
            if (Number.isNaN(expected)) assert.equal(hit, null);
            else assert.ok(Math.abs(hit.point.y - expected) < 1e-9);
          },
        };
      },
    ],
  };
}

import type { ModelMesh, ModelPart } from '../io/index.js';
import { TRANSLATION } from './poses.js';

/** A box along the axes. */
export interface Extent {
  centre: number[];
  half: number[];
}

const AXES = [0, 1, 2];

/** A part is a stray if it is this many times as far from the middle as half the model reaches. */
const STRAY_FACTOR = 10;

export const sizeOf = ({ half }: Extent): number => 2 * Math.hypot(...half);

export const gapBetween = (a: Extent, b: Extent): number =>
  Math.hypot(
    ...AXES.map((i) => Math.max(0, Math.abs(a.centre[i] - b.centre[i]) - a.half[i] - b.half[i])),
  );

/** The box around a box under a pose. */
export function movedExtent({ centre, half }: Extent, m: Float64Array): Extent {
  return {
    centre: AXES.map((i) =>
      AXES.reduce((sum, k) => sum + m[4 * k + i] * centre[k], m[TRANSLATION + i]),
    ),
    half: AXES.map((i) => AXES.reduce((sum, k) => sum + Math.abs(m[4 * k + i]) * half[k], 0)),
  };
}

/** The box around the bulk of a model, without strays such as a marker at a survey point. */
export function bulkOf(parts: readonly ModelPart[]): Extent {
  const own = new Map<ModelMesh, Extent>();
  const boxes = parts.map(({ mesh, pose }) => {
    const box = own.get(mesh) ?? extentOf(mesh.positions);
    own.set(mesh, box);
    return pose ? movedExtent(box, pose) : box;
  });
  const sizes = boxes.map(sizeOf);
  const centre = AXES.map((i) =>
    weightedMedian(
      boxes.map((box) => box.centre[i]),
      sizes,
    ),
  );
  const gaps = boxes.map((box) => gapBetween(box, { centre, half: [0, 0, 0] }));
  const reach = weightedMedian(
    gaps.map((gap, i) => gap + sizes[i]),
    sizes,
  );
  return extentOf(
    boxes
      .filter((_, i) => gaps[i] <= STRAY_FACTOR * reach)
      .flatMap((box) =>
        [-1, 1].flatMap((side) => AXES.map((i) => box.centre[i] + side * box.half[i])),
      ),
  );
}

function extentOf(points: ArrayLike<number>): Extent {
  const extent: Extent = { centre: [], half: [] };
  for (const axis of AXES) {
    let [min, max] = [Infinity, -Infinity];
    for (let i = axis; i < points.length; i += 3) {
      if (points[i] < min) min = points[i];
      if (points[i] > max) max = points[i];
    }
    extent.centre.push(min / 2 + max / 2);
    extent.half.push(max / 2 - min / 2);
  }
  return extent;
}

function weightedMedian(values: number[], weights: number[]): number {
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  let left = weights.reduce((sum, weight) => sum + weight, 0) / 2;
  return values[order.find((i) => (left -= weights[i]) <= 0) ?? order[0]];
}

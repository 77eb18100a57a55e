// Evenly spread samples. None is random, so a mesh is always decomposed in the same way.
import { addScaled, length, subtract } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { areaVector, type Surface, type Triangle, triangleAt } from './plane.js';

/** Multiples of these, the plastic number's inverse powers, fill a square evenly. */
const SQUARE_STEPS = [0.7548776662466927, 0.5698402909980532];

export interface Sample {
  point: Vec3;
  triangle: Triangle;
}

export function thinOut<Item>(items: Item[], most: number): Item[] {
  const stride = Math.ceil(items.length / most);
  return items.filter((_, i) => i % stride === 0);
}

/** About `count` points, spread by area. */
export function sampleSurface(surface: Surface, count: number): Sample[] {
  const areas = Array.from({ length: surface.indices.length / 3 }, (_, i) =>
    length(areaVector(triangleAt(surface, i))),
  );
  const total = areas.reduce((sum, area) => sum + area, 0);
  const samples: Sample[] = [];
  let due = 0;
  areas.forEach((area, i) => {
    due += count * (total > 0 ? area / total : 1 / areas.length);
    while (samples.length + 0.5 < due) {
      const triangle = triangleAt(surface, i);
      samples.push({ point: pointIn(triangle, samples.length + 1), triangle });
    }
  });
  return samples;
}

/** The serial-th of an endless series of points in the unit square. */
export const pointInSquare = (serial: number): number[] =>
  SQUARE_STEPS.map((step) => (serial * step) % 1);

function pointIn([a, b, c]: Triangle, serial: number): Vec3 {
  let [u, v] = pointInSquare(serial);
  if (u + v > 1) [u, v] = [1 - u, 1 - v];
  return addScaled(addScaled(a, subtract(b, a), u), subtract(c, a), v);
}

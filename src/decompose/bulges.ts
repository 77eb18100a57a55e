// A membrane is curved, and so bulges out between the points at which it was traced.
import type { Hull } from '../geometry/hull.js';
import type { Work } from '../math/pacing.js';
import { addScaled } from '../math/vec3.js';
import type { Cell } from './cell.js';
import { depthBehind, hullOf, meanOf, planeOf, roomAlong, verticesOf } from './convex.js';
import { triangleAt } from './plane.js';
import { sampleSurface } from './sampling.js';
import type { Solid } from './solid.js';
import { HOLE_ACCURACY } from './tolerances.js';

const FACE_SAMPLES = 500;

/** A round roughly quarters what is left out, so only a very ragged solid needs them all. */
const MOST_ROUNDS = 16;

/** Grows a hull until no more of the solid is found just outside it, within its cell. */
export function* coverBulges(start: Hull, cell: Cell, solid: Solid): Work<Hull> {
  let hull = start;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const samples = sampleSurface(hull, FACE_SAMPLES);
    for (let i = 0; i < hull.indices.length / 3; i++) {
      const triangle = triangleAt(hull, i);
      samples.push({ point: meanOf(triangle), triangle });
    }
    const found = [];
    for (const { point, triangle } of samples) {
      const normal = planeOf(triangle)?.normal;
      if (!normal) continue;
      yield;
      const probe = addScaled(point, normal, 2 * HOLE_ACCURACY);
      if (depthBehind(cell.walls, probe) < 0 || !solid.holds(probe)) continue;
      const wall = addScaled(probe, normal, roomAlong(cell.walls, probe, normal));
      found.push(solid.findExit(probe, wall));
    }
    if (found.length === 0) break;
    hull = hullOf([...verticesOf(hull), ...found]);
    yield;
  }
  return hull;
}

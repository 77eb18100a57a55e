// The move nearest to a wanted one that some planes allow, found a plane at a time (Seidel, 1991).
import { addScaled, cross, dot, subtract } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';

/** Allows the moves whose dot product with its unit normal is at least `offset`. */
export interface Plane {
  normal: Vec3;
  offset: number;
}

/** Normals from a curved surface are good to about 1e-6, so closer ones have no crease. */
const PARALLEL_SQUARED_SINE = 1e-12;

const clearance = (plane: Plane, move: Vec3): number => dot(plane.normal, move) - plane.offset;

/** A move may cross a plane by `slack`. Null when the planes allow none. */
export function nearestAllowed(wanted: Vec3, planes: Plane[], slack: number): Vec3 | null {
  const crosses = (plane: Plane, move: Vec3): boolean => clearance(plane, move) < -slack;
  let best = wanted;
  for (let i = 0; i < planes.length; i++) {
    const { normal } = planes[i];
    if (!crosses(planes[i], best)) continue;
    best = addScaled(wanted, normal, -clearance(planes[i], wanted));
    for (let j = 0; j < i; j++) {
      if (!crosses(planes[j], best)) continue;
      const crease = cross(normal, planes[j].normal);
      const squared = dot(crease, crease);
      if (squared < PARALLEL_SQUARED_SINE) return null;
      best = addScaled(best, cross(crease, normal), -clearance(planes[j], best) / squared);
      best = addScaled(best, crease, dot(subtract(wanted, best), crease) / squared);
      for (const third of planes.slice(0, j)) {
        if (!crosses(third, best)) continue;
        const rate = dot(third.normal, crease);
        if (rate * rate < PARALLEL_SQUARED_SINE * squared) return null;
        best = addScaled(best, crease, -clearance(third, best) / rate);
      }
    }
  }
  return planes.some((plane) => crosses(plane, best)) ? null : best;
}

// Across its holes a leaky solid ends where its winding number falls to a half. No triangle marks
// that membrane, so it is traced through a grid, from the rims of the holes inwards.
import type { Work } from '../math/pacing.js';
import { addScaled, distance, subtract, vec3, vertexAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';

/** Nodes are numbered x + SIDE * (y + SIDE * z). The grid reaches well past the solid. */
const SIDE = 512;
const STRIDES = [1, SIDE, SIDE * SIDE];

/** An uneven origin keeps nodes off the faces of a solid that is square to the axes. */
const ORIGIN = SIDE / 2 + 0.382;

export interface Prober {
  holds(point: Vec3): boolean;
  /** Where the segment leaves the solid, or null if that is through a triangle. */
  findMembrane(inside: Vec3, outside: Vec3): Vec3 | null;
}

function remembering<Value>(compute: (key: number) => Value): (key: number) => Value {
  const known = new Map<number, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** The corners of unjoined triangles that lie on the membrane. `rims` has pairs of vertices. */
export function* traceMembrane(
  positions: ArrayLike<number>,
  rims: Uint32Array,
  spacing: number,
  prober: Prober,
): Work<number[]> {
  const pointOf = (node: number): Vec3 => {
    const [x, y, z] = STRIDES.map(
      (stride) => ((Math.floor(node / stride) % SIDE) - ORIGIN) * spacing,
    );
    return vec3(x, y, z);
  };
  const cubeAt = ({ x, y, z }: Vec3): number =>
    [x, y, z].reduce(
      (sum, value, axis) => sum + STRIDES[axis] * Math.floor(value / spacing + ORIGIN),
      0,
    );
  const isHeld = remembering((node) => prober.holds(pointOf(node)));
  // Edge 3n + a runs from node n along axis a.
  const crossingOn = remembering((edge) => {
    const from = Math.floor(edge / 3);
    const to = from + STRIDES[edge % 3];
    if (isHeld(from) === isHeld(to)) return null;
    const [inside, outside] = isHeld(from) ? [from, to] : [to, from];
    return prober.findMembrane(pointOf(inside), pointOf(outside));
  });

  const cubes = new Set<number>();
  for (let i = 0; i < rims.length; i += 2) {
    const [from, to] = [vertexAt(positions, rims[i]), vertexAt(positions, rims[i + 1])];
    const steps = Math.ceil(distance(from, to) / spacing);
    for (let step = 0; step < steps; step++) {
      cubes.add(cubeAt(addScaled(from, subtract(to, from), step / steps)));
    }
  }

  const corners: number[] = [];
  // The set grows as it is read.
  for (const cube of cubes) {
    const crossings = [];
    for (let axis = 0; axis < 3; axis++) {
      const [u, v] = [STRIDES[(axis + 1) % 3], STRIDES[(axis + 2) % 3]];
      const around = [0, u, v, u + v];
      for (const step of around) {
        const crossing = crossingOn(3 * (cube + step) + axis);
        if (!crossing) continue;
        crossings.push(crossing);
        for (const back of around) cubes.add(cube + step - back);
      }
    }
    // A fan in any order stays near the membrane, which is all that is asked of it.
    for (let i = 1; i < crossings.length; i++) {
      for (const { x, y, z } of [crossings[0], crossings[i - 1], crossings[i]])
        corners.push(x, y, z);
    }
    yield;
  }
  return corners;
}

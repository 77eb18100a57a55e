// The round primitives, each in a frame where its radius is 1 and its axis is y.

export interface RoundForm {
  /** Of its flat ends, as the y of their outward normals. They are at y = ±1. */
  readonly caps: readonly number[];
  /** Each y at which its side changes from straight to round. */
  readonly seams: readonly number[];
  /** Whether it curves only one way, so that fine cells are cheap. */
  readonly isRuled: boolean;
  readonly volume: number;
  readonly centroidY: number;
  /** The signed distance from its curved side, which is convex. `normal` gets the gradient. */
  distance(x: number, y: number, z: number, normal: Float64Array): number;
  /** The most that a point of it has along a direction. */
  support(x: number, y: number, z: number): number;
}

/** Returns the vector's length. Any direction will do for one that has none. */
function setUnit(out: Float64Array, x: number, y: number, z: number): number {
  const length = Math.sqrt(x * x + y * y + z * z);
  out[0] = length > 0 ? x / length : 1;
  out[1] = length > 0 ? y / length : 0;
  out[2] = length > 0 ? z / length : 0;
  return length;
}

/** A sphere, if it has no height. */
export function capsuleForm(halfHeight: number): RoundForm {
  return {
    caps: [],
    seams: halfHeight > 0 ? [-halfHeight, halfHeight] : [],
    isRuled: false,
    volume: Math.PI * (4 / 3 + 2 * halfHeight),
    centroidY: 0,
    distance: (x, y, z, normal) =>
      setUnit(normal, x, y - Math.max(-halfHeight, Math.min(y, halfHeight)), z) - 1,
    support: (x, y, z) => Math.sqrt(x * x + y * y + z * z) + halfHeight * Math.abs(y),
  };
}

export function cylinderForm(): RoundForm {
  return {
    caps: [-1, 1],
    seams: [],
    isRuled: true,
    volume: 2 * Math.PI,
    centroidY: 0,
    distance: (x, _, z, normal) => setUnit(normal, x, 0, z) - 1,
    support: (x, y, z) => Math.sqrt(x * x + z * z) + Math.abs(y),
  };
}

export function coneForm(): RoundForm {
  const rise = Math.sqrt(1 / 5);
  return {
    caps: [-1],
    seams: [],
    isRuled: true,
    volume: (2 * Math.PI) / 3,
    centroidY: -1 / 2,
    distance(x, y, z, normal) {
      const fromAxis = setUnit(normal, x, 0, z);
      normal[0] *= 2 * rise;
      normal[1] = rise;
      normal[2] *= 2 * rise;
      return rise * (2 * fromAxis + y - 1);
    },
    support: (x, y, z) => Math.max(y, Math.sqrt(x * x + z * z) - y),
  };
}

import { columnsOf } from '../../math/affine.js';
import { dualOf } from '../../math/frames.js';

/** The points whose dot product with the unit normal is `offset`. The normal points to its front. */
export class Plane {
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
    readonly offset: number,
  ) {}

  /** Negative behind the plane. */
  height(x: number, y: number, z: number): number {
    return this.x * x + this.y * y + this.z * z - this.offset;
  }

  /** Of the point that starts at an index. Callers pass many kinds of array, so hot loops use `height`. */
  heightOf(points: ArrayLike<number>, at: number): number {
    return this.height(points[at], points[at + 1], points[at + 2]);
  }

  /** Moved along its normal. */
  raised(height: number): Plane {
    return new Plane(this.x, this.y, this.z, this.offset + height);
  }

  flipped(): Plane {
    return new Plane(-this.x, -this.y, -this.z, -this.offset);
  }
}

/** From a normal of any length but zero. */
export function planeOf(x: number, y: number, z: number, offset: number): Plane {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z);
  return new Plane(x * scale, y * scale, z * scale, offset * scale);
}

/** Through the point that starts at an index. Null for a normal of no length. */
export function planeThrough(
  x: number,
  y: number,
  z: number,
  points: ArrayLike<number>,
  at: number,
): Plane | null {
  if (!(x * x + y * y + z * z > 0)) return null;
  return planeOf(x, y, z, x * points[at] + y * points[at + 1] + z * points[at + 2]);
}

/** Through the three points that start at these indices. Null if they are in line. */
export function planeOfTriangle(
  p: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
): Plane | null {
  // prettier-ignore
  const ux = p[b] - p[a], uy = p[b + 1] - p[a + 1], uz = p[b + 2] - p[a + 2],
    vx = p[c] - p[a], vy = p[c + 1] - p[a + 1], vz = p[c + 2] - p[a + 2];
  return planeThrough(uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx, p, a);
}

/** Where normal . local = offset, given the map `m` from the working frame to the local one. */
export function planeFromLocal(
  m: Float64Array,
  x: number,
  y: number,
  z: number,
  offset: number,
): Plane {
  return planeOf(
    m[0] * x + m[1] * y + m[2] * z,
    m[3] * x + m[4] * y + m[5] * z,
    m[6] * x + m[7] * y + m[8] * z,
    offset - (m[9] * x + m[10] * y + m[11] * z),
  );
}

/** Planes of a local frame, in the working frame. */
export function posePlanes(pose: ArrayLike<number>, planes: readonly Plane[]): Plane[] {
  const [u, v, w] = dualOf(columnsOf(pose));
  return planes.map(({ x, y, z, offset }) => {
    // prettier-ignore
    const nx = u.x * x + v.x * y + w.x * z, ny = u.y * x + v.y * y + w.y * z, nz = u.z * x + v.z * y + w.z * z;
    return planeOf(nx, ny, nz, offset + (nx * pose[9] + ny * pose[10] + nz * pose[11]));
  });
}

/** The six faces of a posed box, facing out: the high one and then the low one of each axis. */
export function planesOfBox(
  pose: ArrayLike<number>,
  low: ArrayLike<number>,
  high: ArrayLike<number>,
): Plane[] {
  return posePlanes(pose, [
    new Plane(1, 0, 0, high[0]),
    new Plane(-1, 0, 0, -low[0]),
    new Plane(0, 1, 0, high[1]),
    new Plane(0, -1, 0, -low[1]),
    new Plane(0, 0, 1, high[2]),
    new Plane(0, 0, -1, -low[2]),
  ]);
}

// Moments are kept about their own centre and per unit of size, so that neither distance from the
// origin nor scale costs them precision.
import { SolidhitError } from '../math/errors.js';
import { columnsOf, mapPoints } from '../math/affine.js';
import { determinantOf } from '../math/frames.js';
import type { KernelPrimitive } from '../runtime/kernel-primitive.js';

export interface Moments {
  /** A volume, or the area of a thin shell. */
  size: number;
  centre: Float64Array;
  /** The mean of r rᵀ, with r from the centre: nine numbers. */
  spread: Float64Array;
}

export function noMoments(): Moments {
  return { size: 0, centre: new Float64Array(3), spread: new Float64Array(9) };
}

/** Of a solid under an affine pose. */
export function poseMoments({ size, centre, spread }: Moments, m: Float64Array): Moments {
  const posed = new Float64Array(9);
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column <= row; column++) {
      let sum = 0;
      for (let i = 0; i < 3; i++) {
        for (let j = 0; j < 3; j++) sum += m[3 * i + row] * spread[3 * i + j] * m[3 * j + column];
      }
      posed[3 * row + column] = posed[3 * column + row] = sum;
    }
  }
  const growth = Math.abs(determinantOf(columnsOf(m)));
  return { size: size * growth, centre: mapPoints(m, centre), spread: posed };
}

/** Of the distance from a point. */
export function meanSquareFrom(point: Float64Array, { centre, spread }: Moments): number {
  return centre.reduce((sum, value, i) => sum + (value - point[i]) ** 2 + spread[4 * i], 0);
}

export function sumMoments(all: readonly Moments[]): Moments {
  const parts = all.filter(({ size }) => size > 0);
  if (parts.length <= 1) return parts[0] ?? noMoments();
  const sum = noMoments();
  const origin = parts[0].centre;
  const shift = new Float64Array(3);
  for (const { size } of parts) sum.size += size;
  for (const { size, centre } of parts) {
    for (let i = 0; i < 3; i++) shift[i] += (size / sum.size) * (centre[i] - origin[i]);
  }
  for (const { size, centre, spread } of parts) {
    const offset = centre.map((value, i) => value - origin[i] - shift[i]);
    for (let i = 0; i < 9; i++) {
      sum.spread[i] += (size / sum.size) * (spread[i] + offset[i % 3] * offset[Math.floor(i / 3)]);
    }
  }
  sum.centre = origin.map((value, i) => value + shift[i]);
  return sum;
}

function alongAxes(size: number, x: number, y: number, z: number, height = 0): Moments {
  return {
    size,
    centre: Float64Array.of(0, height, 0),
    spread: Float64Array.of(x, 0, 0, 0, y, 0, 0, 0, z),
  };
}

export function primitiveMoments({ kind, halves: [r, h, z] }: KernelPrimitive): Moments {
  const [rr, hh] = [r * r, h * h];
  const cylinder = alongAxes(2 * Math.PI * rr * h, rr / 4, hh / 3, rr / 4);
  switch (kind) {
    case 'box':
      return alongAxes(8 * r * h * z, rr / 3, hh / 3, (z * z) / 3);
    case 'cone':
      return alongAxes((2 / 3) * Math.PI * rr * h, 0.15 * rr, 0.15 * hh, 0.15 * rr, -h / 2);
    case 'cylinder':
      return cylinder;
    case 'sphere':
    case 'capsule': {
      // Two half balls, each with its centre 3r/8 beyond an end. A sphere has h = 0.
      const ends = alongAxes(
        (4 / 3) * Math.PI * rr * r,
        rr / 5,
        rr / 5 + 0.75 * r * h + hh,
        rr / 5,
      );
      return sumMoments([cylinder, ends]);
    }
    case 'halfSpace':
      throw new SolidhitError(
        'UNSUPPORTED',
        "shape is or holds a halfSpace, whose mass is infinite; use a box, or a body of type 'fixed'.",
      );
  }
}

/** Sums simplices that share one origin, which should be near them. */
export class SimplexSum {
  size = 0;
  private readonly first = new Float64Array(3);
  private readonly second = new Float64Array(9);

  /** Tetrahedra, whose fourth corner is the origin, have 4 corners; triangles have 3. */
  constructor(private readonly corners: 3 | 4) {}

  /** `p` is three corners, and `size` may be negative. */
  add(p: Float64Array, size: number): void {
    this.size += size;
    for (let i = 0; i < 3; i++) {
      const sum = p[i] + p[3 + i] + p[6 + i];
      this.first[i] += size * sum;
      for (let j = 0; j <= i; j++) {
        const squares = p[i] * p[j] + p[3 + i] * p[3 + j] + p[6 + i] * p[6 + j];
        this.second[3 * i + j] += size * (squares + sum * (p[j] + p[3 + j] + p[6 + j]));
      }
    }
  }

  /** The corners were given as (point - origin) / unit. */
  moments(origin: ArrayLike<number>, unit: number): Moments {
    const { size, corners } = this;
    if (!(size > 0)) return noMoments();
    const mean = this.first.map((sum) => sum / (corners * size));
    const spread = this.second.map((_, at) => {
      const [i, j] = [Math.floor(at / 3), at % 3];
      const sum = this.second[3 * Math.max(i, j) + Math.min(i, j)];
      return (sum / (corners * (corners + 1) * size) - mean[i] * mean[j]) * unit * unit;
    });
    return {
      size: size * unit * unit * (corners === 4 ? unit : 1),
      centre: mean.map((value, i) => origin[i] + value * unit),
      spread,
    };
  }
}

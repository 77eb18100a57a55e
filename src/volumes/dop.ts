import { invalidGeometry } from '../geometry/number-array.js';
import type { Positions } from '../geometry/positions.js';
import { columnsOf, translationOf } from '../math/affine.js';
import { type Axes, determinantOf, dualOf, toFrame } from '../math/frames.js';
import { badOption, readOptions } from '../math/options.js';
import { absolute, dot, greatest, sumOfSizes, vec3, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { directionsOf } from './dop-directions.js';
import { isDopSize, readPoints } from './read.js';
import { measureSlab } from './slab.js';
import { type Dop, ROUNDING, sizeOfMove } from './volume.js';

/** Three slabs that meet in a parallelepiped. `duals` give a vector's weights on their directions. */
interface Basis {
  slabs: [number, number, number];
  duals: Axes;
}

const knownBases: Partial<Record<Dop['k'], Basis[]>> = {};

/** The smallest k-DOP around the points. */
export function fitDop(
  points: Positions,
  options?: {
    /** The number of planes. Default: 18. */
    k?: Dop['k'];
  },
): Dop {
  const { k = 18 } = readOptions(options, 'fitDop', ['k']);
  if (!isDopSize(k)) throw badOption('k', k, '6, 14, 18 or 26');
  const packed = readPoints(points);
  const slabs = directionsOf(k).map((direction) => measureSlab(packed, direction));
  return { kind: 'dop', k, min: slabs.map(({ min }) => min), max: slabs.map(({ max }) => max) };
}

/**
 * Any three slabs bound the DOP along a new direction, and by linear programming duality the best
 * three bound it exactly. No vertex is computed, so flat DOPs are no special case.
 */
export function transformDop(dop: Dop, pose: Float64Array): Dop {
  const { k } = dop;
  const bases = (knownBases[k] ??= listBases(directionsOf(k)));
  const reach = sumOfSizes(
    greatest(absolute(vectorAt(dop.min, 0)), absolute(vectorAt(dop.max, 0))),
  );
  const padding = ROUNDING * sizeOfMove(pose, vec3(0, 0, 0), reach);
  const moved: Dop = { kind: 'dop', k, min: [], max: [] };
  for (const direction of directionsOf(k)) {
    const pulledBack = toFrame(columnsOf(pose), direction);
    let min = -Infinity;
    let max = Infinity;
    for (const { slabs, duals } of bases) {
      let low = 0;
      let high = 0;
      for (let i = 0; i < 3; i++) {
        const weight = dot(duals[i], pulledBack);
        low += weight * (weight > 0 ? dop.min : dop.max)[slabs[i]];
        high += weight * (weight > 0 ? dop.max : dop.min)[slabs[i]];
      }
      min = Math.max(min, low);
      max = Math.min(max, high);
    }
    if (min - padding > max + padding) {
      throw invalidGeometry("volume's slabs share no point; check their order, or use fitDop.");
    }
    const shift = dot(direction, translationOf(pose));
    moved.min.push(min - padding + shift);
    moved.max.push(max + padding + shift);
  }
  return moved;
}

function listBases(directions: readonly Vec3[]): Basis[] {
  const bases: Basis[] = [];
  for (let i = 0; i < directions.length; i++) {
    for (let j = 0; j < i; j++) {
      for (let k = 0; k < j; k++) {
        const axes: Axes = [directions[i], directions[j], directions[k]];
        if (determinantOf(axes) !== 0) bases.push({ slabs: [i, j, k], duals: dualOf(axes) });
      }
    }
  }
  return bases;
}

export function mergeDops(a: Dop, b: Dop): Dop {
  return {
    kind: 'dop',
    k: a.k,
    min: a.min.map((min, i) => Math.min(min, b.min[i])),
    max: a.max.map((max, i) => Math.max(max, b.max[i])),
  };
}

export function dopContainsPoint(dop: Dop, point: Vec3): boolean {
  const sums = directionsOf(dop.k).map((direction) => dot(direction, point));
  return dopContains(dop, { min: sums, max: sums });
}

export function dopContains(outer: Dop, inner: Pick<Dop, 'min' | 'max'>): boolean {
  return outer.min.every((min, i) => min <= inner.min[i] && inner.max[i] <= outer.max[i]);
}

export function dopsOverlap(a: Dop, b: Dop): boolean {
  return a.min.every((min, i) => min <= b.max[i] && b.min[i] <= a.max[i]);
}

import type { Positions } from '../geometry/positions.js';
import { columnsOf, translationOf } from '../math/affine.js';
import { worldAxes } from '../math/frames.js';
import { add, greatest, isAtMost, least, times, vec3 } from '../math/vec3.js';
import { readPoints } from './read.js';
import { measureSlab } from './slab.js';
import type { Aabb } from './volume.js';

/** The smallest axis-aligned box around the points. */
export function fitAabb(points: Positions): Aabb {
  return boundPoints(readPoints(points));
}

export function boundPoints(points: Float64Array): Aabb {
  const [x, y, z] = worldAxes().map((axis) => measureSlab(points, axis));
  return { kind: 'aabb', min: vec3(x.min, y.min, z.min), max: vec3(x.max, y.max, z.max) };
}

/** Rounding is monotonic and these are a moved point's own sums, so they need no padding. */
export function transformAabb(box: Aabb, pose: Float64Array): Aabb {
  const [columns, position] = [columnsOf(pose), translationOf(pose)];
  let min = vec3(0, 0, 0);
  let max = min;
  (['x', 'y', 'z'] as const).forEach((axis, i) => {
    const low = times(columns[i], box.min[axis]);
    const high = times(columns[i], box.max[axis]);
    min = add(min, least(low, high));
    max = add(max, greatest(low, high));
  });
  return { kind: 'aabb', min: add(min, position), max: add(max, position) };
}

export function mergeAabbs(a: Aabb, b: Aabb): Aabb {
  return { kind: 'aabb', min: least(a.min, b.min), max: greatest(a.max, b.max) };
}

export function aabbContains(outer: Aabb, inner: Pick<Aabb, 'min' | 'max'>): boolean {
  return isAtMost(outer.min, inner.min) && isAtMost(inner.max, outer.max);
}

export function aabbsOverlap(a: Aabb, b: Aabb): boolean {
  return isAtMost(a.min, b.max) && isAtMost(b.min, a.max);
}

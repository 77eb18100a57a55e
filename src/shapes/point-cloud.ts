import { type Positions, readCloudPositions } from '../geometry/positions.js';
import { type CloudPoints, KernelCloud } from '../runtime/kernel-cloud.js';
import type { KernelHull } from '../runtime/kernel-hull.js';
import { KernelPrimitive } from '../runtime/kernel-primitive.js';
import { boxCorners } from '../runtime/kernel-shape.js';
import { boundingHull } from './convex-hull.js';
import { readSize } from './primitives.js';
import { checkArgument, checkFields, PlainHandle } from './shape-handle.js';
import type { Shape } from './shape.js';

/** The median of about this many points is the centre, which stray ones therefore do not move. */
const CENTRE_SAMPLES = 64;

/**
 * The union of equal balls about some points. A result's `part` is a point's index. Points with a
 * NaN are skipped, as depth cameras give them, and a cloud with none left hits nothing.
 */
export function pointCloud(options: {
  /** In any form that a mesh's positions take. They are copied. */
  points: Positions;
  /** Of each ball. It may be 0. */
  radius: number;
}): Shape {
  checkArgument(options, 'pointCloud', '{ points, radius }');
  checkFields(options, 'pointCloud', ['points', 'radius']);
  const radius = readSize(options.radius, 'radius');
  const positions = readCloudPositions(options.points, 'points');
  return new PlainHandle('pointCloud', cloudBody(positions, radius));
}

/** A skipped point must be all NaN, and any other within the library's range. */
export function cloudBody(positions: Float64Array, radius: number): KernelCloud {
  const { low, high, ...points } = survey(positions);
  const ball = new KernelPrimitive('sphere', [radius, 0, radius]);
  let hull: KernelHull | null = null;
  try {
    const grown = (side: number, way: number): number =>
      side + way * (radius + 2 * Number.EPSILON * (Math.abs(side) + radius));
    const corners = boxCorners(
      low.map((side) => grown(side, -1)),
      high.map((side) => grown(side, 1)),
    );
    if (points.count > 0) hull = boundingHull(corners);
    return new KernelCloud(points, ball, hull);
  } finally {
    ball.free();
    hull?.free();
  }
}

function survey(positions: Float64Array): CloudPoints & { low: Float64Array; high: Float64Array } {
  const low = new Float64Array(3).fill(Infinity);
  const high = new Float64Array(3).fill(-Infinity);
  const samples: number[] = [];
  const step = Math.ceil(positions.length / 3 / CENTRE_SAMPLES);
  let count = 0;
  for (let at = 0, nextSample = 0; at < positions.length; at += 3) {
    if (Number.isNaN(positions[at])) continue;
    if (count++ === nextSample) {
      samples.push(at);
      nextSample += step;
    }
    for (let axis = 0; axis < 3; axis++) {
      const value = positions[at + axis];
      if (value < low[axis]) low[axis] = value;
      if (value > high[axis]) high[axis] = value;
    }
  }
  const median = (axis: number): number =>
    Float64Array.from(samples, (at) => positions[at + axis]).sort()[samples.length >> 1] ?? 0;
  const span = Math.max(high[0] - low[0], high[1] - low[1], high[2] - low[2]);
  return { positions, count, centre: [median(0), median(1), median(2)], span, low, high };
}
